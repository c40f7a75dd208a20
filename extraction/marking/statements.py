"""Cuts a document into statements: its sentences, headings and cells, each with its context."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from extraction.formats.passages import Passage, PassageKind
from extraction.text import split_sentences

_LONGEST_TITLE = 120


class StatementRole(IntEnum):
    """What a statement is in its document. Fitted markers depend on these numbers."""

    CHAPTER = 0
    """A heading with headings under it."""
    HEADING = 1
    """A lowest heading, with text under it."""
    BARE_HEADING = 2
    """A heading with nothing under it."""
    NAME = 3
    """The name of a use case or of a table's row."""
    PARENT_CELL = 4
    CELL = 5
    FORM_FIELD = 6
    ITEM = 7
    PARAGRAPH = 8
    DATA_NAME = 9
    """The name of what a field table describes."""

    @property
    def is_title(self) -> bool:
        return self <= StatementRole.PARENT_CELL


@dataclass(frozen=True, slots=True)
class Statement:
    """A sentence, a heading or a cell, with its place in the document's structure."""

    text: str
    """As written."""
    role: StatementRole
    passage: int
    """Its passage's position in the document."""
    headings: tuple[str, ...] = ()
    """What it stands under, outermost first. The last may be its form's or its row's name."""
    label: str = ""
    """Its column's header, or its field's label."""
    order: int = 0
    """How many sentences come before it in its paragraph, cell or field."""
    fields: tuple[str, ...] = ()
    """Of the name of a field table: the fields that the table lists."""

    @property
    def nearest_headings(self) -> tuple[str, ...]:
        """Its own heading and the one above, since its own may be a caption such as "Flow"."""
        return self.headings[-2:]

    @property
    def key(self) -> tuple:
        """Equal for a statement and its repeat: a merged cell's, or a whole document's."""
        return self.text, self.label, self.headings, self.fields


def statements_of(passages: Sequence[Passage]) -> list[Statement]:
    """Gives the statements of one document's passages in scope, in order and without repeats."""
    heading_roles = _heading_roles(passages)
    statements: dict[tuple, Statement] = {}
    for position, passage in enumerate(passages):
        if not passage.in_scope:
            continue
        for piece in _pieces(passage, position, heading_roles):
            for statement in _sentences(piece):
                statements.setdefault(statement.key, statement)
    return list(statements.values())


def _heading_roles(passages: Sequence[Passage]) -> dict[int, StatementRole]:
    """Gives the role of each heading, by its position."""
    roles: dict[int, StatementRole] = {}
    open_headings: list[int] = []
    for position, passage in enumerate(passages):
        if passage.kind is not PassageKind.HEADING:
            if open_headings and roles[open_headings[-1]] is StatementRole.BARE_HEADING:
                roles[open_headings[-1]] = StatementRole.HEADING
            continue
        while open_headings and passages[open_headings[-1]].level >= passage.level:
            open_headings.pop()
        if open_headings:
            roles[open_headings[-1]] = StatementRole.CHAPTER
        roles[position] = StatementRole.BARE_HEADING
        open_headings.append(position)
    return roles


def _pieces(
    passage: Passage, position: int, heading_roles: dict[int, StatementRole]
) -> Iterator[Statement]:
    """Yields a passage's text, or its name and its cells or fields, not yet cut into sentences."""
    headings = passage.headings
    if passage.kind is PassageKind.HEADING:
        yield Statement(passage.text, heading_roles[position], position, headings)
    elif passage.kind is PassageKind.FIELDS:
        fields = tuple(part.label for part in passage.parts)
        yield Statement(passage.name, StatementRole.DATA_NAME, position, headings, fields=fields)
    elif passage.parts:
        yield from _named_parts(passage, position)
    elif passage.kind is PassageKind.ITEM:
        yield Statement(passage.text, StatementRole.ITEM, position, headings)
    else:
        yield Statement(passage.text, StatementRole.PARAGRAPH, position, headings)


def _named_parts(passage: Passage, position: int) -> Iterator[Statement]:
    """Yields a row's or a form's parent cells, then its name, then its other parts."""
    headings = passage.headings
    labels = {part.text: part.label for part in passage.parts}
    for depth, heading in enumerate(headings):
        if heading in labels:
            yield Statement(
                heading, StatementRole.PARENT_CELL, position, headings[:depth], labels[heading]
            )
    if passage.name:
        yield Statement(
            passage.name, StatementRole.NAME, position, headings, labels.get(passage.name, "")
        )
        headings = (*headings, passage.name)
    role = StatementRole.FORM_FIELD if passage.kind is PassageKind.FORM else StatementRole.CELL
    for part in passage.parts:
        if part.text not in headings:
            yield Statement(part.text, role, position, headings, part.label)


def _sentences(piece: Statement) -> Iterator[Statement]:
    """Cuts a piece into sentences, and leaves out those with no letter."""
    if piece.role.is_title and len(piece.text) <= _LONGEST_TITLE:
        sentences = [piece.text]  # It must equal the heading of what stands under it.
    else:
        sentences = [span.of(piece.text) for span in split_sentences(piece.text)]
    with_words = [text for text in sentences if any(map(str.isalpha, text))]
    for order, text in enumerate(with_words):
        yield piece if text == piece.text else replace(piece, text=text, order=order)
