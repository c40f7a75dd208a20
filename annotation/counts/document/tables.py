"""Puts the rows of a document's tables together again."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from annotation.counts.document.passages import ShownCell, ShownPassage
from extraction.formats import PassageKind

# A row with more cells than fit beside the functions is shown as a list of fields.
MOST_COLUMNS = 6


@dataclass
class ShownTable:
    """Rows that follow shown other. An empty cell is not stored, so labels tell the columns."""

    labels: list[str]
    passages: list[ShownPassage] = field(default_factory=list)
    opens_with_header: bool = False
    """A header that might be a requirement is kept as a passage, so it is the first row."""

    is_table: ClassVar[bool] = True

    @property
    def has_header(self) -> bool:
        return any(self.labels) and not self.opens_with_header

    @property
    def rows(self) -> list[tuple[ShownPassage, Sequence[ShownCell | None]]]:
        return [(shown, self.in_columns(shown.cells)) for shown in self.passages]

    def in_columns(self, cells: Sequence[ShownCell]) -> Sequence[ShownCell | None]:
        """Puts a row's cells under their labels, with None for each that is empty."""
        if len(cells) == len(self.labels):
            return cells
        columns: list[ShownCell | None] = []
        for cell in cells:
            skipped = self.labels[len(columns) :].index(cell.label)
            columns += [None] * skipped
            columns.append(cell)
        return columns + [None] * (len(self.labels) - len(columns))

    def try_adding(self, row: ShownPassage) -> bool:
        """Adds the row if it has this table's columns, or these and some more."""
        last = self.passages[-1].passage
        if row.groups or row.passage.place.get("table") != last.place.get("table"):
            return False
        labels = [cell.label for cell in row.cells]
        last_cells = [text for _label, text in last.parts]
        if len(self.passages) == 1 and labels == last_cells:
            self.labels = labels
            self.opens_with_header = True
        elif _is_subsequence(self.labels, labels) and not self.opens_with_header:
            self.labels = labels
        elif not _is_subsequence(labels, self.labels):
            return False
        self.passages.append(row)
        return True


def _is_subsequence(some: Sequence[str], labels: Sequence[str]) -> bool:
    """Whether `labels` has all of `some`, in their order."""
    # Each search uses the iterator up as far as its find.
    rest = iter(labels)
    return all(label in rest for label in some)


def with_tables(passages: Sequence[ShownPassage]) -> list[ShownPassage | ShownTable]:
    """Gathers each run of rows into a table, and leaves other passages as they are."""
    blocks: list[ShownPassage | ShownTable] = []
    table = None
    for shown in passages:
        if not _fits_in_a_table(shown):
            table = None
            blocks.append(shown)
        elif table is None or not table.try_adding(shown):
            table = ShownTable([cell.label for cell in shown.cells], [shown])
            blocks.append(table)
    return blocks


def _fits_in_a_table(shown: ShownPassage) -> bool:
    return shown.passage.kind == PassageKind.ROW and 0 < len(shown.cells) <= MOST_COLUMNS
