"""IFPUG's complexity grids."""

from bisect import bisect_right
from typing import NamedTuple

from counting.functions import Complexity, Function, Kind


class ComplexityGrid(NamedTuple):
    """The least RETs or FTRs, and the least DETs, of the second and third row and column."""

    refs: tuple[int, int]
    dets: tuple[int, int]


GRIDS = {
    Kind.ILF: ComplexityGrid(refs=(2, 6), dets=(20, 51)),
    Kind.EIF: ComplexityGrid(refs=(2, 6), dets=(20, 51)),
    Kind.EI: ComplexityGrid(refs=(2, 3), dets=(5, 16)),
    Kind.EO: ComplexityGrid(refs=(2, 4), dets=(6, 20)),
    Kind.EQ: ComplexityGrid(refs=(2, 4), dets=(6, 20)),
}

# Every grid is alike along its diagonals, so row + column names the cell.
DIAGONALS = (Complexity.LOW, Complexity.LOW, Complexity.AVERAGE, Complexity.HIGH, Complexity.HIGH)


def assumed_complexity(kind: Kind) -> Complexity:
    """Gives NESMA's estimate for a function that nobody has sized."""
    return Complexity.LOW if kind.is_data else Complexity.AVERAGE


def is_sized(function: Function) -> bool:
    """Says whether both its DETs and its RETs or FTRs were counted."""
    return function.dets is not None and function.refs is not None


def complexity_of(function: Function) -> Complexity:
    """Looks a sized function up in its grid. Any other has its stated or assumed complexity."""
    if function.dets is None or function.refs is None:
        return function.complexity or assumed_complexity(function.kind)
    grid = GRIDS[function.kind]
    row = bisect_right(grid.refs, function.refs)
    column = bisect_right(grid.dets, function.dets)
    return DIAGONALS[row + column]
