"""The totals that a sheet states, to set beside the one that the rules give."""

import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from counting.counts import Count, total
from counting.exact import exact_sum, shown
from counting.sheets import vocabulary
from counting.sheets.lines import LineType, SheetLine
from counting.sheets.lists import FunctionList, ListReader
from counting.sheets.terms import is_number, number_in
from extraction.formats.headers import header_key
from extraction.formats.tables.sheets import SheetRow
from extraction.messages import gettext as _

_LABEL = re.compile(vocabulary.UNADJUSTED)
_LABEL_AND_NUMBER = re.compile(r"(\D{2,60})[:：=]\s*([\d.,]+)\s*(?:FP)?")
_ROUNDING_ERROR = Fraction(1, 200)  # the most that rounding to two places changes a figure
_MOST_PLACES_NAMED = 10


class StatedTotal(NamedTuple):
    value: Fraction
    place: str
    is_after_reuse: bool = False


def totals_below(reader: ListReader, lists: Sequence[FunctionList]) -> list[StatedTotal]:
    """Gives what the total rows of one worksheet come to, before reuse and after."""
    stated = []
    for is_after_reuse in (False, True):
        if parts := _total_rows(reader, lists, is_after_reuse=is_after_reuse):
            stated.append(added_up(parts))
    return stated


def _total_rows(
    reader: ListReader, lists: Iterable[FunctionList], *, is_after_reuse: bool
) -> list[StatedTotal]:
    """Gives the total rows that together cover a worksheet's functions once."""
    parts: list[StatedTotal] = []
    has_new_functions = False
    for listing in lists:
        for line in listing.lines:
            if line.type is LineType.FUNCTION:
                has_new_functions = True
            if line.type is not LineType.TOTAL:
                continue
            value = _value(listing, line, is_after_reuse=is_after_reuse)
            if not value:
                continue
            if not has_new_functions:  # A grand total, which includes those above it.
                parts = []
            parts.append(StatedTotal(value, reader.place(line.row.number), is_after_reuse))
            has_new_functions = False
    return parts


def added_up(parts: Sequence[StatedTotal]) -> StatedTotal:
    value = exact_sum(part.value for part in parts)
    places = " + ".join(part.place for part in parts[:_MOST_PLACES_NAMED])
    return StatedTotal(value, places, parts[0].is_after_reuse)


def _value(listing: FunctionList, line: SheetLine, *, is_after_reuse: bool) -> Fraction | None:
    if is_after_reuse:
        return number_in(line.cells.get("size", ""))
    cells = listing.layout.cells(line.row)
    if points := cells.get("points") or cells.get("weight"):
        return number_in(points)
    numbers = [cell for cell in line.row.cells if is_number(cell)]
    if _LABEL.fullmatch(header_key(line.label)) and numbers:
        return exact_sum(filter(None, map(number_in, numbers)))
    return None


def labelled_totals(reader: ListReader, rows: Iterable[SheetRow]) -> Iterator[StatedTotal]:
    """Finds a size beside its label, as above a list or on a cover."""
    for row in rows:
        cells = list(filter(None, row.cells))
        pairs = list(pairwise(cells))
        matches = filter(None, map(_LABEL_AND_NUMBER.fullmatch, cells))
        pairs += [(match[1], match[2]) for match in matches]
        for label, text in pairs:
            value = number_in(text)
            if value and _LABEL.fullmatch(header_key(label)):
                yield StatedTotal(value, reader.place(row.number))


def warnings_about_totals(stated: Sequence[StatedTotal], count: Count) -> list[str]:
    """Warns if none of the totals that a sheet states is the one that its functions come to."""
    ours = total(count)
    warnings = []
    before_reuse = [figure for figure in stated if not figure.is_after_reuse]
    if _all_differ(before_reuse, ours.unadjusted, roundings=1):
        message = _(
            "The sheet states a total of %(stated)s (%(place)s), but its functions come to "
            "%(ours)s by %(rules)s."
        )
        warnings.append(message % _details(before_reuse[0], ours.unadjusted, count))
    if ours.after_reuse is None:
        return warnings
    after_reuse = [figure for figure in stated if figure.is_after_reuse]
    # The sheet may have rounded the size of each function.
    if _all_differ(after_reuse, ours.after_reuse, roundings=len(count.functions)):
        message = _(
            "The sheet states %(stated)s after reuse and change (%(place)s), but its functions "
            "come to %(ours)s by %(rules)s."
        )
        warnings.append(message % _details(after_reuse[0], ours.after_reuse, count))
    return warnings


def _all_differ(stated: Sequence[StatedTotal], ours: Fraction, *, roundings: int) -> bool:
    """Says whether there are stated totals, and rounding explains none of their differences."""
    tolerance = roundings * _ROUNDING_ERROR
    return bool(stated) and all(abs(figure.value - ours) > tolerance for figure in stated)


def _details(stated: StatedTotal, ours: Fraction, count: Count) -> dict[str, str]:
    return {
        "stated": shown(stated.value),
        "place": stated.place,
        "ours": shown(ours),
        "rules": count.rules,
    }
