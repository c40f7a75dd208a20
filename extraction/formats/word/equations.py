"""Writes Word's equations on one line, such as "rate=(a+b)/2"."""

from typing import Any

from extraction.formats.word.elements import attribute, local_name

_LAYOUTS = {
    "f": "{num}/{den}",
    "sSup": "{e}^{sup}",
    "sSub": "{e}_{sub}",
    "sSubSup": "{e}_{sub}^{sup}",
    "rad": "{deg}√{e}",
    "func": "{fName} {e}",
    "limLow": "{e}_{lim}",
    "limUpp": "{e}^{lim}",
}
_ARGUMENTS = ("num", "den", "e", "sub", "sup", "deg", "fName", "lim")
_SEPARATORS = {"eqArr": "; ", "m": "; ", "mr": ", ", "oMathPara": "; "}


def linear(element: Any) -> str:
    name = local_name(element.tag)
    if name == "t":
        return element.text or ""
    if name in ("del", "moveFrom") or name.endswith("Pr"):
        return ""
    if name in _LAYOUTS:
        arguments = {argument: _operand(element, argument) for argument in _ARGUMENTS}
        return _LAYOUTS[name].format_map(arguments)
    if name == "nary":
        return _big_operator(element)
    parts = filter(None, map(linear, element))
    if name == "d":
        inside = _sign(element, "sepChr", "|").join(parts)
        return _sign(element, "begChr", "(") + inside + _sign(element, "endChr", ")")
    return _SEPARATORS.get(name, "").join(parts)


def _operand(element: Any, name: str) -> str:
    child = element.find(f"{{*}}{name}")
    text = "" if child is None else linear(child)
    is_bracketed = text.startswith("(") and text.find(")") == len(text) - 1
    return text if len(text) < 2 or text.isalnum() or is_bracketed else f"({text})"


def _sign(element: Any, name: str, default: str) -> str:
    setting = element.find(f"{element.tag}Pr/{{*}}{name}")
    return default if setting is None else attribute(setting, "val")


def _big_operator(element: Any) -> str:
    text = _sign(element, "chr", "∫")
    for mark, name in (("_", "sub"), ("^", "sup"), (" ", "e")):
        if operand := _operand(element, name):
            text += mark + operand
    return text
