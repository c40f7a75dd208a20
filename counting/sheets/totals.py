"""The totals that a sheet states, to set beside the one that the rules give."""

import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from counting.counts import Count, total
from counting.exact import shown
from counting.sheets import vocabulary
from counting.sheets.lines import LineType, SheetLine
from counting.sheets.lists import FunctionList, ListReader
from counting.sheets.terms import is_number, number_in
from extraction.formats.headers import header_key
from extraction.formats.tables.sheets import SheetRow
from extraction.messages import gettext as _

_LABEL = re.compile(vocabulary.UNADJUSTED)
_LABEL_AND_NUMBER = re.compile(r"(\D{2,60})[:：=]\s*([\d.,]+)\s*(?:FP)?")
_CENT = Fraction(1, 100)


class StatedTotal(NamedTuple):
    value: Fraction
    place: str
    is_after_reuse: bool = False


def totals_below(reader: ListReader, lists: Iterable[FunctionList]) -> list[StatedTotal]:
    """Gives what the total rows of one worksheet come to, before reuse and after."""
    stated = []
    for is_after_reuse in (False, True):
        parts: list[StatedTotal] = []
        has_new_functions = False
        for found in lists:
            for line in found.lines:
                has_new_functions |= line.type is LineType.FUNCTION
                if line.type is not LineType.TOTAL:
                    continue
                if value := _value(found, line, is_after_reuse=is_after_reuse):
                    if not has_new_functions:  # A grand total, which includes those above it.
                        parts = []
                    parts.append(StatedTotal(value, reader.place(line.row.number), is_after_reuse))
                    has_new_functions = False
        if parts:
            stated.append(added_up(parts))
    return stated


def added_up(parts: Sequence[StatedTotal]) -> StatedTotal:
    value = sum((part.value for part in parts), Fraction(0))
    return StatedTotal(
        value, " + ".join(part.place for part in parts[:10]), parts[0].is_after_reuse
    )


def _value(found: FunctionList, line: SheetLine, *, is_after_reuse: bool) -> Fraction | None:
    if is_after_reuse:
        return number_in(line.cells.get("size", ""))
    cells = found.layout.cells(line.row)
    if points := cells.get("points") or cells.get("weight"):
        return number_in(points)
    numbers = [cell for cell in line.row.cells if is_number(cell)]
    if _LABEL.fullmatch(header_key(line.label)) and numbers:
        return sum(filter(None, map(number_in, numbers)), Fraction(0))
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


def differences(stated: Sequence[StatedTotal], count: Count) -> list[str]:
    """Says where no total that the sheet states is the one that its rows give."""
    totals = total(count)
    found = []
    before = [each for each in stated if not each.is_after_reuse]
    if before and not any(_agree(each.value, totals.unadjusted, 1) for each in before):
        message = _(
            "The sheet states a total of %(stated)s (%(place)s), but its functions come to "
            "%(ours)s by %(rules)s."
        )
        found.append(message % _details(before[0], totals.unadjusted, count))
    after = [each for each in stated if each.is_after_reuse]
    ours = totals.after_reuse
    rows = len(count.functions)
    if after and ours is not None and not any(_agree(each.value, ours, rows) for each in after):
        message = _(
            "The sheet states %(stated)s after reuse and change (%(place)s), but its functions "
            "come to %(ours)s by %(rules)s."
        )
        found.append(message % _details(after[0], ours, count))
    return found


def _agree(stated: Fraction, ours: Fraction, roundings: int) -> bool:
    return abs(stated - ours) <= roundings * _CENT / 2


def _details(stated: StatedTotal, ours: Fraction, count: Count) -> dict[str, str]:
    return {
        "stated": shown(stated.value),
        "place": stated.place,
        "ours": shown(ours),
        "rules": count.rules,
    }
