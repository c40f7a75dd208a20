"""Replays an application's sheets and signed counts, as release 0.2 did, and gives them ids."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import count
from typing import NamedTuple

from .rows import Row, partners, read_row
from .tables import Record


class Entry(NamedTuple):
    function: Row
    """As it is in the baseline afterwards."""
    signed: Row | None = None
    is_new: bool = False
    is_gone: bool = False
    is_mention: bool = False
    """The project left it unchanged, and only gave it more names."""


@dataclass
class Layer:
    project_id: int | None
    place: int
    revision: int
    entries: list[Entry] = field(default_factory=list)


class History:
    """`layers` has what each sheet or count did. Links are numbers that start from 1."""

    def __init__(self, sheets: Iterable[Record], counts: Iterable[Record]) -> None:
        self.links = count(1)
        self.layers: list[Layer] = []
        # The baseline so far, by link.
        self.functions: dict[int | None, Row] = {}
        # The baseline as each signed project found it.
        self.found: dict[int, dict[int | None, Row]] = {}
        self.versions: dict[int, list[Record]] = defaultdict(list)
        for signed in sorted(counts, key=lambda signed: signed.revision):
            self.versions[signed.project_id].append(signed)
        start = 0
        for sheet in sheets:
            self.lay_counts(start, sheet.revision)
            self.lay_sheet(sheet)
            start = sheet.revision
        self.lay_counts(start, float("inf"))

    def baseline_for(self, project_id: int) -> list[Row]:
        """For a signed project: the baseline that it found, and what later projects added."""
        if project_id not in self.found:
            return list(self.functions.values())
        functions = dict(self.found[project_id])
        own_place = self.versions[project_id][0].revision
        for layer in self.layers:
            if layer.place > own_place and layer.project_id not in (None, project_id):
                new = [entry.function for entry in layer.entries if entry.is_new]
                functions.update((function.link, function) for function in new)
        return list(functions.values())

    def lay_sheet(self, sheet: Record) -> None:
        rows = [read_row(stored) for stored in sheet.functions]
        layer = Layer(None, sheet.revision, sheet.revision)
        earlier = partners(rows, self.functions.values())
        self.functions = {}
        for row, same in zip(rows, earlier, strict=True):
            link = same.link if same else next(self.links)
            self.put(layer, Entry(replace(row, link=link)))
        self.layers.append(layer)

    def lay_counts(self, start: int, end: float) -> None:
        """Lays each project's last version between two sheets, in the order of their first."""
        for project_id, versions in self.versions.items():
            between = [each for each in versions if start < each.revision < end]
            if not between:
                continue
            rows = signed_rows(between[-1])
            if covered := [each for each in versions if each.revision < start]:
                # The sheet stands for the project as it was then.
                pairs = zip(rows, partners(rows, signed_rows(covered[-1])), strict=True)
                rows = [row for row, old in pairs if row != old]
            else:
                self.found[project_id] = dict(self.functions)
            layer = Layer(project_id, max(start, versions[0].revision), between[-1].revision)
            self.deliver(layer, rows)
            self.layers.append(layer)

    def deliver(self, layer: Layer, rows: list[Row]) -> None:
        """Applies a signed count's rows to the baseline, and notes each in the layer."""
        for row, old in self.paired(rows, "deleted"):
            if old:
                layer.entries.append(Entry(self.functions.pop(old.link), row, is_gone=True))
        for row, old in self.paired(rows, "added", "changed"):
            function = Row(row.name, row.kind, uses=row.uses).sized_like(row)
            function = also_named(function, row.aliases + (old.names if old else ()))
            link = old.link if old else next(self.links)
            function = replace(function, owner=row.owner, modules=row.modules, link=link)
            self.put(layer, Entry(function, row, is_new=old is None))
        for row, old in self.paired([row for row in rows if row.aliases], "unchanged"):
            if old:
                self.put(layer, Entry(also_named(old, row.names), row, is_mention=True))

    def paired(self, rows: list[Row], *changes: str) -> Iterator[tuple[Row, Row | None]]:
        """The rows with one of these changes, each with the baseline's function that it is."""
        chosen = [row for row in rows if row.change in changes]
        return zip(chosen, partners(chosen, self.functions.values()), strict=True)

    def put(self, layer: Layer, entry: Entry) -> None:
        layer.entries.append(entry)
        self.functions[entry.function.link] = entry.function


def signed_rows(signed: Record) -> list[Row]:
    return [read_row(stored).as_in_baseline() for stored in signed.content["functions"]]


def also_named(function: Row, names: tuple[str, ...]) -> Row:
    aliases = dict.fromkeys(name for name in function.aliases + names if name != function.name)
    return replace(function, aliases=tuple(aliases))
