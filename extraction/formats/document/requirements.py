"""Walks a document and gathers each requirement from the blocks that it is written in."""

import re
from collections.abc import Callable, Iterator

from extraction.formats.document.blocks import Block, Found, Paragraph, Table, is_clause_number, is_obligation, is_title
from extraction.formats.document.fields import fields_of, fill, id_field, role, split_field
from extraction.formats.document.table_rows import is_revision_table, table_rows
from extraction.formats.ids import split_id
from extraction.formats.rows import PATH_SEPARATOR, Row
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
            path = tuple(" ".join(heading.numbered_text.rstrip(":：").split()) for heading in headings)
            if gathered := _under_heading(block, blocks, index):
                row, index = gathered
                row.module = PATH_SEPARATOR.join(path[:-1])
                yield Found(row, path[:-1], True)
        else:
            row, index = _from_paragraph(block, blocks, index)
            rows = [row] if row.text else []
        for row in rows:
            row.module = PATH_SEPARATOR.join(filter(None, [*path, row.module]))
            has_id = bool(row.id)
            if not has_id and isinstance(block, Paragraph) and is_clause_number(block.number):
                row.id = block.number.rstrip(".")
            yield Found(row, path, has_id)


def _is_above(heading: Paragraph, other: Paragraph) -> bool:
    """3.1 is under 3, whatever styles the author gave them."""
    return heading.level < other.level or bool(re.match(re.escape(heading.number.rstrip(".")) + r"\.\d", other.number))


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
    body = _run(blocks, start, lambda block: isinstance(block, Table) or not 0 < block.level <= heading.level)
    for block in body:
        inner = [other for other in _ids_in(block) if other != id]
        is_heading = isinstance(block, Paragraph) and block.level
        # A use case may cite its business rules; those do not make it a group.
        if inner and (is_heading or any(_family(other) not in ("BR", "AC") for other in inner)):
            return None
    row = fill(Row("", heading.place, id), fields_of(body), title=title)
    return (row, start + len(body)) if len(row.text) <= MAX_TEXT_LENGTH else None


def _from_paragraph(paragraph: Paragraph, blocks: list[Block], start: int) -> tuple[Row, int]:
    def is_body(block: Block) -> bool:
        return isinstance(block, Paragraph) and not block.level and not _ids_in(block)

    def is_item(block: Block) -> bool:
        return isinstance(block, Paragraph) and block.is_item and is_body(block)

    def is_known_field(block: Block) -> bool:
        return isinstance(block, Paragraph) and is_body(block) and bool(role(split_field(block.text)[0]))

    if id := id_field(paragraph):
        body = _run(blocks, start, is_body)
        return fill(Row("", paragraph.place, id), fields_of(body), keys_are_columns=True), start + len(body)
    id, text = split_id(paragraph.text)
    row = Row("", paragraph.place, id)
    if id and is_title(text) and not paragraph.is_item and not text.endswith((":", "：")):
        body = _run(blocks, start, is_body)
        return fill(row, fields_of(body), title=text), start + len(body)
    key, value = split_field(text)
    if not id and (role(key) == "about" or (key and not value and not is_obligation(key))):
        return row, start  # "Priority: High", or a label such as "Main flow:".
    lines = [value if role(key) == "text" and value else text]
    if text.endswith((":", "：")) and not paragraph.is_item and (id or is_obligation(text)):
        items = [block for block in _run(blocks, start, is_item) if isinstance(block, Paragraph)]
        # Items that are requirements in their own right stay apart; fragments need their lead-in.
        if id or not any(is_obligation(item.text) for item in items):
            lines += [item.numbered_text for item in items]
            start += len(items)
    body = _run(blocks, start, is_known_field) if id else []
    return fill(row, [("text", "\n".join(lines)), *fields_of(body)]), start + len(body)
