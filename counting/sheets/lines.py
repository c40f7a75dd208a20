"""Sorts the rows of a block into functions, headings, totals and what is none of these."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from itertools import pairwise

from counting.functions import Kind
from counting.rulesets import ifpug
from counting.sheets import vocabulary
from counting.sheets.layout import SheetLayout
from counting.sheets.marks import Cells, marked_cells
from counting.sheets.terms import (
    COMPLEXITIES,
    SUMS,
    heading_kind,
    is_blank,
    is_number,
    is_weight,
    kind_of,
    kinds_named_in,
    number_in,
)
from extraction.formats.tables.sheets import SheetRow
from extraction.text import fold

_HINT = re.compile(vocabulary.HINT, re.DOTALL)
_EXAMPLE = re.compile(vocabulary.EXAMPLE)
_LONGEST_TYPO = 20  # in bytes; anything longer in the column of types is a hint
_SIZING = (*vocabulary.ELEMENTS, "complexity", "tick")


class LineType(Enum):
    FUNCTION = auto()
    HEADING = auto()
    TOTAL = auto()
    SUBTOTAL = auto()
    EXAMPLE = auto()
    OTHER = auto()


_NAMED = (LineType.FUNCTION, LineType.HEADING)


@dataclass(slots=True)
class SheetLine:
    """A row of a block, with what it was taken for."""

    row: SheetRow
    variants: list[Cells]
    """Its cells by role, once for each function or set of like functions that it holds."""
    type: LineType = LineType.OTHER
    continues_type: bool = False
    """Whether it was given the type of the named function above it."""
    continues_name: bool = False
    """Whether it was given the name of the row above it."""
    holds_weights: bool = False
    """Whether what looked like a number of functions was their weight."""

    @property
    def cells(self) -> Cells:
        return self.variants[0]

    @property
    def texts(self) -> list[str]:
        return [cell for cell in self.row.cells if not is_blank(cell) and not is_number(cell)]

    @property
    def label(self) -> str:
        """Its first cell of text."""
        return next(iter(self.texts), "")

    @property
    def kind(self) -> Kind | None:
        return kind_of(self.cells.get("kind", ""))

    @property
    def name(self) -> str:
        return self.cells.get("name", "")

    @property
    def is_sized(self) -> bool:
        """Says whether it has what only a function has. A heading may carry its group's points."""
        if any(self.cells.get(role, "0") != "0" for role in (*_SIZING, "quantity")):
            return True
        points = number_in(self.cells.get("points") or self.cells.get("weight", ""))
        return any(is_weight(points, kind) for kind in Kind)


def classified_lines(rows: list[SheetRow], layout: SheetLayout) -> list[SheetLine]:
    """Classifies each row by itself, then corrects that by the rows around it."""
    lines = [SheetLine(row, marked_cells(layout, row)) for row in rows]
    has_ticked_types = any("kind" in column.marks for column in layout.marked)
    has_types = "kind" in layout.by_role or has_ticked_types
    # Where nothing but a name is known of any function, a name alone is no heading.
    is_bare = not has_types and not any(line.is_sized for line in lines)
    for line in lines:
        line.type = _classify(line, layout, is_bare=is_bare)
    _set_hints_aside(lines, layout)
    _join_listed_elements(lines)
    _find_type_headings(lines)
    _continue_types(lines, layout)
    _set_footer_aside(lines)
    if layout.is_left_of("name", "kind"):
        _continue_names(lines)
    _tell_weights_from_quantities(lines, layout)
    return lines


def _classify(line: SheetLine, layout: SheetLayout, *, is_bare: bool) -> LineType:
    if "kind" in layout.by_role and line.kind and line.name:
        return LineType.SUBTOTAL if _is_sum_of_type(line) else LineType.FUNCTION
    if fold(line.cells.get("kind", "")) in vocabulary.NOT_COUNTED:
        return LineType.OTHER
    if sum_type := _type_of_sum(line):
        return sum_type
    if line.kind:
        return LineType.FUNCTION
    is_lone = len(line.texts) == 1
    if is_lone and heading_kind(line.label) and (not line.is_sized or kind_of(line.label)):
        return LineType.HEADING
    if "kind" in line.cells and (line.name or line.is_sized):
        return LineType.FUNCTION
    if line.name and (line.is_sized or is_bare):
        return LineType.FUNCTION
    if line.name or (is_lone and not line.is_sized):
        return LineType.HEADING
    if line.is_sized and "name" not in layout.by_role and line.texts:
        return LineType.FUNCTION
    return LineType.OTHER


def _is_sum_of_type(line: SheetLine) -> bool:
    """Says whether a typed row is a sum. A function called "Total" has a function's size."""
    name = line.name.casefold()
    if name == "total":
        return not line.is_sized and bool(number_in(line.cells.get("points", "")))
    return name in ("subtotal", "小计", "合计")


def _type_of_sum(line: SheetLine) -> LineType | None:
    """Says whether a row is a total, a subtotal or another figure. For any other it gives None."""
    if "tick" in line.cells and not is_number(line.cells["tick"]):
        return None
    for label in line.texts[:2]:
        match SUMS.find(label):
            case "total":
                is_of_one_type = bool(kinds_named_in(" ".join(line.texts)))
                return LineType.SUBTOTAL if is_of_one_type else LineType.TOTAL
            case "subtotal" if "complexity" not in line.cells or len(line.texts) == 1:
                return LineType.SUBTOTAL
            case "figure" if not line.kind and "dets" not in line.cells:
                return LineType.OTHER
    if len(line.texts) == 1 and "total" in line.label.casefold() and not line.kind:
        return None if "dets" in line.cells else LineType.SUBTOTAL
    return None


def _set_hints_aside(lines: list[SheetLine], layout: SheetLayout) -> None:
    """Leaves out the hints, weights and examples above a template's first function."""
    for line in lines:
        if line.type not in _NAMED:
            continue
        is_example = any(_EXAMPLE.search(fold(text)) for text in (line.label, line.name))
        if is_example:
            line.type = LineType.EXAMPLE
        elif _is_hint(line, layout):
            line.type = LineType.OTHER
        elif line.type is LineType.FUNCTION:
            return


def _is_hint(line: SheetLine, layout: SheetLayout) -> bool:
    """Says whether a row tells how to fill a template in."""
    if "kind" in layout.by_role and line.kind:
        return False
    if layout.marked and "name" in layout.by_role and not line.name:
        return line.type is LineType.FUNCTION
    if len(kinds_named_in(line.cells.get("kind", ""))) > 1:
        return True
    filled = list(filter(None, line.row.cells))
    column_numbers = [str(number) for number in range(1, len(filled) + 1)]
    if len(filled) > 2 and filled == column_numbers:
        return True
    if any(map(is_number, filled)) or "tick" in line.cells:
        return False
    return _reads_like_instructions(line)


def _reads_like_instructions(line: SheetLine) -> bool:
    hints = [text for text in line.texts if _HINT.search(fold(text))]
    if len(hints) >= min(2, len(line.texts)):
        return True
    kind = fold(line.cells.get("kind", ""))
    is_wordy = len(kind.encode()) > _LONGEST_TYPO and len(line.texts) > 1
    has_words_for_points = bool(kind) and line.cells.get("points", "")[:1].isalpha()
    return is_wordy or has_words_for_points or bool(_HINT.search(kind))


def _join_listed_elements(lines: list[SheetLine]) -> None:
    """Joins to each function the names of its DETs that run on in the rows below it."""
    listed: dict[tuple[int, str], list[str]] = {}
    owner = None
    for index, line in enumerate(lines):
        if line.type is LineType.FUNCTION and (line.name or line.kind):
            owner = index
        elif owner is not None and line.cells and line.cells.keys() <= set(vocabulary.ELEMENTS):
            line.type = LineType.OTHER
            for role, cell in line.cells.items():
                listed.setdefault((owner, role), []).append(cell)
        else:
            owner = None
    for (index, role), names in listed.items():
        cells = lines[index].cells
        if role in cells and not is_number(cells[role]):
            cells[role] = "\n".join([cells[role], *names])


def _find_type_headings(lines: list[SheetLine]) -> None:
    """Takes a row that holds only a type for a heading, if a name with no type follows it."""
    for line, following in pairwise(lines):
        if "kind" in following.cells or not following.name:
            continue
        if line.kind and len(line.texts) == 1 and "dets" not in line.cells:
            line.type = LineType.HEADING


def _continue_types(lines: list[SheetLine], layout: SheetLayout) -> None:
    """Fills in a type that is given once for a group, in a row of its own or a merged cell."""
    has_names = "name" in layout.by_role
    if not layout.is_left_of("kind", "name" if has_names else "complexity"):
        return
    named = [line for line in lines if line.type in _NAMED]
    if any(one.kind and one.kind is other.kind for one, other in pairwise(named)):
        return  # Each row has its own, so a blank was forgotten.
    has_sizes = any(line.is_sized for line in named)
    kind_above = None
    for line in named:
        if "kind" in line.cells:
            kind_above = line.kind
            continue
        lacks_name = has_names and not line.name
        if kind_above and not lacks_name and (line.is_sized or not has_sizes):
            line.cells["kind"] = kind_above.value
            line.continues_type = has_names
            line.type = LineType.FUNCTION


def _continue_names(lines: list[SheetLine]) -> None:
    """Fills in the name of a feature that is merged beside the rows of its functions."""
    for above, line in pairwise(lines):
        has_words = "name" in line.cells or "description" in line.cells
        is_nameless = line.type is LineType.FUNCTION and not has_words
        if is_nameless and line.is_sized and above.name and above.type in _NAMED:
            line.cells["name"] = above.name
            line.continues_name = True


def _set_footer_aside(lines: list[SheetLine]) -> None:
    """Leaves out the signatures, notes and sums below the last total, but not a function."""
    totals = [index for index, line in enumerate(lines) if line.type is LineType.TOTAL]
    functions = [index for index, line in enumerate(lines) if line.type is LineType.FUNCTION]
    if not totals or not functions or totals[-1] < functions[0]:
        return
    for line in lines[totals[-1] + 1 :]:
        if line.type is LineType.FUNCTION and not _is_like(line, lines[functions[0]]):
            line.type = LineType.OTHER


def _is_like(line: SheetLine, function: SheetLine) -> bool:
    """Says whether a line is filled in as a function of the list is."""
    if function.name and (not line.name or is_number(line.name) or kind_of(line.name)):
        return False
    if line.kind or not line.cells.keys().isdisjoint(_SIZING):
        return True
    return line.is_sized and ("kind" in line.cells or not function.kind)


def _tell_weights_from_quantities(lines: list[SheetLine], layout: SheetLayout) -> None:
    """Takes quantities for points if all are weights, which some sheets put under "ILF"."""
    functions = [line for line in lines if line.type is LineType.FUNCTION]
    typed = [line for line in functions if line.kind]
    if len({line.kind for line in typed}) > 1 and all(map(_may_hold_weights, typed)):
        functions = typed
    elif "quantity" in layout.by_role or not _have_weights_of_one_type(functions):
        return
    for line in functions:
        line.holds_weights = True
        for cells in line.variants:
            cells["points"] = cells.pop("quantity")


def _have_weights_of_one_type(lines: list[SheetLine]) -> bool:
    return any(_all_have_weight_of(kind, lines) for kind in Kind)


def _all_have_weight_of(kind: Kind, lines: list[SheetLine]) -> bool:
    return all(_has_weight_of(kind, line) for line in lines)


def _has_weight_of(kind: Kind, line: SheetLine) -> bool:
    """Says whether a named row has, under its complexity, what that type then weighs."""
    complexity = COMPLEXITIES.find(line.cells.get("complexity", ""))
    if not complexity or not line.name or len(line.variants) > 1 or line.kind not in (kind, None):
        return False
    quantity = number_in(line.cells.get("quantity", ""))
    if _has_other_points(line.cells, quantity):
        return False
    return quantity == ifpug.DETAILED.weights[kind][complexity]


def _may_hold_weights(line: SheetLine) -> bool:
    """Says whether each of a row's quantities is a weight of its type."""
    for cells in line.variants:
        kind = kind_of(cells["kind"])
        quantity = number_in(cells.get("quantity", ""))
        if not kind or not is_weight(quantity, kind) or _has_other_points(cells, quantity):
            return False
    return True


def _has_other_points(cells: Cells, quantity: Fraction | None) -> bool:
    """Says whether a row gives its points apart from its quantity."""
    return "weight" in cells or number_in(cells.get("points", "")) not in (None, quantity)
