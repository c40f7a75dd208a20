"""Finds the labels of diagrams: short texts in and between shapes that connectors join."""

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
    """The labels, and the other words. What reads as a statement is never a label."""
    labels: list[PdfLine] = []
    paths = paths[:_MOST_PATHS]
    connectors = [path for path in paths if not path.is_closed or path.is_arrowhead]
    shapes = _labelled_shapes(paths, words, page) if connectors else []
    for area in _diagrams(shapes, connectors):
        inside = [word for word in words if area.holds(word.centre, _TOUCHING)]
        in_shapes = [_words_in(shape, inside) for shape in shapes if area.holds(shape.centre)]
        taken: set[PdfWord] = set()
        for own in in_shapes:
            if own and taken.isdisjoint(own) and (label := _label(lines_of(own, page))):
                labels.append(label)
                taken.update(own)
        shaped = set().union(*in_shapes)
        for row in rows_of(word for word in words if word not in shaped):
            for own in split_at_gaps(row):
                is_inside = all(area.holds(word.centre, _TOUCHING) for word in own)
                if is_inside and (label := _label([line_of(own, page)])):
                    labels.append(label)
                    taken.update(own)
        words = [word for word in words if word not in taken]
    return labels, words


def _words_in(shape: Box, words: list[PdfWord]) -> list[PdfWord]:
    return [word for word in words if shape.holds(word.centre)]


def _labelled_shapes(paths: list[DrawnPath], words: list[PdfWord], page: PdfPage) -> list[Box]:
    """The innermost closed shapes with text in them. Those around them are lanes and frames."""
    boxes = {
        path.box
        for path in paths
        if path.is_closed
        and _SMALLEST_SHAPE < path.box.width < page.width / 2
        and _SMALLEST_SHAPE < path.box.height < page.height / 4
    }
    shapes: list[Box] = []
    for box in sorted(boxes, key=lambda box: (box.width * box.height, box)):
        is_innermost = not any(box.holds(shape.centre) for shape in shapes)
        if is_innermost and any(box.holds(word.centre) for word in words):
            shapes.append(box)
    return shapes


def _diagrams(shapes: list[Box], connectors: list[DrawnPath]) -> list[Box]:
    """The areas in which two or more shapes have connectors that lead away from them."""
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
    label = lines[0]
    label.text = " ".join(line.text for line in lines)
    label.is_label = True
    return label if may_label_diagram(label.text) else None
