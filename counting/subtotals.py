"""The modules by which a list of functions is added up."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from extraction.formats.rows import PATH_SEPARATOR
from extraction.messages import gettext as _

ModulePath = tuple[str, ...]
DEEPEST_LEVEL = 3


class _InModules(Protocol):
    @property
    def modules(self) -> ModulePath: ...


T = TypeVar("T", bound=_InModules)


def main_level(paths: Sequence[ModulePath]) -> int:
    """Gives the first level, from 0, at which the paths differ, or else their last.

    A list that is all in one subsystem is so added up by that subsystem's modules.
    """
    named = [path for path in paths if path]
    longest = max(map(len, named), default=1)
    last = min(longest - 1, DEEPEST_LEVEL)
    for level in range(last):
        if len({path[: level + 1] for path in named}) > 1:
            return level
    return last


def main_modules(paths: Sequence[ModulePath]) -> list[ModulePath]:
    """Cuts each path after the main level."""
    depth = main_level(paths) + 1
    return [path[:depth] for path in paths]


def module_name(path: ModulePath) -> str:
    return path[-1] if path else _("No module")


def module_path(path: ModulePath) -> str:
    return PATH_SEPARATOR.join(path) or _("No module")


def positions_by_path(paths: Iterable[ModulePath]) -> dict[ModulePath, list[int]]:
    """Gives the positions of each path, in order of first appearance, with no module last."""
    groups: dict[ModulePath, list[int]] = {}
    for position, path in enumerate(paths):
        groups.setdefault(path, []).append(position)
    if () in groups:
        groups[()] = groups.pop(())
    return groups


def by_main_module(rows: Sequence[T]) -> dict[ModulePath, list[T]]:
    """Groups functions, or the lines of an audit, by their modules down to the main level."""
    modules = main_modules([row.modules for row in rows])
    groups = {}
    for path, positions in positions_by_path(modules).items():
        groups[path] = [rows[position] for position in positions]
    return groups
