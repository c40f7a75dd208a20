"""Sizes and money stay fractions; they are rounded, half up, only to be shown."""

import re
from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

from extraction.messages import InputError
from extraction.messages import gettext as _

# No exponent: a few characters of one would make a number of any size.
_NUMBER = re.compile(r"[+-]?(\d{1,15}(\.\d{0,20}|/[1-9]\d{0,14})?|\.\d{1,20})")
_MOST_PLACES = 20


def parse_number(value: object) -> Fraction:
    """Reads a whole number, a decimal or a fraction such as 1/3, and refuses anything else."""
    text = f"{value:f}" if isinstance(value, Decimal) else str(value).strip()
    if not _NUMBER.fullmatch(text):
        raise InputError(_("“%(value)s” is not a number. Write it like 1234.5.") % {"value": text})
    return Fraction(text)


def exact_sum(values: Iterable[Fraction]) -> Fraction:
    """Adds fractions up. The sum of none is a fraction too."""
    # Adding whole numbers is much quicker, and a count's fractions have few denominators.
    numerators: dict[int, int] = defaultdict(int)
    for value in values:
        numerators[value.denominator] += value.numerator
    total = Fraction(0)
    for denominator, numerator in numerators.items():
        total += Fraction(numerator, denominator)
    return total


def rounded(value: Fraction, places: int = 2) -> Decimal:
    """Rounds to this many decimal places, and a half away from zero."""
    # In whole numbers, since a report rounds thousands and fractions take five times as long.
    digits, remainder = divmod(abs(value.numerator) * 10**places, value.denominator)
    if 2 * remainder >= value.denominator:
        digits += 1
    if value.numerator < 0:
        digits = -digits
    return Decimal(f"{digits}e-{places}")


def shown(value: Fraction, places: int = 2) -> str:
    """Writes a number rounded, with no trailing zeros: 57.33, 4.6 or 67."""
    return f"{rounded(value, places).normalize():f}"


def figure(value: Fraction, places: int = 2) -> str:
    """Writes a number as `shown` does, with its thousands set apart: 1,234.5."""
    return f"{rounded(value, places).normalize():,f}"


def written_exactly(value: Fraction) -> str:
    """Writes a number so that `parse_number` reads it back unchanged: 6.72 or 1/3."""
    decimal = shown(value, _MOST_PLACES)
    return decimal if Fraction(decimal) == value else str(value)


def as_number(value: Fraction, places: int = 2) -> int | float:
    """Rounds a number for JSON. A whole one becomes an int."""
    number = rounded(value, places)
    return int(number) if number == int(number) else float(number)
