"""Puts the rows of a document's tables together again."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from annotation.counts.document.passages import Cell, Shown
from extraction.formats import PassageKind

# A row with more cells than fit beside the functions is shown as a list of fields.
MOST_COLUMNS = 6


@dataclass
class Table:
    """Rows that follow each other. An empty cell is not stored, so labels tell the columns."""

    labels: list[str]
    passages: list[Shown] = field(default_factory=list)
    opens_with_header: bool = False
    """A header that might be a requirement is kept as a passage, so it is the first row."""

    @property
    def has_header(self) -> bool:
        return any(self.labels) and not self.opens_with_header

    @property
    def rows(self) -> list[tuple[Shown, Sequence[Cell | None]]]:
        return [(each, self.in_columns(each.cells)) for each in self.passages]

    def in_columns(self, cells: Sequence[Cell]) -> Sequence[Cell | None]:
        if len(cells) == len(self.labels):
            return cells
        columns: list[Cell | None] = []
        for cell in cells:
            columns += [None] * self.labels[len(columns) :].index(cell.label)
            columns.append(cell)
        return columns + [None] * (len(self.labels) - len(columns))

    def take(self, row: Shown) -> bool:
        """Adds the row if it has this table's columns, or these and some more."""
        last = self.passages[-1].passage
        if row.groups or row.passage.place.get("table") != last.place.get("table"):
            return False
        labels = [cell.label for cell in row.cells]
        if len(self.passages) == 1 and labels == [text for _label, text in last.parts]:
            self.labels = labels
            self.opens_with_header = True
        elif _is_within(self.labels, labels) and not self.opens_with_header:
            self.labels = labels
        elif not _is_within(labels, self.labels):
            return False
        self.passages.append(row)
        return True


def _is_within(some: Sequence[str], labels: Sequence[str]) -> bool:
    rest = iter(labels)
    return all(label in rest for label in some)


def with_tables(passages: Sequence[Shown]) -> list[Shown | Table]:
    blocks: list[Shown | Table] = []
    for each in passages:
        if each.passage.kind != PassageKind.ROW or not 0 < len(each.cells) <= MOST_COLUMNS:
            blocks.append(each)
        elif not (blocks and isinstance(blocks[-1], Table) and blocks[-1].take(each)):
            blocks.append(Table([cell.label for cell in each.cells], [each]))
    return blocks
