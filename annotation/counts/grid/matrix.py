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


class Cell(NamedTuple):
    column: Crud
    transactions: list[Function]
    is_missing: bool

    @property
    def shown(self) -> list[Function]:
        return self.transactions[:NAMED_IN_A_CELL]

    @property
    def others(self) -> int:
        return len(self.transactions) - len(self.shown)


def crud_rows(
    files: Sequence[Function], counted: FunctionQuerySet, verbs: Verbs
) -> list[tuple[Function, list[Cell]]]:
    """`counted` holds the transactions that may appear."""
    users = counted.filter(uses__file__in=files).exclude(change=Change.DELETED)
    transactions = {each.pk: each for each in users.only("name", "kind", "project")}
    uses = defaultdict(list)
    of_counted = Use.objects.filter(transaction__in=users.values("pk"))
    for use in of_counted.select_related("file"):
        uses[use.transaction_id].append(use)

    found = defaultdict(list)
    for pk, transaction in transactions.items():
        for use in uses[pk]:
            for column in columns_for(use, transaction, uses[pk], verbs):
                found[use.file_id, column].append(transaction)
    rows = []
    for file in files:
        cells = []
        for column in Crud:
            doers = found[file.pk, column]
            cells.append(Cell(column, doers, not doers and is_expected(file, column)))
        rows.append((file, cells))
    return rows


def columns_for(use: Use, transaction: Function, uses: Sequence[Use], verbs: Verbs) -> list[Crud]:
    """The verb is about the file that it names: "Create order" only updates the stock."""
    if not use.writes:
        return [Crud.READ]
    phrase = read_phrase(transaction.name, verbs)
    named = [each for each in uses if each.writes and data_stem(each.file.name) == phrase.stem]
    if named and use not in named:
        return [Crud.UPDATE]
    return WRITES.get(phrase.action, [Crud.UPDATE])


def is_expected(file: Function, column: Crud) -> bool:
    """What the application already has was specified in an earlier project."""
    return file.change == Change.ADDED and (file.kind == Kind.ILF or column is Crud.READ)
