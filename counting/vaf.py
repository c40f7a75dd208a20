"""IFPUG's optional value adjustment factor."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from extraction.messages import InputError, gettext_noop
from extraction.messages import gettext as _

CHARACTERISTICS = (
    gettext_noop("Data communications"),
    gettext_noop("Distributed processing"),
    gettext_noop("Performance"),
    gettext_noop("Heavily used configuration"),
    gettext_noop("Transaction rate"),
    gettext_noop("Online data entry"),
    gettext_noop("End-user efficiency"),
    gettext_noop("Online update"),
    gettext_noop("Complex processing"),
    gettext_noop("Reusability"),
    gettext_noop("Installation ease"),
    gettext_noop("Operational ease"),
    gettext_noop("Multiple sites"),
    gettext_noop("Ease of change"),
)
RATINGS = range(6)
LEAST = Fraction("0.65")
STEP = Fraction("0.01")


@dataclass(frozen=True, slots=True)
class Vaf:
    """One rating for each of the CHARACTERISTICS."""

    ratings: tuple[int, ...]
    id: str = "ifpug-vaf@1"

    def __post_init__(self) -> None:
        is_complete = len(self.ratings) == len(CHARACTERISTICS)
        if not is_complete or any(rating not in RATINGS for rating in self.ratings):
            raise InputError(
                _("The value adjustment factor needs 14 ratings, each a whole number from 0 to 5.")
            )

    @classmethod
    def of(cls, text: str) -> Self:
        """Reads ratings such as "3,3,0,5,…"."""
        by_word = {str(rating): rating for rating in RATINGS}
        words = text.replace(",", " ").split()
        # Any other word becomes a rating that is refused.
        return cls(tuple(by_word.get(word, -1) for word in words))

    @property
    def value(self) -> Fraction:
        return LEAST + STEP * sum(self.ratings)
