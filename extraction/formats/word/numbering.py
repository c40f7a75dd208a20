"""Counts through Word's automatic lists, because ids such as REQ-7 are often made by them."""

import re
from typing import Any, NamedTuple

from extraction.formats.word.elements import attribute, is_on, value, whole_number
from extraction.formats.word.styles import Style, StyleSheet

BULLET = ""
_DEPTHS = 9
_ROMAN = {
    "cd": 400,
    "c": 100,
    "xc": 90,
    "l": 50,
    "xl": 40,
    "x": 10,
    "ix": 9,
    "v": 5,
    "iv": 4,
    "i": 1,
}
_CHINESE_DIGITS = ("", *"一二三四五六七八九")
_SERIES = {
    "decimalEnclosedCircle": "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳",
    "decimalEnclosedCircleChinese": "①②③④⑤⑥⑦⑧⑨⑩",
    "ideographTraditional": "甲乙丙丁戊己庚辛壬癸",
    "chineseLegalSimplified": "壹贰叁肆伍陆柒捌玖拾",
}


class _Level(NamedTuple):
    format: str
    """The name of a format, or the first number of a padded one, such as "001"."""
    text: str
    start: int
    style_id: str
    restarts_below: int
    """It starts again after an item that is less deep than this."""
    is_decimal: bool
    """Whether it shows the numbers of the levels above it in digits too."""


class _List(NamedTuple):
    definition: str
    """Lists with one definition share their counters."""
    levels: dict[int, _Level]
    restarts: dict[int, int]
    """The number that a level takes when this list first uses it."""


class Numbering:
    def __init__(self, root: Any, styles: StyleSheet) -> None:
        self._styles = styles
        self._list_elements = _by_id(root, "num", "numId")
        self._definitions = _by_id(root, "abstractNum", "abstractNumId")
        self._lists: dict[str, _List] = {}
        self._counters: dict[str, dict[int, int]] = {}

    def next_label(self, style: Style) -> str | None:
        """Gives the paragraph's number as Word shows it, `BULLET`, or None outside a list."""
        if style.list_id not in self._list_elements:
            return None
        if style.list_id not in self._lists:
            self._lists[style.list_id] = self._read_list(style.list_id)
        numbered_list = self._lists[style.list_id]
        depth = _depth(style, numbered_list)
        if depth not in numbered_list.levels:
            return None
        counters = self._counters.setdefault(numbered_list.definition, {})
        _count(counters, numbered_list, depth)
        if numbered_list.levels[depth].format == "bullet":
            return BULLET
        return _label(counters, numbered_list, depth) or None

    def _read_list(self, list_id: str) -> _List:
        element = self._list_elements[list_id]
        definition = self._definition_of(element)
        levels = _levels(self._definitions.get(definition))
        restarts = {}
        for override in element.iterfind("{*}lvlOverride"):
            levels.update(_levels(override))
            depth = whole_number(attribute(override, "ilvl"))
            start = value(override, "{*}startOverride")
            if start and depth in levels:
                restarts[depth] = whole_number(start)
                levels[depth] = levels[depth]._replace(start=restarts[depth])
        return _List(definition, levels, restarts)

    def _definition_of(self, list_element: Any) -> str:
        """Finds the definition with the list's levels, which may be that of a list style."""
        definition = value(list_element, "{*}abstractNumId")
        if definition in self._definitions:
            link = value(self._definitions[definition], "{*}numStyleLink")
            linked = self._list_elements.get(self._styles.named(link).list_id)
            if linked is not None:
                return value(linked, "{*}abstractNumId")
        return definition


def _by_id(root: Any, name: str, key: str) -> dict[str, Any]:
    elements = [] if root is None else root.iterfind(f"{{*}}{name}")
    return {attribute(element, key): element for element in elements}


def _levels(parent: Any) -> dict[int, _Level]:
    levels = {}
    for element in () if parent is None else parent.iterfind("{*}lvl"):
        depth = min(whole_number(attribute(element, "ilvl")), _DEPTHS)
        legal = element.find("{*}isLgl")
        levels[depth] = _Level(
            format=_format(element),
            text=value(element, "{*}lvlText")[:60],
            start=whole_number(value(element, "{*}start"), 1),
            style_id=value(element, "{*}pStyle"),
            restarts_below=whole_number(value(element, "{*}lvlRestart"), depth),
            is_decimal=legal is not None and is_on(legal),
        )
    return levels


def _format(level: Any) -> str:
    element = level.find(".//{*}numFmt")
    if element is None:
        return "decimal"
    return attribute(element, "format").partition(",")[0][:9] or attribute(element, "val")


def _depth(style: Style, numbered_list: _List) -> int:
    if style.list_depth is not None:
        return style.list_depth
    for depth, level in numbered_list.levels.items():
        if style.id and level.style_id == style.id:
            return depth
    return 0


def _count(counters: dict[int, int], numbered_list: _List, depth: int) -> None:
    if depth in numbered_list.restarts:
        counters[depth] = numbered_list.restarts.pop(depth)
    else:
        counters[depth] = counters.get(depth, numbered_list.levels[depth].start - 1) + 1
    for other, level in numbered_list.levels.items():
        if other < depth:  # A level that was skipped counts as begun.
            counters.setdefault(other, level.start)
        elif other > depth and depth < level.restarts_below:
            counters.pop(other, None)


def _label(counters: dict[int, int], numbered_list: _List, depth: int) -> str:
    def shown(match: re.Match[str]) -> str:
        other = int(match[1]) - 1
        if other > depth or other not in numbered_list.levels:
            return ""
        format = numbered_list.levels[other].format
        if numbered_list.levels[depth].is_decimal and format != "decimalZero":
            format = "decimal"
        return _spelled(counters[other], format)

    return re.sub(r"%([1-9])", shown, numbered_list.levels[depth].text).strip()


def _spelled(number: int, format: str) -> str:
    if format in ("none", "bullet"):
        return ""
    if format.isdecimal():
        return str(number).zfill(len(format))
    if format == "decimalZero":
        return f"{number:02}"
    if format in _SERIES and 0 < number <= len(_SERIES[format]):
        return _SERIES[format][number - 1]
    if format.startswith(("chinese", "japanese", "taiwanese", "ideograph")) and 0 < number < 100:
        return _chinese(number)
    if format.endswith(("Letter", "Roman")) and 0 < number < 500:
        letters = _roman(number) if format.endswith("Roman") else _lettered(number)
        return letters if format.startswith("lower") else letters.upper()
    return str(number)


def _chinese(number: int) -> str:
    tens, ones = divmod(number, 10)
    if tens == 0:
        return _CHINESE_DIGITS[ones]
    return (_CHINESE_DIGITS[tens] if tens > 1 else "") + "十" + _CHINESE_DIGITS[ones]


def _lettered(number: int) -> str:
    """Gives a number in letters. After z come aa and bb."""
    rounds, place = divmod(number - 1, 26)
    return chr(ord("a") + place) * (rounds + 1)


def _roman(number: int) -> str:
    letters = ""
    for symbol, worth in _ROMAN.items():
        times, number = divmod(number, worth)
        letters += symbol * times
    return letters
