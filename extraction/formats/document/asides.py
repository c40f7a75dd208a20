"""Marks what is plainly no requirement. In doubt a block stays: junk costs less than a loss."""

import re
from functools import partial
from itertools import takewhile

from extraction.formats.document.blocks import (
    Aside,
    Block,
    Paragraph,
    Table,
    is_heading,
    is_sentence,
    is_title,
)
from extraction.formats.document.fields import split_field
from extraction.formats.headers import header_key
from extraction.formats.ids import is_clause_number, is_id, split_id, split_number
from extraction.formats.statements import is_obligation, may_be_required
from extraction.formats.tables.field_tables import is_field_table
from extraction.text.languages.lexicon import words

# These are numbers of blocks.
_LONGEST_COVER = 40
_LATEST_CONTENTS = 300
_LONGEST_CONTENTS = 1000
# These are numbers of characters.
_LONGEST_ASIDE = 300
_LONGEST_TITLE = 120
_LONGEST_COVER_LINE = 100
_LONGEST_COLUMN_NAME = 25
_MOST_LABELS = 0.6  # The share of a formal table's labels that must be those of a cover.
_FIGURES = (
    r"(用例|活动|流程|时序|顺序|序列|类|示意|架构|结构|状态|部署|原型|数据流|关系|E-?R)图"
    r"|(use.?case|class|sequence|activity|state|context|flow)? ?(diagram|flowchart)s?"
)
_CAPTION = re.compile(
    r"(Figure|Fig\.?|Table|[图表]) ?\d+([-.–]\d+)*(\s*[:：—–.]|\s+[^a-z]|$"
    r"|(?![中所的是为给展显列描])(?=[一-鿿]))"
    rf"|Fig(ure)?[.:] |(?i:续表|(系统|总体|业务)?({_FIGURES}))[\s\d.:：-]*$"
)
_STROKE = re.compile("[─-╿]")
_LEADERS = re.compile(r"(\.{4}|…{2}|·{4}|(\. ){4})\s*[\divx]{1,4}$")
_WHOLE_LINES = {
    Aside.NOTHING: r"n/?a|none|nil|not (applicable|specified)|暂?无|没有|不适用|不涉及",
    Aside.UNWRITTEN: r"tb[dc]|todo|to be (determined|defined|done|added)|略|待(定|补充|完善)",
    Aside.FIGURE: r"!\[[^\[\]]*\]\(.*\)",
    Aside.CODE: r"\[toc\]|\\[a-z]+(\{[^{}]*\})*",
}
_PLACEHOLDER = re.compile(
    r"[(（<\[【]?(?:{})[.。]?[)）>\]】]?[.。]?".format(
        "|".join(f"(?P<{aside.name}>{words})" for aside, words in _WHOLE_LINES.items())
    ),
    re.IGNORECASE,
)
_LINK = re.compile(
    r"((sketch|mock.?up|wireframe|prototype|link|url|see( also)?|figma|source"
    r"|原型图?|链接|地址|网址|[详参]?见)\s*[:：]?\s*)?<?(https?://|www\.)[!-~]+",
    re.IGNORECASE,
)

# These are matched against a whole title or label, as `header_key` gives it.
_CONTENTS = re.compile(r"(tableof)?contents?|目录|目次")
_REVISIONS = re.compile(
    r"(document)?(revision|version|change|document)s?(history|log|control|records?)|revisions"
    r"|(文档|文件)?(版本)?(修订|修改|变更|版本|更新)(历史|记录|说明|日志|控制)(记录)?[表页]?"
)
_REFERENCES = re.compile(
    r"references?(documents?|materials?)?|bibliography|(参考|引用)(资料|文献|文档|文件)"
)
_FORMALITIES = re.compile(
    r"document(information|info|approvals?)|sign(offs?|atures?)|文[档件](信息|属性|审批)"
    r"|签[字署章](确认|盖章|页|栏)?|(需求|用户|客户)确认签字"
)
_SIGNER = (
    r"signatures?|signed(by)?|(prepared|approved|reviewed|written|submitted)(by|to)"
    r"|.{0,6}(签字|签名|盖章|签章|[方权]代表)|[甲乙]方|(编[写制]|拟制|批准)(人员?|者|单位|部门)?"
)
_SIGNERS = re.compile(_SIGNER)
_COVER_LABEL = re.compile(
    rf"{_SIGNER}|(document)?(version|date|status|authors?)|document(id|no|number|name|title)"
    r"|project(name)?|(文档|文件|当前)?(版本号?|状态)|(文档|文件|项目)(编号|名称|标识)|密级"
    r"|(编[写制]|完成|发布|创建)?日期|作者(姓名)?|审核人?|指导[教老]师|.{0,3}成员|组[长员]|学号|班级"
)
_COVER_LINE = re.compile(
    r"(说明书|规格说明|需求(分析)?(文档|报告)|有限公司|大学|学院|specifications?( document)?"
    r"|requirements document)\W*(v?[\d.]+)?$|^university of |^(version |v)\d[\d.]*$"
    r"|^\d{4} ?[-/.年] ?\d{1,2}[-/.月\d日 ]*$",
    re.IGNORECASE,
)
_DATE_OR_VERSION = re.compile(r"\d{4} ?[-/.年] ?\d|\d/\d+/\d\d|^[vV]?\d+\.\d|\b[vV]\d")
_VERSION_COLUMN = re.compile(r"(version|revision|rev)(no|number)?|(文档)?版本号?|(修订|修改).{1,2}")
_FEATURE_COLUMN = re.compile("功能|需求|feature|requirement")
_DATE_COLUMN = re.compile("date|日期|时间")
_AUTHOR_COLUMN = re.compile("author|by$|作者|(修[订改]|编[写制])[人者]")
_CITATION = re.compile(
    r"[《“\"]|https?:|www\.|\b(19|20)\d\d\b|\b(IEEE|ISO|GB|RFC)|^\[\d+\]|[vV]\d|\.(pdf|docx?)\b"
    r"|出版|标准|规范|文档|说明书|指南|手册|参考|(?i:references|manual|guide|edition|standard)"
)
_DIAGRAM = re.compile(rf"({_FIGURES})\W*(\(\w+\))?$", re.IGNORECASE)
_FLOWCHART_WORDS = words("开始 结束 起点 终点 是 否 start end yes no y n")


def mark_asides(blocks: list[Block]) -> None:
    """Marks what can be told without knowing the headings."""
    for index, block in enumerate(blocks):
        if isinstance(block, Table):
            is_in_front = index < _LONGEST_COVER / 2
            if _is_revision_table(block, is_in_front=is_in_front) or _is_formal_table(block):
                block.aside = Aside.PAPERWORK
        elif block.aside is None:
            block.aside = _aside(block)
            if block.aside is None and block.is_aside:
                block.aside = Aside.FIGURE
    for index, block in enumerate(blocks[:_LATEST_CONTENTS]):
        if _CONTENTS.fullmatch(_title_key(block)):
            _mark_contents(blocks, index)
    _mark_cover(blocks)


def mark_asides_under_headings(blocks: list[Block]) -> None:
    """Marks flowcharts and paperwork by their headings, if the blocks below look the part."""
    for index, heading in enumerate(blocks):
        if not isinstance(heading, Paragraph) or not heading.level:
            continue
        key = _title_key(heading)
        if _DIAGRAM.search(heading.text):
            _mark_flowchart(_body(blocks, index))
        elif is_paperwork_title(heading):
            body = _body(blocks, index)
            for block in takewhile(partial(_is_paperwork, title=key), body):
                block.aside = Aside.PAPERWORK
            # With nothing under it, "3.4 Change log" is more likely a function.
            is_section = not body and is_clause_number(heading.number)
            if all(block.aside for block in body) and not is_section:
                heading.aside = Aside.PAPERWORK


def is_paperwork_title(paragraph: Paragraph) -> bool:
    """Says whether it is the title of the contents, revisions, references or signatures."""
    key = _title_key(paragraph)
    return any(kind.fullmatch(key) for kind in (_CONTENTS, _REVISIONS, _REFERENCES, _FORMALITIES))


def names_a_diagram(title: str) -> bool:
    return _DIAGRAM.search(title) is not None


def _title_key(block: Block) -> str:
    """Gives a title without its number, its page number and its punctuation."""
    if isinstance(block, Table) or len(block.text) > _LONGEST_TITLE:
        return ""
    return header_key(block.text.strip("0123456789 \t"))


def _body(blocks: list[Block], heading: int) -> list[Block]:
    end = heading + 1
    while end < len(blocks) and not is_heading(blocks[end]):
        end += 1
    return blocks[heading + 1 : end]


def _aside(paragraph: Paragraph) -> Aside | None:
    """Says what kind of aside a paragraph is by its own text, if it is one."""
    text = paragraph.text
    if not any(map(str.isalpha, text)) or _is_drawn(text):
        return Aside.FIGURE
    if len(text) > _LONGEST_ASIDE:
        return None
    if text[-1] in "0123456789ivx" and _LEADERS.search(text):
        return Aside.PAPERWORK
    if paragraph.level and paragraph.number:
        return None
    if placeholder := _PLACEHOLDER.fullmatch(text):
        return Aside[placeholder.lastgroup or ""]
    if _LINK.fullmatch(text):
        return Aside.LINK
    if _CAPTION.match(text) and not paragraph.number and not paragraph.is_item:
        is_statement = text.endswith("。") or (may_be_required(text) and not is_title(text))
        return None if is_statement else Aside.FIGURE
    return Aside.PAPERWORK if _is_line_to_sign(text) else None


def _is_drawn(text: str) -> bool:
    """Says whether it is mostly box characters. A table that is drawn with them has more words."""
    strokes = len(_STROKE.findall(text))
    return strokes > 2 and strokes > sum(map(str.isalpha, text))


def _is_line_to_sign(text: str) -> bool:
    """Says whether it is a line such as "Signature: ______  Date: ______"."""
    if not text.endswith(("_", ":", "：", "日")):
        return False
    labels = [header_key(label) for label in re.split(r"[:：]", text)]
    labels = [label for label in labels if label not in ("", "年月日")]
    return any(map(_SIGNERS.fullmatch, labels)) and all(map(_COVER_LABEL.fullmatch, labels))


def _is_revision_table(table: Table, *, is_in_front: bool) -> bool:
    """Says whether it lists the document's versions.

    Further on, versions and dates may be a plan of releases, so there it needs an author too.
    """
    header = [header_key(cell) for cell in table.rows[0] if len(cell) < _LONGEST_COLUMN_NAME]
    if not any(map(_VERSION_COLUMN.fullmatch, header)):
        return False
    is_dated = is_in_front and any(map(_DATE_COLUMN.search, header))
    if not is_dated and not any(map(_AUTHOR_COLUMN.search, header)):
        return False
    # A list of requirements may have a version and a date, too.
    if any(map(_FEATURE_COLUMN.match, header)):
        return False
    return not any(_may_hold_requirement(row) for row in table.rows[1:])


def _may_hold_requirement(row: list[str]) -> bool:
    return any(is_id(cell) or is_obligation(cell) for cell in row)


def _is_formal_table(table: Table) -> bool:
    """Says whether it only tells who wrote or signed the document, and when."""
    if len(table.rows) > _LONGEST_COVER or not all(map(_is_brief, table.rows)):
        return False
    rows = [row for row in table.rows if row and row[0]]
    labels = {header_key(re.split("[:：]", row[0])[0]) for row in rows}
    if any(header_key(cell) in ("signature", "签字", "签名") for cell in table.rows[0][1:]):
        return True
    known = sum(bool(_COVER_LABEL.fullmatch(label)) for label in labels)
    is_two_wide = all(sum(map(bool, row)) in (1, 2, 4) for row in rows[:2])
    return (
        is_two_wide
        and known >= max(2, _MOST_LABELS * len(labels))
        and not is_field_table(table.rows)
    )


def _is_brief(row: list[str]) -> bool:
    return all(map(is_title, row)) and not _may_hold_requirement(row)


def _mark_cover(blocks: list[Block]) -> None:
    """Marks the cover: all up to the contents, or else the lines that covers have."""
    front = list(takewhile(_may_be_on_cover, blocks[:_LONGEST_COVER]))
    contents = next((at for at, block in enumerate(front) if _opens_contents(block)), 0)
    for index, block in enumerate(front):
        if index < contents or (isinstance(block, Paragraph) and _is_cover_line(block)):
            block.aside = Aside.PAPERWORK
            if isinstance(block, Paragraph) and not is_paperwork_title(block):
                block.level = 0


def _opens_contents(block: Block) -> bool:
    return block.aside is not None and _CONTENTS.fullmatch(_title_key(block)) is not None


def _may_be_on_cover(block: Block) -> bool:
    if block.aside or isinstance(block, Table):
        return block.aside is not None
    if block.number or block.is_item or re.match(r"\d{1,2} ", block.text):
        return False
    is_statement = is_sentence(block.text) or may_be_required(block.text)
    return (
        len(block.text) < _LONGEST_COVER_LINE and not is_statement and not split_id(block.text)[0]
    )


def _is_cover_line(line: Paragraph) -> bool:
    label, value = split_field(line.text)
    if label:
        return bool(value and _COVER_LABEL.fullmatch(header_key(label)))
    return not line.level and _COVER_LINE.search(line.text) is not None


def _mark_contents(blocks: list[Block], title: int) -> None:
    """Marks a typed table of contents: a run of titles, most of which come again later."""
    entries: list[Block] = []
    seen: set[tuple[str, str]] = set()
    for block in blocks[title + 1 : title + _LONGEST_CONTENTS]:
        if isinstance(block, Table):
            if not entries and _lists_titles(block, blocks):
                block.aside = Aside.PAPERWORK
            break
        entry = (block.number, _title_key(block))
        if not block.aside and (block.level or entry in seen or not is_title(block.text)):
            break
        seen.add(entry)
        entries.append(block)
    later = set(map(_title_key, blocks[title + 1 + len(entries) :]))
    listed = [block.aside or _title_key(block) in later for block in entries]
    while listed and not listed[-1]:
        listed.pop()
    if sum(map(bool, listed)) >= len(listed) / 2:
        for block in entries[: len(listed)]:
            block.aside = Aside.PAPERWORK
    # Word's own contents may be empty, but a lone "Content" may also be a function or a label.
    following = blocks[title + 1 : title + 2]
    is_named_in_full = _title_key(blocks[title]) == "tableofcontents"
    is_sure = is_named_in_full or any(map(_is_first_chapter, following))
    if is_sure or all(block.aside for block in following):
        blocks[title].aside = Aside.PAPERWORK


def _is_first_chapter(block: Block) -> bool:
    if isinstance(block, Table) or not (block.level or block.is_bold):
        return False
    return block.numbered_text.startswith(("1", "一", "第一", "第1"))


def _lists_titles(table: Table, blocks: list[Block]) -> bool:
    """Says whether a table is a table of contents."""
    if any(map(_may_hold_requirement, table.rows)):
        return False
    if any(header_key(cell) in ("contents", "page", "页码") for cell in table.rows[0]):
        return True
    titles = set(map(_title_key, blocks)) - {""}
    listed = 0
    for row in table.rows:
        if any(header_key(split_number(cell)[1]) in titles for cell in row):
            listed += 1
    return listed >= len(table.rows) / 3


def _is_paperwork(block: Block, title: str) -> bool:
    """Whether the block is what such a title announces: "Change log" may also name a feature."""
    if block.aside:
        return True
    lines = _lines(block)
    if _REVISIONS.fullmatch(title):
        return all(map(_DATE_OR_VERSION.search, lines))
    if _CONTENTS.fullmatch(title) or any(map(may_be_required, lines)):
        return False
    if _REFERENCES.fullmatch(title):
        return all(map(_CITATION.search, lines))
    return all(_is_formal_line(line) for line in lines)


def _lines(block: Block) -> list[str]:
    """Gives a paragraph, or the rows below a table's header."""
    if isinstance(block, Paragraph):
        return [block.numbered_text]
    return [" ".join(row).strip() for row in block.rows[1:] or block.rows if any(row)]


def _is_formal_line(line: str) -> bool:
    label = re.split(r"[:： ]", line)[0]
    return _COVER_LABEL.fullmatch(header_key(label)) is not None


def _mark_flowchart(body: list[Block]) -> None:
    """Marks the words of a flowchart that was saved as text."""
    labels = [
        block
        for block in body
        if isinstance(block, Paragraph) and not block.is_item and is_title(block.text)
    ]
    if len(_FLOWCHART_WORDS.intersection(label.text.lower() for label in labels)) >= 2:
        for label in labels:
            label.aside = Aside.FIGURE
