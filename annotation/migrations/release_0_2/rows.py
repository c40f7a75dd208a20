"""A function as release 0.2 stored it, and how that release paired two lists of them."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, NamedTuple

from .words import data_stem, name_key, transaction_key

FILE_KINDS = ("ILF", "EIF")


class Wording(NamedTuple):
    name: str
    aliases: tuple[str, ...] = ()
    owner: str = ""
    modules: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Row:
    name: str
    kind: str
    change: str = "added"
    reuse: str = "low"
    reuse_factor: str | None = None
    complexity: str | None = None
    dets: int | None = None
    refs: int | None = None
    dets_before: int | None = None
    refs_before: int | None = None
    aliases: tuple[str, ...] = ()
    uses: tuple[str, ...] = ()
    owner: str = ""
    modules: tuple[str, ...] = ()
    description: str = ""
    reference: str = ""
    remarks: str = ""
    baseline_wording: Wording | None = None
    link: int | None = None
    """Which of its application's functions it is. Release 0.2 had no such thing."""

    @property
    def is_file(self) -> bool:
        return self.kind in FILE_KINDS

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)

    @property
    def wording(self) -> Wording:
        return Wording(self.name, self.aliases, self.owner, self.modules)

    def reworded(self, wording: Wording) -> "Row":
        return replace(self, baseline_wording=None, **wording._asdict())

    def sized_like(self, other: "Row") -> "Row":
        return replace(self, complexity=other.complexity, dets=other.dets, refs=other.refs)

    def as_in_baseline(self) -> "Row":
        if (wording := self.baseline_wording) is None:
            return self
        return self.reworded(wording._replace(modules=wording.modules or self.modules))


COLUMNS = {field.name for field in fields(Row)}


def with_tuples(stored: dict[str, Any]) -> dict[str, Any]:
    return {
        key: tuple(value) if isinstance(value, list) else value for key, value in stored.items()
    }


def read_row(stored: dict[str, Any]) -> Row:
    columns = with_tuples({key: value for key, value in stored.items() if key in COLUMNS})
    if wording := columns.get("baseline_wording"):
        columns["baseline_wording"] = Wording(**with_tuples(wording))
    return Row(**columns)


def identity(row: Row, name: str, key: str = "") -> Hashable:
    """What the row is known by under this name: `key` if there is one, or else the name's stem."""
    if row.is_file:
        return "file", key or data_stem(name)
    step, data = transaction_key(name)
    if not data:
        # A transaction that is only a verb is known by its module.
        return "verb", step, row.modules
    return "transaction", key or (step, data)


def by_type_module_and_name(row: Row) -> list[Hashable]:
    return [(row.kind, row.modules, name_key(row.name))]


def by_any_name(row: Row) -> list[Hashable]:
    return [identity(row, name, name_key(name)) for name in row.names]


def by_any_stem(row: Row) -> list[Hashable]:
    return [identity(row, name) for name in row.names]


# From the surest sign to the loosest.
SIGNS = (by_type_module_and_name, by_any_name, by_any_stem)


def partners(rows: Sequence[Row], others: Iterable[Row]) -> list[Row | None]:
    """For each row, the one of `others` that it is, or None. None is taken twice."""
    free = dict(enumerate(others))
    found: list[Row | None] = [None] * len(rows)
    for signs in SIGNS:
        if not free or all(found):
            break
        # The places of the free rows that have each sign, with the first at the end.
        candidates = defaultdict(list)
        for place, other in reversed(free.items()):
            for sign in signs(other):
                candidates[sign].append(place)
        for at, row in enumerate(rows):
            if found[at]:
                continue
            for sign in signs(row):
                waiting = candidates[sign]
                while waiting and waiting[-1] not in free:
                    waiting.pop()
                if waiting:
                    found[at] = free.pop(waiting.pop())
                    break
    return found


def against_baseline(rows: Sequence[Row], baseline: Iterable[Row]) -> list[Row]:
    """What the application already has is unchanged, with the baseline's type and size."""
    placed = []
    for row, known in zip(rows, partners(rows, baseline), strict=True):
        if known and row.change == "added":
            owner = known.owner or row.owner
            row = replace(row.sized_like(known), kind=known.kind, change="unchanged", owner=owner)
        if known:
            row = replace(row, link=known.link, dets_before=known.dets, refs_before=known.refs)
        placed.append(row)
    return placed
