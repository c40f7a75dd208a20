"""The order in which a count is read."""

from collections.abc import Iterable
from typing import Protocol, TypeVar


class Placed(Protocol):
    @property
    def modules(self) -> tuple[str, ...]: ...

    @property
    def is_file(self) -> bool: ...


Row = TypeVar("Row", bound=Placed)


def in_tree_order(functions: Iterable[Row]) -> list[Row]:
    """Takes functions in the documents' order, and gathers those of each module, files first.

    Modules stand in the order in which they first occur.
    """
    rows = list(functions)
    first_seen: dict[tuple[str, ...], int] = {}
    places: dict[tuple[str, ...], list[int]] = {}
    for modules in dict.fromkeys(row.modules for row in rows):
        path = [modules[:depth] for depth in range(1, len(modules) + 1)]
        places[modules] = [first_seen.setdefault(step, len(first_seen)) for step in path]
    return sorted(rows, key=lambda row: (places[row.modules], not row.is_file))
