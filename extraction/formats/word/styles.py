"""What a paragraph's style and its own settings say about it."""

import re
from typing import Any, NamedTuple

from extraction.formats.word.elements import attribute, is_on, local_name, value, whole_number

_HEADING = re.compile(r"(?:heading|标题) ?(\d)")
_NESTED_LIST = re.compile(r"list (?:bullet|number) (\d)")
_DEEPEST_INHERITANCE = 20


class Style(NamedTuple):
    id: str = ""
    name: str = ""
    level: int = 0
    """A heading's depth, or 0."""
    list_id: str = ""
    list_depth: int | None = None
    indent: int = 0
    """The depth of a style such as "List Bullet 2", whose own list has one level."""
    is_bold: bool = False
    is_joined: bool = False
    """Whether a tracked change deletes the paragraph's end, which joins it to the next one."""


PLAIN = Style()


class StyleSheet:
    def __init__(self, root: Any) -> None:
        elements = [] if root is None else root.iterfind("{*}style")
        self._elements = {attribute(style, "styleId"): style for style in elements}
        self._known: dict[str, Style] = {}

    def of(self, paragraph: Any) -> Style:
        return self._with_settings(PLAIN, next(paragraph.iterchildren("{*}pPr"), None))

    def named(self, id: str, depth: int = 0) -> Style:
        if id not in self._known and id in self._elements and depth < _DEEPEST_INHERITANCE:
            element = self._elements[id]
            self._known[id] = PLAIN  # In case it names itself.
            name = value(element, "{*}name").lower()
            style = self.named(value(element, "{*}basedOn"), depth + 1)._replace(id=id, name=name)
            if heading := _HEADING.fullmatch(name):
                style = style._replace(level=int(heading[1]))
            if listed := _NESTED_LIST.fullmatch(name):
                style = style._replace(indent=int(listed[1]) - 1)
            bold = element.find("{*}rPr/{*}b")
            if bold is not None:
                style = style._replace(is_bold=is_on(bold))
            self._known[id] = self._with_settings(style, element.find("{*}pPr"))
        return self._known.get(id, PLAIN)

    def _with_settings(self, style: Style, settings: Any) -> Style:
        for setting in () if settings is None else settings:
            name = local_name(setting.tag)
            if name == "pStyle" and style is PLAIN:
                style = self.named(attribute(setting, "val"))
            elif name == "outlineLvl":
                level = whole_number(attribute(setting, "val")) + 1
                style = style._replace(level=level % 10)  # The tenth is running text.
            elif name == "numPr":
                style = style._replace(list_id=value(setting, "{*}numId") or style.list_id)
                if depth := value(setting, "{*}ilvl"):
                    style = style._replace(list_depth=whole_number(depth))
            elif name == "rPr" and any(map(_is_deletion, setting)):
                style = style._replace(is_joined=True)
        return style


def _is_deletion(mark: Any) -> bool:
    return local_name(mark.tag) in ("del", "moveFrom")
