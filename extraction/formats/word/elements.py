"""Looks into Word's XML, whichever of its namespaces a file uses."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

_WRAPPERS = {
    "sdt",
    "sdtContent",
    "customXml",
    "ins",
    "moveTo",
    "hyperlink",
    "smartTag",
    "fldSimple",
    "dir",
    "bdo",
    "AlternateContent",
    "Choice",
}


@lru_cache(maxsize=1024)
def local_name(tag: str) -> str:
    return tag.rpartition("}")[2]


@lru_cache(maxsize=1024)
def _in_namespace_of(tag: str, name: str) -> str:
    return tag.rpartition("}")[0] + "}" + name


def attribute(element: Any, name: str) -> str:
    return element.get(_in_namespace_of(element.tag, name), "")


def value(parent: Any, path: str) -> str:
    element = parent.find(path)
    return "" if element is None else attribute(element, "val")


def is_on(setting: Any) -> bool:
    return attribute(setting, "val") not in ("0", "false", "off")


def whole_number(text: str, default: int = 0) -> int:
    return int(text) if text.isdecimal() and len(text) < 9 else default


def _shows_prompt(control: Any) -> bool:
    """Says whether a control for words says only "Click here to enter text" or the like."""
    if control.find("{*}sdtPr/{*}showingPlcHdr") is None:
        return False
    return control.find("{*}sdtContent/{*}tc") is None  # A cell must keep its column.


def children(element: Any, *names: str) -> Iterator[Any]:
    """Finds the children with these names, also in content controls, links and insertions."""
    for child in element:
        name = local_name(child.tag)
        if name in names:
            yield child
        elif name in _WRAPPERS and not (name == "sdt" and _shows_prompt(child)):
            yield from children(child, *names)
