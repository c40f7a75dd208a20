"""Walks a document and gathers each requirement from the blocks that it is written in."""

import re
from collections.abc import Callable, Iterator

from extraction.formats.document.blocks import (
    Block,
    Found,
    Paragraph,
    Table,
    is_clause_number,
    is_obligation,
    is_title,
)
from extraction.formats.document.fields import fields_of, fill, id_field, role, split_field
from extraction.formats.document.table_rows import is_revision_table, table_rows
from extraction.formats.ids import split_id
from extraction.formats.passages import Passage, PassageKind
from extraction.formats.rows import PATH_SEPARATOR, Row, Setting, in_words
from extraction.records import MAX_TEXT_LENGTH

REVISIONS = "Revision history"


def find_requirements(blocks: list[Block]) -> Iterator[Found]:
    headings: list[Paragraph] = []
    path: tuple[str, ...] = ()
    index = 0
    while index < len(blocks):
        block, index = blocks[index], index + 1
        rows: list[Row] = []
        if isinstance(block, Table):
            if is_revision_table(block):
                yield from (Found(row, (REVISIONS,), False) for row in table_rows(block))
                continue
            rows = list(table_rows(block))
        elif block.level:
            headings = [*(heading for heading in headings if _is_above(heading, block)), block]
            path = tuple(
                " ".join(heading.numbered_text.rstrip(":：").split()) for heading in headings
            )
            if gathered := _under_heading(block, blocks, index):
                row, index = gathered
                row.module = PATH_SEPARATOR.join(path[:-1])
                row.setting = Setting(PassageKind.FORM, block.place, path[:-1], name=block.text)
                yield Found(row, path[:-1], True)
            else:
                heading = Passage(PassageKind.HEADING, path[-1], block.place, path[:-1], len(path))
                yield Found(heading, path, False)
        else:
            row, index = _from_paragraph(block, blocks, index)
            rows = [row] if row.text else []
        for row in rows:
            row.module = PATH_SEPARATOR.join(filter(None, [*path, row.module]))
            if isinstance(block, Table):
                row.setting = Setting(PassageKind.ROW, block.places[0], path)
            else:
                kind = PassageKind.ITEM if block.is_item else PassageKind.PARAGRAPH
                row.setting = Setting(kind, block.place, path, level=int(block.is_item))
            has_id = bool(row.id)
            if not has_id and isinstance(block, Paragraph) and is_clause_number(block.number):
                row.id = block.number.rstrip(".")
            yield Found(row, path, has_id)


def _is_above(heading: Paragraph, other: Paragraph) -> bool:
    """3.1 is under 3, whatever styles the author gave them."""
    return heading.level < other.level or bool(
        re.match(re.escape(heading.number.rstrip(".")) + r"\.\d", other.number)
    )


def _run(blocks: list[Block], start: int, belongs: Callable[[Block], bool]) -> list[Block]:
    end = start
    while end < len(blocks) and belongs(blocks[end]):
        end += 1
    return blocks[start:end]


def _ids_in(block: Block) -> list[str]:
    if isinstance(block, Table):
        return [row.id for row in table_rows(block) if row.id]
    return list(filter(None, [id_field(block) or split_id(block.text)[0]]))


def _family(id: str) -> str:
    return re.split(r"[-_.\d]", id)[0]


def _under_heading(heading: Paragraph, blocks: list[Block], start: int) -> tuple[Row, int] | None:
    """A heading with an id is one requirement, unless it only groups others."""
    id, title = split_id(heading.text)
    if not id:
        return None
    body = _run(
        blocks,
        start,
        lambda block: isinstance(block, Table) or not 0 < block.level <= heading.level,
    )
    for block in body:
        inner = [other for other in _ids_in(block) if other != id]
        is_heading = isinstance(block, Paragraph) and block.level
        # A use case may cite its business rules; those do not make it a group.
        if inner and (is_heading or any(_family(other) not in ("BR", "AC") for other in inner)):
            return None
    row = fill(Row("", in_words(heading.place), id), fields_of(body), title=title)
    return (row, start + len(body)) if len(row.text) <= MAX_TEXT_LENGTH else None


def _from_paragraph(paragraph: Paragraph, blocks: list[Block], start: int) -> tuple[Row, int]:
    """The requirement that starts at the paragraph, and where the next one may start."""
    field_id = id_field(paragraph)
    id, text = (field_id, "") if field_id else split_id(paragraph.text)
    row = Row("", in_words(paragraph.place), id)

    def is_body(block: Block) -> bool:
        return (isinstance(block, Table) or not block.level) and set(_ids_in(block)) <= {id}

    def is_detail(block: Block) -> bool:
        if isinstance(block, Table) or block.level or _ids_in(block):
            return False
        return block.is_item or bool(id and role(split_field(block.text)[0]))

    if id and is_title(text) and not paragraph.is_item and not text.endswith((":", "：")):
        body = _run(blocks, start, is_body)
        if not body and any(
            other.startswith(f"{id}-")
            for block in blocks[start : start + 1]
            for other in _ids_in(block)
        ):
            return row, start  # FR-1 above FR-1-01 is a group's name.
        return fill(row, fields_of(body), title=text, keys_are_columns=bool(field_id)), start + len(
            body
        )
    key, value = split_field(text)
    if (
        not id
        and key
        and not is_obligation(text)
        and (not value or (role(key) == "about" and _is_word(value)))
    ):
        return row, start  # A label such as "Main flow:", or "Priority: High".
    details = (
        _run(blocks, start, is_detail)
        if id or (text.endswith((":", "：")) and not paragraph.is_item)
        else []
    )
    # Fragments need their lead-in; items that are requirements in their own right stay apart.
    if not id and (
        not is_obligation(text) or any(is_obligation(field[1]) for field in fields_of(details))
    ):
        details = []
    description = value if role(key) == "text" and value else text
    return fill(row, [("text", description), *fields_of(details)]), start + len(details)


def _is_word(text: str) -> bool:
    return is_title(text) and len(text.encode()) <= 24
