"""One row of a count sheet as a function, or a message that says which cell is wrong."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TypeVar

from counting.cost import CHANGE_FACTORS, REUSE_FACTORS, nearest_reuse
from counting.functions import Change, Function, Kind, Reuse
from counting.grids import complexity_of, is_sized
from counting.sheets.terms import (
    CHANGES,
    COMPLEXITIES,
    KINDS,
    REUSES,
    Lookup,
    is_number,
    is_weight,
    kind_of,
    number_in,
)
from counting.sheets.vocabulary import COLUMNS
from extraction.messages import InputError
from extraction.messages import gettext as _
from extraction.text import fold

T = TypeVar("T")

_WHOLE_NUMBERS = "0, 1, 2, 3…"
_MAX_NUMBER = 999_999
_LONGEST_QUOTATION = 80
_COUNT_WITH_NOTE = re.compile(
    r"(\d{1,6})\s*(?:个|项|[(:].*|(?:det|ret|ftr|field|file)s?)", re.DOTALL
)
_BAND = re.compile(r"\d+\s*(?:-|–|~|to)\s*\d+|[<>≤≥]=?\s*\d+|\d+\s*\+")
_NOTE = re.compile(r"\([^()]*\)")
_BETWEEN_NAMES = re.compile(r"[,;、\n]")
_FAILED_NUMBER = re.compile(r"^[#=]|^-?(?:nan|inf)$|(?<![a-z_-])\d")
_NONE = ("none", "无")
_UNKNOWN = ("tbd", "unknown", "待定", "未知")
_ROUNDING = Fraction(1, 10**6)


@dataclass(frozen=True, slots=True)
class FunctionRow:
    """Reads the values of one row. `cells` are the filled ones, by role."""

    cells: Mapping[str, str]
    place: str

    def function(self, name: str, modules: tuple[str, ...]) -> Function:
        kind = self._kind(name)
        if not name:
            message = _("%(place)s has a type but no function name.")
            raise InputError(message % {"place": self.place})
        reuse, reuse_factor = self._reuse()
        function = Function(
            " ".join(name.split()),
            kind,
            self._change(),
            reuse,
            reuse_factor=reuse_factor,
            dets=self._elements("dets"),
            refs=self._refs(kind),
            dets_before=self._elements("dets_before"),
            refs_before=self._elements("refs_before"),
            owner=self.cells.get("owner", ""),
            modules=modules,
            description=self.cells.get("description", ""),
            reference=self.cells.get("reference", ""),
            remarks=self.cells.get("remarks", ""),
            place=self.place,
            claimed=self._claim(kind),
        )
        return self._with_stated_complexity(function)

    def value(self, role: str) -> object:
        """Reads one filled cell, of a row that need not be a whole function."""
        match role:
            case "kind":
                return self._kind("")
            case "change":
                return self._change()
            case "reuse":
                return self._reuse()[0]
            case "complexity":
                return self._choice(role, COMPLEXITIES)
            case "dets" | "refs":
                return self._elements(role)
        return " ".join(self.cells[role].split())

    def quantity(self) -> int:
        """Gives how many like functions the row stands for."""
        return self._whole_number("quantity") if "quantity" in self.cells else 1

    def _refusal(self, role: str, expected: str) -> InputError:
        message = _("%(place)s has “%(value)s” under “%(column)s”. Write one of: %(expected)s.")
        details = {
            "place": self.place,
            "value": self.cells[role][:_LONGEST_QUOTATION],
            "column": f"{COLUMNS[role].en} ({COLUMNS[role].zh})",
            "expected": expected,
        }
        return InputError(message % details)

    def _choice(self, role: str, lookup: Lookup[T]) -> T | None:
        value = lookup.find(self.cells.get(role, ""))
        if value is None and role in self.cells:
            words: list[str] = []
            for term in lookup.terms.values():
                words += [term.en, term.zh]
            raise self._refusal(role, ", ".join(dict.fromkeys(words)))
        return value

    def _kind(self, name: str) -> Kind:
        kind = kind_of(self.cells.get("kind", "")) or self._choice("kind", KINDS)
        if not kind:
            message = _("%(place)s: “%(name)s” has no type. Write ILF, EIF, EI, EO or EQ.")
            raise InputError(message % {"place": self.place, "name": name[:_LONGEST_QUOTATION]})
        return kind

    def _change(self) -> Change:
        """Reads the kind of change, which some sheets give by its factor and not its name."""
        if factor := number_in(self.cells.get("change", "")):
            for change, usual in CHANGE_FACTORS.items():
                if factor == usual:
                    return change
        return self._choice("change", CHANGES) or Change.ADDED

    def _whole_number(self, role: str) -> int:
        number = number_in(self.cells[role])
        if number is None or number.denominator != 1 or number.numerator > _MAX_NUMBER:
            raise self._refusal(role, _WHOLE_NUMBERS)
        return int(number)

    def _refs(self, kind: Kind) -> int | None:
        if "refs" in self.cells:
            return self._elements("refs")
        return self._elements("rets" if kind.is_data else "ftrs")

    def _elements(self, role: str) -> int | None:
        """Reads DETs, RETs or FTRs that are given as a number or listed by name."""
        if role not in self.cells:
            return None
        if is_number(self.cells[role]):
            return self._whole_number(role)
        text = fold(self.cells[role])
        if text in _UNKNOWN:
            return None
        if text in _NONE:
            return 0
        if counted := _COUNT_WITH_NOTE.fullmatch(text):
            return int(counted[1])
        if "complexity" in self.cells and _BAND.fullmatch(text):
            return None
        return self._count_of_names(role, text)

    def _count_of_names(self, role: str, text: str) -> int | None:
        """Counts the names that a cell lists. None leaves the size to the row's complexity."""
        parts = _BETWEEN_NAMES.split(_NOTE.sub("", text))
        names = {part.strip() for part in parts if any(map(str.isalpha, part))}
        if len(names) > 1:
            return len(names)
        if not names or _FAILED_NUMBER.search(text):
            raise self._refusal(role, _WHOLE_NUMBERS)
        # What looks like one name may be "many", or a list with no separators.
        is_dets = role.startswith("dets")
        if "complexity" in self.cells and (is_dets or not text.isalnum()):
            return None
        if is_dets:
            raise self._refusal(role, _WHOLE_NUMBERS)
        return 1

    def _reuse(self) -> tuple[Reuse, Fraction | None]:
        """Gives the level, and the sheet's own factor if it is not the usual one for that level."""
        role = "reuse_factor" if "reuse_factor" in self.cells else "reuse"
        if role not in self.cells:
            return Reuse.LOW, None
        if named := REUSES.find(self.cells[role]):
            return named, None
        text = fold(self.cells[role])
        factor = number_in(text)
        if role == "reuse_factor" and text.endswith("%") and is_number(text[:-1]):
            factor = (number_in(text[:-1]) or 0) / Fraction(100)
        # Under "Reuse", 0 could as well mean that nothing is reused.
        if factor is None or factor > 1 or (factor == 0 and role == "reuse"):
            raise self._refusal(role, "low, 低, medium, 中, high, 高, 0.01–1")
        level = nearest_reuse(factor)
        is_usual = abs(factor - REUSE_FACTORS[level]) < _ROUNDING
        return level, None if is_usual else factor

    def _claim(self, kind: Kind) -> Fraction | None:
        """Gives the points that the row claims for each of its functions."""
        points = number_in(self.cells.get("points", ""))
        if points is None:
            return number_in(self.cells.get("weight", ""))
        quantity = self.quantity()
        if quantity < 2:
            return points
        # The points are those of all its functions, unless they fit only as those of one.
        is_for_one = is_weight(points, kind) and not is_weight(points / quantity, kind)
        return points if is_for_one else points / quantity

    def _with_stated_complexity(self, function: Function) -> Function:
        """Keeps the row's complexity if it differs from the one that the rules would give."""
        text = self.cells.get("complexity", "")
        is_formula_or_error = text.startswith(("=", "#"))
        if is_sized(function) or is_formula_or_error:
            stated = COMPLEXITIES.find(text)
        else:
            stated = self._choice("complexity", COMPLEXITIES)
        if stated is None or stated is complexity_of(function):
            return function
        return replace(function, complexity=stated)
