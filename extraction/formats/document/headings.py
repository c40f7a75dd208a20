"""Finds the headings that an author typed without a style, and tells which stands above which."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise

from extraction.formats.document.asides import is_paperwork_title
from extraction.formats.document.blocks import (
    COLONS,
    Aside,
    Block,
    Paragraph,
    Table,
    is_heading,
    is_title,
    without_colon,
)
from extraction.formats.document.fields import FieldRole, known_field, role, split_field
from extraction.formats.ids import bare_number, is_clause_number, number_style, split_id
from extraction.formats.statements import may_be_required

# The levels of typed headings, which all stand under styled ones.
TYPED = 100
_CHINESE_LEVELS = {
    "第一篇": 101,
    "第一部分": 101,
    "第1部分": 101,
    "第一章": 102,
    "第1章": 102,
    "第一节": 103,
    "第1节": 103,
    "一": 104,
    "(一)": 105,
}
_CHAPTER = 110
"""For "3"; "3.1" has the next level, and so on."""
BOLD = 130
COLON = 131
_LISTED_LEVELS = {"1": 140, "(1)": 141, "1)": 142, "①": 143, "a": 144, "(a)": 145, "a)": 145}
"""For the headings of a list that stays within one section."""

_LONGEST_HEADING = 200
_LONGEST_HEADING_WITH_FULL_STOP = 30
_LONGEST_FORM = 6_000
_MOST_WORDS_BEFORE_COLON = 6
_REACH_TO_FIRST_CLAUSE = 4  # In blocks, from "3" to "3.1".
_REACH_TO_HEADING = 50
_MOST_TITLE_LINES = 5
_DOCUMENT_WORDS = re.compile(
    "需求|系统|平台|方案|文档|requirement|specification|stories|introduction|SRS|PRD", re.IGNORECASE
)
_CHAPTER_TITLE = re.compile(r".{0,4}(需求|功能)|\w* ?(requirements|features)", re.IGNORECASE)
_BARE_NUMBER = re.compile(r"(\d{1,2})(\s+|(?=[一-鿿]))(\D.*)")
_LEAD_IN = re.compile(
    r"如下|以下|下列|包[括含]|所示|[有是即如]$|分为"
    r"|\b(follow(s|ing)|below|includ\w+|are|is|will)\b|\b(as|to|has|have|e\.g\.?)$",
    re.IGNORECASE,
)

Run = list[tuple[int, Paragraph]]
"""Paragraphs that are numbered in one sequence, each with its index."""


def mark_headings(blocks: list[Block]) -> None:
    """Gives a level to every heading, and to nothing else."""
    for block in blocks:
        if isinstance(block, Paragraph) and block.level and _is_clause(block):
            block.level = 0
    content = [block for block in blocks if is_heading(block) or not _is_paperwork(block)]
    mark_typed_headings(content)
    _unmark_labels(content)
    _set_title_aside(content)


def is_above(heading: Paragraph, later: Paragraph) -> bool:
    """Says whether the later heading is part of the first. Numbers say more than styles do."""
    are_numbered = heading.number and later.number
    if are_numbered and _is_subclause(later, heading):
        return True
    if heading.aside or is_paperwork_title(heading):
        return False
    if are_numbered and _cannot_hold(heading, later):
        return False
    return heading.level < later.level


def _is_subclause(line: Paragraph, outer: Paragraph) -> bool:
    return bare_number(line.number).startswith(bare_number(outer.number) + ".")


def is_lead_in(text: str) -> bool:
    """Says whether the words only point at what follows, as "It has the following" does."""
    return _LEAD_IN.search(text) is not None


def _cannot_hold(heading: Paragraph, later: Paragraph) -> bool:
    """Says whether the two numbers show that the later heading is no lower than the first."""
    style = number_style(heading.number)
    later_style = number_style(later.number)
    if is_clause_number(heading.number) and is_clause_number(later.number):
        return len(style) >= len(later_style)
    if style in _CHINESE_LEVELS and later_style in _CHINESE_LEVELS and later.level > TYPED:
        return _CHINESE_LEVELS[style] >= _CHINESE_LEVELS[later_style]
    # A chapter whose author forgot the style.
    is_typed_chapter = _CHAPTER <= later.level < BOLD
    return is_typed_chapter and style[0] == later_style[0] == "1" and len(style) >= len(later_style)


def _is_paperwork(block: Block) -> bool:
    return block.aside is Aside.PAPERWORK and isinstance(block, Paragraph)


def _is_clause(heading: Paragraph) -> bool:
    """Says whether a styled heading is really a clause, which got the style for its number."""
    size = len(heading.text.encode(errors="replace"))
    if heading.aside not in (None, Aside.PAPERWORK):
        return True
    if heading.text.endswith((".", "。")):
        return size > _LONGEST_HEADING_WITH_FULL_STOP
    return size > _LONGEST_HEADING


def mark_typed_headings(blocks: list[Block]) -> None:
    """Marks numbered, bold and colon-ended lines that head what follows them."""
    _take_bare_numbers(blocks)
    titles = {index: line for index, line in _paragraphs(blocks) if _may_be_heading(line)}
    for index, title in titles.items():
        if title.number:
            title.level = _CHINESE_LEVELS.get(number_style(title.number), 0)
        elif not title.is_item and index + 1 < len(blocks):
            title.level = _unnumbered_level(title)
    if titles:
        _mark_sentence_headings(blocks)
        _mark_clauses(blocks, set(titles))
        runs = list(_runs(blocks))
        # An inner list comes first, since its headings are the outer one's body.
        for run in reversed(runs):
            _mark_run(blocks, run, {index for index, _line in run if index in titles})
        for run in runs:
            _rank_run(blocks, run)


def _paragraphs(blocks: list[Block]) -> Iterator[tuple[int, Paragraph]]:
    """Yields each block that is no table, with its index."""
    for index, block in enumerate(blocks):
        if isinstance(block, Paragraph):
            yield index, block


def _may_be_heading(line: Paragraph) -> bool:
    if line.level or line.aside or line.name:
        return False
    if not is_title(line.text) or line.text.endswith((",", "、")):
        return False
    is_section = is_clause_number(line.number) or number_style(line.number) in _CHINESE_LEVELS
    is_label = not line.number or line.text.endswith(COLONS)
    if is_label and not is_section and known_field(line):
        return False
    label, value = split_field(split_id(line.text)[1])
    return line.is_bold or not (label and value) or (is_section and role(label) is FieldRole.NAME)


def _mark_sentence_headings(blocks: list[Block]) -> None:
    """Marks a short sentence above a list, if it is numbered as other headings are."""
    paragraphs = [block for block in blocks if isinstance(block, Paragraph) and block.number]
    styles = {number_style(line.number) for line in paragraphs if line.level}
    for line, below in pairwise(blocks):
        if isinstance(line, Table) or isinstance(below, Table) or line.level or not below.is_item:
            continue
        style = number_style(line.number)
        is_short = is_title(line.text.removesuffix("。"))
        if style in styles and is_short and number_style(below.number) != style:
            line.level = _CHINESE_LEVELS.get(style, 0)


def _take_bare_numbers(blocks: list[Block]) -> None:
    """Takes the number off "3 Orders" if it is set off as a heading, or there is a "3.1"."""
    chapters = set()
    for _index, line in _paragraphs(blocks):
        if is_clause_number(line.number):
            chapters.add(line.number.partition(".")[0])
    last = 0
    for block in blocks:
        if isinstance(block, Table) or block.number or block.is_item or block.aside:
            continue
        match = _BARE_NUMBER.fullmatch(block.text)
        if match is None:
            continue
        number, space, title = match.groups()
        is_next = number in chapters or int(number) == last + 1
        is_set_off = block.level or block.is_bold
        if not space and not (is_set_off and is_next):
            continue  # Such as "3级审批".
        if is_set_off or (is_next and chapters and is_title(block.text)):
            last = int(number)
            block.number = number
            block.text = title


def _unnumbered_level(title: Paragraph) -> int:
    """Gives the level of a bold or colon-ended title, or 0 if it is no heading."""
    if split_id(title.text)[0]:
        return 0  # It opens a form.
    if title.is_bold or is_paperwork_title(title):
        return BOLD
    text = without_colon(title.text)
    if not title.text.endswith(COLONS) or is_lead_in(text) or may_be_required(text):
        return 0
    return COLON if len(text.split()) <= _MOST_WORDS_BEFORE_COLON else 0


def _has_body(blocks: list[Block], index: int) -> bool:
    """Says whether what follows the numbered line is other than a list's next item or subitem."""
    if index + 1 == len(blocks):
        return False
    line = blocks[index]
    below = blocks[index + 1]
    if isinstance(below, Table) or isinstance(line, Table):
        return True
    if 0 < below.level < _CHAPTER:
        return False
    if is_clause_number(below.number):
        return _is_subclause(below, line)
    if is_clause_number(line.number):
        return True
    if below.level:
        return number_style(below.number) != number_style(line.number)
    return not below.is_item or known_field(below) is not None


def _sure_headings(blocks: list[Block], run: Run, titles: set[int]) -> set[int]:
    """Gives the indexes of a run's titles that are bold or have a body."""
    sure = set()
    for index, line in run:
        if index in titles and (line.is_bold or _has_body(blocks, index)):
            sure.add(index)
    return sure


def _mark_clauses(blocks: list[Block], titles: set[int]) -> None:
    """Marks short lines such as "3.1 Orders" that have a body, or whose siblings do."""
    siblings: dict[str, Run] = defaultdict(list)
    for index, block in enumerate(blocks):
        if isinstance(block, Paragraph) and is_clause_number(block.number):
            siblings[bare_number(block.number).rpartition(".")[0]].append((index, block))
    for run in siblings.values():
        sure = _sure_headings(blocks, run, titles)
        sure.update(index for index, line in run if line.level)
        for index, line in run:
            if index in titles and (index in sure or len(sure) >= len(run) / 2):
                line.level = _CHAPTER + bare_number(line.number).count(".")


def _runs(blocks: list[Block]) -> Iterator[Run]:
    """Yields the sequences of plain numbers. A line joins the latest that it counts on from."""
    expected: dict[tuple[str, int], Run] = {}
    for index, block in enumerate(blocks):
        if isinstance(block, Table) or not block.number:
            continue
        style = number_style(block.number)
        if style not in _LISTED_LEVELS:
            continue
        counter = bare_number(block.number)
        value = int(counter) if counter.isdecimal() else ord(counter[0])
        # A chapter's number does not continue the list that ends the chapter before it.
        kind = style + ("*" if block.is_bold or block.level else "")
        run = expected.pop((kind, value), None)
        if run is None:
            run = []
            yield run
        run.append((index, block))
        expected[kind, value + 1] = run


def _mark_run(blocks: list[Block], run: Run, titles: set[int]) -> None:
    """Marks a sequence of numbered lines as headings if most are short and have a body."""
    sure = _sure_headings(blocks, run, titles)
    chapters = {index for index in sure if _opens_clauses(blocks, index)}
    # Whatever follows a list looks like the body of its last item.
    voters = [index for index, _line in run[:-1] or run]
    is_outline = sum(index in sure for index in voters) >= len(voters) / 2
    level = _CHAPTER if chapters else _LISTED_LEVELS[number_style(run[0][1].number)]
    for index, line in run:
        if index in chapters or (index in titles and is_outline and not _is_step(blocks, run)):
            line.level = level


def _opens_clauses(blocks: list[Block], index: int) -> bool:
    """Says whether "3.1" follows "3" closely."""
    line = blocks[index]
    for block in blocks[index + 1 : index + 1 + _REACH_TO_FIRST_CLAUSE]:
        if isinstance(block, Paragraph) and isinstance(line, Paragraph) and block.number:
            return bare_number(block.number) == f"{bare_number(line.number)}.1"
    return False


def _is_step(blocks: list[Block], run: Run) -> bool:
    """Says whether the list is the value of a form's field, such as its main flow."""
    start = run[0][0]
    above = blocks[start - 1]
    if start == 0 or isinstance(above, Table):
        return False
    field = known_field(above)
    if field is None or field.text:
        return False
    return role(field.label) in (FieldRole.STORY, FieldRole.DETAIL)


def _rank_run(blocks: list[Block], run: Run) -> None:
    """Makes chapters of headings numbered 1, 2 and 3, unless they stay within one section."""
    listed = [line for _index, line in run if line.level == _LISTED_LEVELS["1"]]
    if not listed:
        return
    first = run[0][0]
    above = _level_above(blocks, first)
    inside = blocks[first : run[-1][0]]
    spans_headings = any(
        isinstance(block, Paragraph) and 0 < block.level <= above for block in inside
    )
    if not above or spans_headings or above in _CHINESE_LEVELS.values():
        for line in listed:
            line.level = _CHAPTER


def _level_above(blocks: list[Block], start: int) -> int:
    """Gives the level of the nearest heading above a block, or 0 if none is near."""
    for index in range(start - 1, max(start - _REACH_TO_HEADING, -1), -1):
        block = blocks[index]
        if isinstance(block, Paragraph) and block.level and not is_paperwork_title(block):
            return block.level
    return 0


def _unmark_labels(blocks: list[Block]) -> None:
    """Turns headings such as "Input", "Processing" and "Output" in a row into a form's labels."""
    headings = [(index, line) for index, line in _paragraphs(blocks) if line.level]
    position = 0
    for level, group in groupby(headings, key=lambda heading: _label_level(heading[1])):
        run = list(group)
        above = headings[position - 1][1] if position else None
        position += len(run)
        end = headings[position][0] if position < len(headings) else len(blocks)
        if position < len(headings) and is_above(run[-1][1], headings[position][1]):
            end = run.pop()[0]  # It has sections of its own.
        if not level or above is None or len(run) < 2:
            continue
        if run[0][1].number and not is_above(above, run[0][1]):
            continue
        has_story = any(role(without_colon(label.text)) is FieldRole.STORY for _index, label in run)
        size = sum(
            len(block.text) for block in blocks[run[0][0] : end] if isinstance(block, Paragraph)
        )
        if has_story and size <= _LONGEST_FORM:
            for _index, label in run:
                label.level = 0
                label.is_item = False
                label.text = without_colon(label.text) + ":"


def _label_level(heading: Paragraph) -> int:
    """Gives the heading's level if a form's field could have it as its label, or else 0."""
    return heading.level if role(without_colon(heading.text)) not in (None, FieldRole.NAME) else 0


def _set_title_aside(blocks: list[Block]) -> None:
    """Sets the document's title aside. It is above every heading, so it names no module."""
    headings = [block for block in blocks if isinstance(block, Paragraph) and block.level]
    # Without chapters, the highest heading may as well name a function.
    has_chapters = any(
        heading.number or heading.aside or _DOCUMENT_WORDS.search(heading.text)
        for heading in headings
    )
    for index, title in enumerate(headings[:-1][:_MOST_TITLE_LINES]):
        if not has_chapters or title.number or split_id(title.text)[0]:
            break
        if index and (title is not blocks[index] or _CHAPTER_TITLE.fullmatch(title.text)):
            break
        later = headings[index + 1 :]
        is_highest = all(heading.level > title.level for heading in later)
        is_over_chapters = title is blocks[0] and later[0] is blocks[1]
        if is_highest or (is_over_chapters and title.level > later[0].level):
            title.level = 0
            title.aside = Aside.PAPERWORK
