"""Finds the labels of diagrams: short texts in and between shapes that connectors join."""

from collections.abc import Iterator

from extraction.formats.document.blocks import may_label_diagram
from extraction.formats.pdf.lines import line_of, lines_of, rows_of, split_at_gaps
from extraction.formats.pdf.pieces import (
    Box,
    DrawnPath,
    PdfLine,
    PdfPage,
    PdfWord,
    Point,
    box_around,
)

_TOUCHING = 6
_SMALLEST_SHAPE = 10
_MOST_PATHS = 1_000


def find_labels(
    words: list[PdfWord], paths: list[DrawnPath], page: PdfPage
) -> tuple[list[PdfLine], list[PdfWord]]:
    """Gives the labels, and the other words. What reads as a statement is never a label."""
    labels: list[PdfLine] = []
    paths = paths[:_MOST_PATHS]
    connectors = [path for path in paths if not path.is_closed or path.is_arrowhead]
    shapes = _labelled_shapes(paths, words, page) if connectors else []
    for area in _diagrams(shapes, connectors):
        inside = [word for word in words if area.holds(word.centre, _TOUCHING)]
        in_shapes = [_words_in(shape, inside) for shape in shapes if area.holds(shape.centre)]
        taken: set[PdfWord] = set()
        for in_shape in in_shapes:
            if not in_shape or not taken.isdisjoint(in_shape):
                continue
            if label := _label(lines_of(in_shape, page)):
                labels.append(label)
                taken.update(in_shape)
        in_any_shape = set().union(*in_shapes)
        for stretch in _stretches_in(area, [word for word in words if word not in in_any_shape]):
            if label := _label([line_of(stretch, page)]):
                labels.append(label)
                taken.update(stretch)
        words = [word for word in words if word not in taken]
    return labels, words


def _stretches_in(area: Box, words: list[PdfWord]) -> Iterator[list[PdfWord]]:
    """Yields each unbroken stretch of a line that lies wholly within the area."""
    for row in rows_of(words):
        for stretch in split_at_gaps(row):
            if all(area.holds(word.centre, _TOUCHING) for word in stretch):
                yield stretch


def _words_in(shape: Box, words: list[PdfWord]) -> list[PdfWord]:
    return [word for word in words if shape.holds(word.centre)]


def _labelled_shapes(paths: list[DrawnPath], words: list[PdfWord], page: PdfPage) -> list[Box]:
    """Finds the innermost closed shapes with text. Those around them are lanes and frames."""
    boxes = {path.box for path in paths if path.is_closed and _has_size_of_shape(path.box, page)}
    shapes: list[Box] = []
    for box in sorted(boxes, key=lambda box: (box.width * box.height, box)):
        is_innermost = not any(box.holds(shape.centre) for shape in shapes)
        if is_innermost and any(box.holds(word.centre) for word in words):
            shapes.append(box)
    return shapes


def _has_size_of_shape(box: Box, page: PdfPage) -> bool:
    has_width = _SMALLEST_SHAPE < box.width < page.width / 2
    has_height = _SMALLEST_SHAPE < box.height < page.height / 4
    return has_width and has_height


def _diagrams(shapes: list[Box], connectors: list[DrawnPath]) -> list[Box]:
    """Gives the areas in which two or more shapes have connectors that lead away from them."""
    groups: list[tuple[Box, set[Box]]] = []
    for connector in connectors:
        if any(shape.holds(connector.box.centre, 1) for shape in shapes):
            continue  # An underline or a border.
        ends = (connector.corners[0], connector.corners[-1])
        joined = {shape for shape in shapes if _touches_any(shape, ends)}
        if not joined:
            continue
        area = box_around([connector.box, *joined])
        apart = []
        for other, members in groups:
            if area.touches(other, 2 * _TOUCHING):
                area = box_around([area, other])
                joined |= members
            else:
                apart.append((other, members))
        groups = [*apart, (area, joined)]
    return [area for area, members in groups if len(members) > 1]


def _touches_any(shape: Box, points: tuple[Point, ...]) -> bool:
    return any(shape.holds(point, _TOUCHING) for point in points)


def _label(lines: list[PdfLine]) -> PdfLine | None:
    """Joins the lines into one label, unless they read as a statement."""
    label = lines[0]
    label.text = " ".join(line.text for line in lines)
    label.is_label = True
    return label if may_label_diagram(label.text) else None
