"""The order in which a count is read."""

from collections.abc import Iterable
from typing import Protocol, TypeVar


class InModule(Protocol):
    @property
    def modules(self) -> tuple[str, ...]: ...

    @property
    def is_file(self) -> bool: ...


T = TypeVar("T", bound=InModule)


def in_tree_order(functions: Iterable[T]) -> list[T]:
    """Takes functions in the documents' order, and gathers those of each module, files first.

    Modules stand in the order in which they first occur.
    """
    rows = list(functions)
    # Each module gets a number, and sorts by the numbers of its path, as 2.1 does before 3.
    numbers: dict[tuple[str, ...], int] = {}
    paths: dict[tuple[str, ...], list[int]] = {}
    for modules in dict.fromkeys(row.modules for row in rows):
        paths[modules] = []
        for depth in range(1, len(modules) + 1):
            paths[modules].append(numbers.setdefault(modules[:depth], len(numbers)))
    return sorted(rows, key=lambda row: (paths[row.modules], not row.is_file))
