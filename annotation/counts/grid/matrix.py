"""Which transactions create, read, update and delete each file."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext_noop

from annotation.review.functions.models import Function, FunctionQuerySet, Use
from counting.functions import Change, Choice, Kind
from counting.names import read_phrase
from counting.verbs import VerbAction, Verbs
from extraction.text import data_stem

NAMED_IN_A_CELL = 5


class Crud(Choice):
    CREATE = "C", gettext_noop("Create")
    READ = "R", gettext_noop("Read")
    UPDATE = "U", gettext_noop("Update")
    DELETE = "D", gettext_noop("Delete")


# Any other way of writing a file updates it.
WRITES = {
    VerbAction.ADD: [Crud.CREATE],
    VerbAction.IMPORT: [Crud.CREATE],
    VerbAction.DELETE: [Crud.DELETE],
    VerbAction.MAINTAIN: [Crud.CREATE, Crud.UPDATE, Crud.DELETE],
}


class CrudCell(NamedTuple):
    """The transactions that do one thing to one file."""

    column: Crud
    transactions: list[Function]
    is_missing: bool
    """There is none, and there should be one."""

    @property
    def shown(self) -> list[Function]:
        return self.transactions[:NAMED_IN_A_CELL]

    @property
    def others(self) -> int:
        return len(self.transactions) - len(self.shown)


class CrudRow(NamedTuple):
    file: Function
    cells: list[CrudCell]


def crud_rows(files: Sequence[Function], counted: FunctionQuerySet, verbs: Verbs) -> list[CrudRow]:
    """Makes a row for each file. `counted` holds the transactions that may appear."""
    transactions_in = _transactions_by_cell(files, counted, verbs)
    rows = []
    for file in files:
        cells = []
        for column in Crud:
            transactions = transactions_in[file.pk, column]
            is_missing = not transactions and is_expected(file, column)
            cells.append(CrudCell(column, transactions, is_missing))
        rows.append(CrudRow(file, cells))
    return rows


def _transactions_by_cell(
    files: Sequence[Function], counted: FunctionQuerySet, verbs: Verbs
) -> defaultdict[tuple[int, Crud], list[Function]]:
    """Sorts the transactions that use these files by the file's id and the column."""
    transactions = counted.filter(uses__file__in=files).exclude(change=Change.DELETED)
    uses_of = defaultdict(list)
    for use in Use.objects.filter(transaction__in=transactions.values("pk")).select_related("file"):
        uses_of[use.transaction_id].append(use)

    by_cell = defaultdict(list)
    # The join gives a transaction once for each of the files that it uses.
    for transaction in dict.fromkeys(transactions.only("name", "kind", "project")):
        uses = uses_of[transaction.pk]
        for use in uses:
            for column in crud_columns(use, transaction, uses, verbs):
                by_cell[use.file_id, column].append(transaction)
    return by_cell


def crud_columns(use: Use, transaction: Function, uses: Sequence[Use], verbs: Verbs) -> list[Crud]:
    """Says what a transaction does to the file of one of its `uses`.

    The verb is about the file that the name has: "Create order" only updates the stock.
    """
    if not use.writes:
        return [Crud.READ]
    phrase = read_phrase(transaction.name, verbs)
    named = [other for other in uses if other.writes and data_stem(other.file.name) == phrase.stem]
    if named and use not in named:
        return [Crud.UPDATE]
    return WRITES.get(phrase.action, [Crud.UPDATE])


def is_expected(file: Function, column: Crud) -> bool:
    """Whether some transaction should do this to the file. An EIF need only be read.

    Nothing is expected of a file that the application has: an earlier project specified it.
    """
    if file.change != Change.ADDED:
        return False
    return file.kind == Kind.ILF or column is Crud.READ
