"""A function as release 0.2 stored it, and how that release paired two lists of them."""

from collections import defaultdict
from dataclasses import dataclass, fields, replace
from typing import NamedTuple

from .words import data_stem, name_key, transaction_key

FILE_KINDS = ("ILF", "EIF")


class Wording(NamedTuple):
    name: str
    aliases: tuple = ()
    owner: str = ""
    modules: tuple = ()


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
    aliases: tuple = ()
    uses: tuple = ()
    owner: str = ""
    modules: tuple = ()
    description: str = ""
    reference: str = ""
    remarks: str = ""
    baseline_wording: Wording | None = None
    link: int | None = None
    """Which of its application's functions it is. Release 0.2 had no such thing."""

    @property
    def is_file(self):
        return self.kind in FILE_KINDS

    @property
    def names(self):
        return (self.name, *self.aliases)

    @property
    def wording(self):
        return Wording(self.name, self.aliases, self.owner, self.modules)

    def reworded(self, wording):
        return replace(self, baseline_wording=None, **wording._asdict())

    def as_in_baseline(self):
        if (wording := self.baseline_wording) is None:
            return self
        return self.reworded(wording._replace(modules=wording.modules or self.modules))


COLUMNS = {field.name for field in fields(Row)}


def with_tuples(stored):
    return {key: tuple(value) if isinstance(value, list) else value for key, value in stored}


def read_row(stored):
    columns = with_tuples(pair for pair in stored.items() if pair[0] in COLUMNS)
    if wording := columns.get("baseline_wording"):
        columns["baseline_wording"] = Wording(**with_tuples(wording.items()))
    return Row(**columns)


def identity(row, name, key=None):
    if row.is_file:
        return True, key or data_stem(name)
    parts = transaction_key(name)
    # A transaction that is only a verb is known by its module.
    return False, (key or parts) if parts[1] else (parts, row.modules)


# From the surest sign to the loosest.
SIGNS = (
    lambda row: [(row.kind, row.modules, name_key(row.name))],
    lambda row: [identity(row, name, name_key(name)) for name in row.names],
    lambda row: [identity(row, name) for name in row.names],
)


def partners(rows, others):
    """For each row, the one of `others` that it is, or None. None is taken twice."""
    free = dict(enumerate(others))
    found = [None] * len(rows)
    for signs in SIGNS:
        if not free or all(found):
            break
        candidates = defaultdict(list)
        for place, other in reversed(free.items()):
            for sign in signs(other):
                candidates[sign].append(place)
        for at, row in enumerate(rows):
            for sign in () if found[at] else signs(row):
                waiting = candidates[sign]
                while waiting and waiting[-1] not in free:
                    waiting.pop()
                if waiting:
                    found[at] = free.pop(waiting.pop())
                    break
    return found


def against_baseline(rows, baseline):
    """What the application already has is unchanged, with the baseline's type and size."""
    placed = []
    for row, known in zip(rows, partners(rows, baseline), strict=True):
        if known and row.change == "added":
            sizes = {"complexity": known.complexity, "dets": known.dets, "refs": known.refs}
            owner = known.owner or row.owner
            row = replace(row, kind=known.kind, change="unchanged", owner=owner, **sizes)
        if known:
            row = replace(row, link=known.link, dets_before=known.dets, refs_before=known.refs)
        placed.append(row)
    return placed
