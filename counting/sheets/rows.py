"""One row of a count sheet as a function, or a message that says which cell is wrong."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import TypeVar

from counting.exact import parse_number
from counting.functions import Change, Function, Reuse
from counting.grids import complexity_of
from counting.sheets.vocabulary import CHANGES, COLUMNS, COMPLEXITIES, KINDS, REUSES, Term, meaning
from extraction.messages import InputError
from extraction.messages import gettext as _
from extraction.text import fold

_BLANKS = ("", "-", "--", "/", "n/a")
_WHOLE_NUMBER = re.compile(r"(\d{1,6})(?:[.,]0{1,2})?")

T = TypeVar("T")


def read_function(cells: Mapping[str, str], modules: list[str], place: str) -> Function:
    def given(role: str) -> str:
        return "" if fold(cells.get(role, "")) in _BLANKS else cells[role]

    def refuse(role: str, expected: str) -> InputError:
        message = _("%(place)s has “%(value)s” under “%(column)s”. Write one of: %(expected)s.")
        column = f"{COLUMNS[role].en} ({COLUMNS[role].zh})"
        return InputError(
            message
            % {"place": place, "value": cells[role][:80], "column": column, "expected": expected}
        )

    def choice(role: str, terms: Mapping[T, Term]) -> T | None:
        if (value := meaning(given(role), terms)) is None and given(role):
            raise refuse(
                role, ", ".join(dict.fromkeys(word for term in terms.values() for word in term[:2]))
            )
        return value

    def number(*roles: str) -> int | None:
        for role in filter(given, roles):
            if not (whole := _WHOLE_NUMBER.fullmatch(fold(cells[role]))):
                raise refuse(role, "0, 1, 2, 3…")
            return int(whole[1])
        return None

    name, kind = " ".join((given("name") or given("description")).split()), choice("kind", KINDS)
    if not kind:
        message = _("%(place)s: “%(name)s” has no type. Write ILF, EIF, EI, EO or EQ.")
        raise InputError(message % {"place": place, "name": name[:80]})
    if not name:
        raise InputError(_("%(place)s has a type but no function name.") % {"place": place})
    path = modules if any(modules) else [given("package")]
    function = Function(
        name,
        kind,
        choice("change", CHANGES) or Change.ADDED,
        choice("reuse", REUSES) or Reuse.LOW,
        dets=number("dets"),
        refs=number("refs", "rets" if kind.is_data else "ftrs"),
        dets_before=number("dets_before"),
        refs_before=number("refs_before"),
        owner=given("owner"),
        modules=tuple(module for module in path if module not in _BLANKS),
        description=given("description"),
        reference=given("reference"),
        remarks=given("remarks"),
        place=place,
        claimed=_claim(given("points")),
    )
    # Often the column is a formula; it matters only where it says something of its own.
    is_worked_out = None not in (function.dets, function.refs) or given("complexity").startswith(
        ("=", "#")
    )
    stated = (
        meaning(given("complexity"), COMPLEXITIES)
        if is_worked_out
        else choice("complexity", COMPLEXITIES)
    )
    return (
        function
        if stated in (None, complexity_of(function))
        else replace(function, complexity=stated)
    )


def _claim(text: str) -> Fraction | None:
    with suppress(InputError):
        return parse_number(fold(text).replace(",", ".")) if text else None
    return None
