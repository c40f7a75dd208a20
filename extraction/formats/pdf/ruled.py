"""Finds the tables that are drawn with rules or with shaded cells."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from extraction.formats.pdf.lines import lines_of
from extraction.formats.pdf.pieces import Box, Cell, DrawnPath, Grid, PdfPage, PdfWord, Point

_NEAR = 3.0
"""Rules this close are one, as are the two strokes of a double border."""
_MOST_RULES = 500
"""A page with more in one direction is a drawing."""
# A rule that is longer than this share of a table runs all the way across it, or down it.
_FULL_WIDTH = 0.9
_FULL_HEIGHT = 0.95
# A cell that is larger than these shares of the page is its border or its background.
_PAGE_WIDE = 0.75
_PAGE_HIGH = 0.7


class Ruling(NamedTuple):
    """A straight line across or down the page."""

    position: float
    start: float
    end: float

    def reaches(self, place: float) -> bool:
        return self.start - _NEAR <= place <= self.end + _NEAR

    def crosses(self, other: "Ruling") -> bool:
        return self.reaches(other.position) and other.reaches(self.position)


def find_tables(
    words: list[PdfWord], paths: list[DrawnPath], page: PdfPage
) -> tuple[list[Grid], list[PdfWord]]:
    """Gives the tables, and the words outside them."""
    grids: list[Grid] = []
    arrowheads = [path.box.centre for path in paths if path.is_arrowhead]
    # Shading comes second: within a ruled cell, Word shades each line of text by itself.
    for edges_of in (_ruled_edges, _shaded_edges):
        for grid in grids:
            paths = [path for path in paths if not grid.box.holds(path.box.centre, 1)]
        across, down = _rules(edges_of(paths))
        for mesh in sorted(_meshes(across, down), key=lambda mesh: -mesh.box.height):
            has_swimlanes = sum(map(mesh.box.holds, arrowheads)) > 1
            if mesh.has_columns() and not has_swimlanes:
                grid, rest = _fill(mesh, words, page)
                if grid.rows and mesh.is_table(grid):
                    grids.append(grid)
                    words = rest
    return grids, words


def _is_thin(path: DrawnPath) -> bool:
    return min(path.box.width, path.box.height) <= _NEAR


def _ruled_edges(paths: list[DrawnPath]) -> Iterator[tuple[Point, Point]]:
    for path in paths:
        box = path.box
        x, y = box.centre
        if not _is_thin(path):
            if path.is_stroked:
                yield from pairwise(path.corners)
        elif box.width > box.height:
            yield (box.left, y), (box.right, y)
        else:
            yield (x, box.top), (x, box.bottom)


def _shaded_edges(paths: list[DrawnPath]) -> Iterator[tuple[Point, Point]]:
    """Yields the sides of shaded cells, with the rules that may run between them."""
    shaded = [path for path in paths if not (path.is_stroked or path.is_curved or _is_thin(path))]
    for path in shaded:
        yield from pairwise([*path.corners, path.corners[0]])
    if shaded:
        yield from _ruled_edges(paths)


def _rules(edges: Iterator[tuple[Point, Point]]) -> tuple[list[Ruling], list[Ruling]]:
    across = []
    down = []
    for (x0, y0), (x1, y1) in edges:
        if abs(y1 - y0) < 1 <= abs(x1 - x0):
            across.append(Ruling(y0, min(x0, x1), max(x0, x1)))
        elif abs(x1 - x0) < 1 <= abs(y1 - y0):
            down.append(Ruling(x0, min(y0, y1), max(y0, y1)))
    return _joined(across), _joined(down)


def _joined(strokes: list[Ruling]) -> list[Ruling]:
    """Makes one rule of the strokes that continue each other."""
    in_line: dict[float, list[Ruling]] = defaultdict(list)
    position = None
    for stroke in sorted(strokes):
        if position is None or stroke.position - position > _NEAR:
            position = stroke.position
        in_line[position].append(stroke._replace(position=position))
    rules = []
    for first, *others in map(sorted, in_line.values()):
        rules.append(first)
        for stroke in others:
            if stroke.start <= rules[-1].end + _NEAR:
                rules[-1] = rules[-1]._replace(end=max(rules[-1].end, stroke.end))
            else:
                rules.append(stroke)
    return [rule for rule in rules if rule.end - rule.start > 2 * _NEAR]


def _meshes(across: list[Ruling], down: list[Ruling]) -> list["_Mesh"]:
    """Groups the rules that touch each other."""
    if max(len(across), len(down)) > _MOST_RULES:
        return []
    groups: list[tuple[set[Ruling], list[Ruling]]] = []
    for upright in down:
        crossed = {rule for rule in across if rule.crosses(upright)}
        uprights = [upright]
        apart = []
        for other_crossed, other_uprights in groups:
            if crossed.isdisjoint(other_crossed):
                apart.append((other_crossed, other_uprights))
            else:
                crossed |= other_crossed
                uprights += other_uprights
        groups = [*apart, (crossed, uprights)]
    return [_Mesh(list(crossed), uprights) for crossed, uprights in groups if crossed]


class _Mesh:
    """Rules that touch each other, and the cells between them."""

    def __init__(self, across: list[Ruling], down: list[Ruling]) -> None:
        self._across = _by_position(across)
        self._down = _by_position(down)
        self.xs = _bounds(down, across)
        self.ys = _bounds(across, down)
        self.box = Box(self.xs[0], self.ys[0], self.xs[-1], self.ys[-1])

    def has_columns(self) -> bool:
        return len(self.xs) > 2 and len(self.ys) > 1

    def is_table(self, grid: Grid) -> bool:
        """Tells a table from the boxes and connectors of a diagram."""
        full_width = _FULL_WIDTH * self.box.width
        full_rules = sum(_longest(self._across[y]) > full_width for y in self.ys)
        has_left_border = _longest(self._down[self.box.left]) > _FULL_HEIGHT * self.box.height
        if has_left_border:
            return full_rules > 0
        divider = max(_longest(self._down[x]) for x in self.xs[1:-1])
        has_pairs = any(sum(map(bool, row)) > 1 for row in grid.rows)
        return has_pairs and full_rules >= len(self.ys) / 2 and divider > self.box.height / 2

    def square_at(self, point: Point) -> tuple[int, int]:
        row = bisect_right(self.ys, point[1], hi=len(self.ys) - 1) - 1
        column = bisect_right(self.xs, point[0], hi=len(self.xs) - 1) - 1
        return row, column

    def cell_of(self, row: int, column: int) -> tuple[int, int]:
        """Finds the top left square of the cell, merged or not, that covers this square."""
        while column and not self._has_left_rule(row, column):
            column -= 1
        while row and not self._has_top_rule(row, column):
            row -= 1
        return row, column

    def cell_box(self, row: int, column: int) -> Box:
        end = column + 1
        while end < len(self.xs) - 1 and not self._has_left_rule(row, end):
            end += 1
        return Box(self.xs[column], self.ys[row], self.xs[end], self.ys[row + 1])

    def _has_left_rule(self, row: int, column: int) -> bool:
        y = (self.ys[row] + self.ys[row + 1]) / 2
        return any(rule.start <= y <= rule.end for rule in self._down[self.xs[column]])

    def _has_top_rule(self, row: int, column: int) -> bool:
        x = (self.xs[column] + self.xs[column + 1]) / 2
        return any(rule.start <= x <= rule.end for rule in self._across[self.ys[row]])


def _by_position(rules: list[Ruling]) -> dict[float, list[Ruling]]:
    grouped = defaultdict(list)
    for rule in rules:
        grouped[rule.position].append(rule)
    return grouped


def _longest(rules: list[Ruling]) -> float:
    return max((rule.end - rule.start for rule in rules), default=0)


def _bounds(rules: list[Ruling], crossing: list[Ruling]) -> list[float]:
    """Gives the positions of the rules, with the table's sides where these are left open."""
    bounds = sorted({rule.position for rule in rules})
    start = min(rule.start for rule in crossing)
    end = max(rule.end for rule in crossing)
    if start < bounds[0] - 2 * _NEAR:
        bounds.insert(0, start)
    if end > bounds[-1] + 2 * _NEAR:
        bounds.append(end)
    return bounds


def _fill(mesh: _Mesh, words: list[PdfWord], page: PdfPage) -> tuple[Grid, list[PdfWord]]:
    """Gives the mesh's cells with their text, and the words that are left."""
    squares = defaultdict(list)
    rest = []
    for word in words:
        if mesh.box.holds(word.centre):
            squares[mesh.square_at(word.centre)].append(word)
        else:
            rest.append(word)
    cells: dict[tuple[int, int], list[PdfWord]] = defaultdict(list)
    for square, inside in squares.items():
        cells[mesh.cell_of(*square)] += inside

    rows: dict[int, list[Cell]] = {}
    for (row, column), inside in sorted(cells.items()):
        box = mesh.cell_box(row, column)
        if box.width > _PAGE_WIDE * page.width and box.height > _PAGE_HIGH * page.height:
            rest += inside
            continue
        if row not in rows:
            rows[row] = [[] for _x in mesh.xs[1:]]
        rows[row][column] = lines_of(inside, page, box)
    grid = Grid(mesh.box, page, mesh.xs[:-1], list(rows.values()))
    return _without_slivers(grid), rest


def _without_slivers(grid: Grid) -> Grid:
    """Drops the empty columns that are too narrow for text, such as a cell's shaded margin."""
    ends = [*grid.edges[1:], grid.box.right]
    kept = []
    for column, start in enumerate(grid.edges):
        if ends[column] - start > 4 * _NEAR or any(row[column] for row in grid.rows):
            kept.append(column)
    grid.edges = [grid.edges[column] for column in kept]
    for row in grid.rows:
        row[:] = [row[column] for column in kept]
    return grid
