"""Data functions against create, read, update and delete.

An empty cell is what the requirements forgot.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from counting.functions import Choice, Function, Kind
from counting.proposals.mentions import Mention, by_data_function
from counting.verbs import STANDARD_VERBS, Action, Verbs
from extraction.messages import gettext_noop


class Crud(Choice):
    CREATE = "create", gettext_noop("Create")
    READ = "read", gettext_noop("Read")
    UPDATE = "update", gettext_noop("Update")
    DELETE = "delete", gettext_noop("Delete")


_COLUMNS = {
    **dict.fromkeys((Action.ADD, Action.IMPORT), Crud.CREATE),
    **dict.fromkeys(
        (Action.QUERY, Action.CALCULATE, Action.OUTPUT, Action.LOG_IN, Action.REFER), Crud.READ
    ),
    **dict.fromkeys((Action.CHANGE, Action.PROCESS), Crud.UPDATE),
    Action.DELETE: Crud.DELETE,
}


@dataclass(frozen=True, slots=True)
class CrudRow:
    function: Function
    cells: Mapping[Crud, tuple[Mention, ...]]

    @property
    def missing(self) -> tuple[Crud, ...]:
        """An EIF is only ever read."""
        expected = (Crud.READ,) if self.function.kind is Kind.EIF else tuple(Crud)
        return tuple(column for column in expected if not self.cells[column])


def crud_matrix(
    functions: Iterable[Function], mentions: Iterable[Mention], *, verbs: Verbs = STANDARD_VERBS
) -> list[CrudRow]:
    data = [function for function in functions if function.kind.is_data]
    groups = by_data_function(mentions, data)
    rows = []
    for function in data:
        cells: dict[Crud, list[Mention]] = {column: [] for column in Crud}
        for mention in groups.get(function.name, ()):
            for action in _COLUMNS.keys() & verbs.action(mention.verb).parts:
                cells[_COLUMNS[action]].append(mention)
        rows.append(CrudRow(function, {column: tuple(found) for column, found in cells.items()}))
    return rows
