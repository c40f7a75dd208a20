"""What Word keeps apart from the text: which paragraphs are headings, and the numbers that it gives them."""

import re
from typing import Any, NamedTuple

ListLevel = tuple[str, int]


class Style(NamedTuple):
    name: str = ""
    level: int = 0
    list: ListLevel = ("", 0)


def attribute(element: Any, name: str) -> str:
    return element.get(element.tag.rpartition("}")[0] + "}" + name, "")


def value(parent: Any, path: str) -> str:
    element = parent.find(path)
    return "" if element is None else attribute(element, "val")


def is_on(setting: Any) -> bool:
    return attribute(setting, "val") not in ("0", "false", "off")


def _number(text: str, default: int = 0) -> int:
    return int(text) if text.isdecimal() and len(text) < 9 else default


def _with_settings(style: Style, settings: Any) -> Style:
    if settings is None:
        return style
    if outline := value(settings, "{*}outlineLvl"):
        style = style._replace(level=(_number(outline) + 1) % 10)  # Level 9 is running text.
    if (numbering := settings.find("{*}numPr")) is not None:
        style = style._replace(
            list=(
                value(numbering, "{*}numId") or style.list[0],
                _number(value(numbering, "{*}ilvl")),
            )
        )
    return style


class Styles:
    def __init__(self, root: Any) -> None:
        elements = [] if root is None else root.iterfind("{*}style")
        self._elements = {attribute(style, "styleId"): style for style in elements}
        self._known: dict[str, Style] = {}

    def of(self, paragraph: Any) -> Style:
        settings = paragraph.find("{*}pPr")
        return (
            Style()
            if settings is None
            else _with_settings(self._named(value(settings, "{*}pStyle")), settings)
        )

    def _named(self, id: str, depth: int = 0) -> Style:
        if id not in self._known and id in self._elements and depth < 20:
            element = self._elements[id]
            name = value(element, "{*}name").lower()
            style = self._named(value(element, "{*}basedOn"), depth + 1)._replace(name=name)
            if heading := re.fullmatch(r"(?:heading|标题) ?(\d)", name):
                style = style._replace(level=int(heading[1]))
            self._known[id] = _with_settings(style, element.find("{*}pPr"))
        return self._known.get(id, Style())


class Numbering:
    """Counts through the automatic lists, because ids such as REQ-7 are often made by them."""

    def __init__(self, root: Any) -> None:
        lists = [] if root is None else root.findall("{*}num")
        definitions = [] if root is None else root.findall("{*}abstractNum")
        self._definition = {
            attribute(item, "numId"): value(item, "{*}abstractNumId") for item in lists
        }
        self._restarts = {
            attribute(item, "numId")
            for item in lists
            if item.find(".//{*}startOverride") is not None
        }
        self._levels = {
            attribute(definition, "abstractNumId"): [
                (
                    value(level, "{*}numFmt"),
                    value(level, "{*}lvlText")[:60],
                    _number(value(level, "{*}start"), 1),
                )
                for level in definition.findall("{*}lvl")
            ]
            for definition in definitions
        }
        self._counts: dict[str, list[int]] = {}

    def next_label(self, position: ListLevel) -> str | None:
        """The paragraph's number, "" for a bullet, or None outside a list."""
        list_id, depth = position
        definition = self._definition.get(list_id, "")
        levels = self._levels.get(definition, [])
        if depth >= len(levels):
            return None
        counts = self._counts.setdefault(
            list_id if list_id in self._restarts else definition, [0] * len(levels)
        )
        counts[depth:] = [counts[depth] + 1] + [0] * (len(levels) - depth - 1)
        if levels[depth][0] in ("bullet", "none"):
            return ""

        def shown(match: re.Match[str]) -> str:
            level = min(int(match[1]) - 1, depth)
            style, _text, start = levels[level]
            return _spelled(start + max(counts[level], 1) - 1, style)

        return re.sub(r"%([1-9])", shown, levels[depth][1]).strip()


def _spelled(number: int, style: str) -> str:
    if style.endswith("Letter") and 0 < number <= 26:
        return chr(number + (96 if style.startswith("lower") else 64))
    if style.startswith(("chinese", "japanese", "ideograph")) and 0 < number <= 10:
        return "一二三四五六七八九十"[number - 1]
    return f"{number:02}" if style == "decimalZero" else str(number)
