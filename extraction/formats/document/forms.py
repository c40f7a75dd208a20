"""Gathers a use case, a requirement card or an input/processing/output form from its blocks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from extraction.formats.document.blocks import (
    Aside,
    Block,
    Paragraph,
    Table,
    is_title,
    without_colon,
)
from extraction.formats.document.fields import (
    FieldRole,
    known_field,
    known_fields,
    looks_like_id,
    role,
    split_field,
    table_fields,
)
from extraction.formats.document.headings import BOLD, COLON
from extraction.formats.headers import header_key
from extraction.formats.ids import is_id, split_id
from extraction.formats.passages import Part
from extraction.formats.rows import labelled
from extraction.formats.statements import is_obligation
from extraction.formats.tables.field_tables import is_field_table
from extraction.text.width import display_width

TITLE = "Title"
"""The column that keeps a form's name."""
_WIDEST_ACTOR_LIST = 40
_MOST_BLOCKS = 2_000
_MOST_LABELS = 40
_LONGEST_GAP = 12
_REPEATABLE = (FieldRole.DETAIL, FieldRole.REMARK)
_TELLING = (FieldRole.DESCRIPTION, FieldRole.STORY, FieldRole.DETAIL)
_ROOM_FOR_MARKS = 3  # For the colon and the space after a label, and a line break.
_BOOKKEEPING = (FieldRole.ID, FieldRole.NAME, FieldRole.ACTOR, FieldRole.ABOUT)
_CITED_ID = re.compile(r"(BR|AC)[-_.\d]")
"""A use case may list its business rules and acceptance criteria with ids of their own."""


@dataclass(slots=True)
class Form:
    id: str = ""
    name: str = ""
    parts: list[Part] = field(default_factory=list)
    own_passages: list[int] = field(default_factory=list)
    """The indexes of the captions and field tables in it, which are passages of their own."""
    end: int = 0
    """The index of the first block after it."""


def gather_form(blocks: list[Block], start: int, id: str = "") -> Form | None:
    """Gives the form that starts at the block, if one does. `id` is that of a title above it."""
    if not id and not _opens_form(blocks[start]):
        return None
    form = Form(id, end=_end_of_form(blocks, start, id))
    for index in range(start, form.end):
        if _is_own_passage(blocks[index]):
            form.own_passages.append(index)
        else:
            _add(form.parts, blocks[index])
    if form.parts and isinstance(blocks[start], Table):
        _take_title_row(form)
    for label, text in form.parts:
        if role(label) is FieldRole.ID and not form.id:
            form.id = text if looks_like_id(text) else split_id(text)[0]
        elif role(label) is FieldRole.NAME and not form.name and "\n" not in text:
            own_id, form.name = split_id(text)
            form.id = form.id or own_id
    return form if _is_form(form) else None


def _take_title_row(form: Form) -> None:
    """Takes the id and the name from an opening row with no label: "UC-2 | Add a pet"."""
    label, text = form.parts[0]
    id, name = split_id(f"{label} {text}".strip())
    if (id or not label) and is_title(name) and not role(name):
        form.id = form.id or id
        form.name = name
        del form.parts[0]


def _is_form(form: Form) -> bool:
    """Says whether it says what happens. A list of data fields has an "id" and a "name" too."""
    labels = {label for label, _text in form.parts if role(label) not in (None, FieldRole.REMARK)}
    if form.id:
        return bool(form.name or text_and_columns(form)[0])
    return len(labels) > 1 and any(role(label) in _TELLING for label in labels)


def split_table(table: Table) -> list[Table]:
    """Cuts a table that holds several forms, one below the other."""
    label = table.rows[0][0] if table.rows[0] else ""
    if role(label) not in (FieldRole.ID, FieldRole.NAME):
        return [table]
    starts = [index for index, row in enumerate(table.rows) if row and row[0] == label]
    if len(starts) == 1 or not _fields(table):
        return [table]
    ends = [*starts[1:], len(table.rows)]
    return [
        Table(table.rows[start:end], table.places[start:end])
        for start, end in zip(starts, ends, strict=True)
    ]


def _fields(block: Block) -> list[Part]:
    """Gives the fields that the block consists of, if their labels are known."""
    if isinstance(block, Paragraph):
        return known_fields(block)
    fields = table_fields(block)
    tells_story = any(role(label) in (FieldRole.STORY, FieldRole.ACTOR) for label, _text in fields)
    return fields if tells_story or not is_field_table(block.rows) else []


def _opens_form(block: Block) -> bool:
    if block.aside or (isinstance(block, Paragraph) and block.level):
        return False
    return any(role(label) not in (None, *_REPEATABLE) for label, _text in _fields(block))


def _is_own_passage(block: Block) -> bool:
    if block.aside:
        return block.aside not in (Aside.NOTHING, Aside.UNWRITTEN)
    return isinstance(block, Table) and is_field_table(block.rows) and not _fields(block)


def _unique_fields(fields: list[Part]) -> set[str]:
    """Gives what a form has only once, so that a second one begins the next form."""
    marks = set()
    for label, _text in fields:
        kind = role(label)
        if kind in (FieldRole.ID, FieldRole.NAME):
            marks.add(kind.name)
        elif kind and kind not in _REPEATABLE:
            marks.add(header_key(label))
    return marks


def _end_of_form(blocks: list[Block], start: int, id: str) -> int:
    """Finds where a form stops. Text with no label is part of it if a label or an id holds it."""
    seen: set[str] = set()
    end = start
    is_open = False  # Whether the last label still waits for its text, or for more of it.
    for index in range(start, min(start + _MOST_BLOCKS, len(blocks))):
        block = blocks[index]
        if index - end > _LONGEST_GAP or len(seen) > _MOST_LABELS:
            break
        # What came since `end` is part of the form only if a later field ties it in.
        is_adrift = any(not _is_own_passage(blocks[other]) for other in range(end, index))
        if isinstance(block, Paragraph) and block.level:
            if not seen or not _may_be_label(blocks, index):
                break
        elif _is_own_passage(block):
            continue
        elif fields := _fields(block):
            if _begins_another(fields, seen, id, is_adrift=is_adrift):
                return end - 1 if _is_title_of_next(blocks, start, end, index) else end
            seen |= _unique_fields(fields)
            is_open = not fields[-1].text and isinstance(block, Paragraph)
            end = index + 1
        elif _is_outside(block, blocks[start], id) or (isinstance(block, Table) and not is_open):
            break
        elif not is_adrift and (id or FieldRole.ID.name in seen or is_open or _is_attached(block)):
            end = index + 1
    return end


def _may_be_label(blocks: list[Block], index: int) -> bool:
    """Says whether a bold or colon-ended line could be a label that is not known."""
    line = blocks[index]
    if isinstance(line, Table) or line.level not in (BOLD, COLON):
        return False
    return index + 1 < len(blocks) and not _opens_form(blocks[index + 1])


def _begins_another(fields: list[Part], seen: set[str], id: str, *, is_adrift: bool) -> bool:
    label, text = fields[0]
    if id and role(label) is FieldRole.ID and is_id(text) and text != id:
        return True
    if is_adrift and role(label) in (FieldRole.ID, FieldRole.NAME, FieldRole.DESCRIPTION):
        return True
    return not seen.isdisjoint(_unique_fields(fields))


def _is_title_of_next(blocks: list[Block], start: int, end: int, following: int) -> bool:
    """Whether the form's last line is typed as the title above the form is, and so is the next."""
    if start == 0 or end != following or end - start < 2:
        return False
    title = blocks[start - 1]
    last = blocks[end - 1]
    if isinstance(title, Table) or isinstance(last, Table) or title.level:
        return False
    is_alike = (title.is_item, title.indent) == (last.is_item, last.indent)
    return is_alike and is_title(title.text) and is_title(last.text) and not known_field(last)


def _is_outside(block: Block, first: Block, id: str) -> bool:
    """Says whether it has an id of its own, or goes on with a list that the form is nested in."""
    if isinstance(block, Table):
        return any(is_id(row[0]) for row in block.rows if row)
    if isinstance(first, Paragraph) and block.is_item and block.indent < first.indent:
        return True
    block_id = split_id(block.text)[0]
    return block_id not in ("", id) and not _CITED_ID.match(block_id)


def _is_attached(block: Block) -> bool:
    """Whether it is an item under the last field, or a field with a label that is not known."""
    if isinstance(block, Table):
        return False
    return block.is_item or bool(block.aside) or bool(split_field(block.text).label)


def _add(parts: list[Part], block: Block) -> None:
    """Adds a block to a form's parts, as new fields or as more of the last one."""
    if isinstance(block, Paragraph):
        if block.level:
            parts.append(Part(without_colon(block.text), ""))
        elif fields := known_fields(block):
            parts += fields
        elif split_field(block.text).label and not block.is_item:
            parts.append(split_field(block.text))
        else:
            _add_line(parts, block.numbered_text, is_item=block.is_item)
    elif fields := _fields(block):
        for label, text in fields:
            if label:
                parts.append(Part(label, text))
            else:
                _add_line(parts, text, is_item=True)
    else:
        for row in filter(any, block.rows):
            _add_line(parts, " | ".join(filter(None, row)), is_item=True)


def _add_line(parts: list[Part], line: str, *, is_item: bool) -> None:
    """Adds the line to the last field if it can be more of that, or else as a part of its own."""
    label, text = parts[-1] if parts else ("", "")
    kind = role(label)
    if kind in _BOOKKEEPING:
        belongs = not is_obligation(line) and (not text or (is_item and kind is FieldRole.ACTOR))
    else:
        belongs = bool(label) and (kind is not None or is_item or not text)
    if belongs:
        parts[-1] = Part(label, f"{text}\n{line}".lstrip("\n"))
    else:
        parts.append(Part("", line))


def text_and_columns(form: Form) -> tuple[str, dict[str, str]]:
    """Gives a form's text, with its description first, and its bookkeeping as columns."""
    description = ""
    story: list[str] = []
    columns: dict[str, str] = {}
    is_card = any(role(label) is FieldRole.ID for label, _text in form.parts)
    has_story = any(role(label) is FieldRole.STORY for label, _text in form.parts)
    for label, text in form.parts:
        kind = role(label)
        if (kind and not text) or (kind is FieldRole.ID and text == form.id):
            continue
        if kind is FieldRole.NAME and split_id(text)[1] == form.name:
            continue
        is_setting = is_card and not has_story and bool(label) and not kind and _is_value(text)
        is_actor_list = kind is FieldRole.ACTOR and _is_short_list(text)
        if kind is FieldRole.DESCRIPTION and not description:
            description = text
        elif label not in columns and (kind is FieldRole.ABOUT or is_actor_list or is_setting):
            columns[label] = text
        else:
            story.append(labelled(label, text))
    return "\n".join(filter(None, [description, *story])), columns


def _is_short_list(text: str) -> bool:
    """Says whether it is just a few names. More than that may tell what an actor does."""
    return display_width(text) <= _WIDEST_ACTOR_LIST and "；" not in text


def _is_value(text: str) -> bool:
    """Says whether it is a word or three, too few to require anything."""
    return 0 < len(text.split()) <= 3 and (text.isascii() or len(text) <= 4)


def split_form(form: Form, limit: int) -> Iterator[Form]:
    """Cuts a form into pieces whose text is within the limit, between fields if it can."""
    piece = Form(form.id, form.name)
    size = 0
    for label, text in form.parts:
        for stretch in split_text(text, limit - len(label) - _ROOM_FOR_MARKS):
            length = len(label) + len(stretch) + _ROOM_FOR_MARKS
            if piece.parts and size + length > limit:
                yield piece
                piece = Form(name=form.name)
                size = 0
            piece.parts.append(Part(label, stretch))
            size += length
    yield piece


def split_text(text: str, limit: int) -> Iterator[str]:
    """Cuts a text into stretches within the limit, after a line or a sentence if it can."""
    limit = max(limit, 1)
    start = 0
    while len(text) - start > limit:
        stretch = text[start : start + limit]
        cuts = (stretch.rfind(end) + 1 for end in ("\n", "。", ". ", " "))
        length = next((cut for cut in cuts if cut > limit / 2), limit)
        yield stretch[:length].strip()
        start += length
    yield text[start:].strip()
