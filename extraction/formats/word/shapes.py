"""Finds the text boxes in a drawing, and tells a diagram's labels from the document's text."""

from collections.abc import Iterator
from typing import Any

from extraction.formats.document.blocks import may_label_diagram
from extraction.formats.word.elements import local_name

_GROUPS = {"wgp", "wpc", "group"}


def text_boxes(drawing: Any) -> Iterator[Any]:
    """Finds the outermost boxes, without the copies that Word saves for older programs."""
    for child in drawing:
        name = local_name(child.tag)
        if name == "txbxContent":
            yield child
        elif name != "Fallback":
            yield from text_boxes(child)


def is_label(box: Any, lines: list[str]) -> bool:
    """Says whether the box, which holds these lines, belongs to a diagram."""
    if not all(map(may_label_diagram, lines)):
        return False
    return len(lines) == 1 or any(map(_is_drawn_shape, box.iterancestors()))


def _is_drawn_shape(element: Any) -> bool:
    name = local_name(element.tag)
    if name == "wsp":
        return element.find("{*}cNvSpPr[@txBox]") is None
    if name == "shape":
        return element.get("type", "#_x0000_t202") != "#_x0000_t202"  # The older text box.
    return name in _GROUPS or name in ("oval", "roundrect")
