"""From size to cost: through effort, as Chinese practice does it, or at a price for each point."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from math import prod
from typing import Any, Self

from counting.exact import parse_number
from counting.factors import EFFORT_FACTORS, FACTORS, POINT_FACTORS, Factor
from counting.functions import Change, Function, Reuse
from extraction.messages import InputError, gettext_noop
from extraction.messages import gettext as _

REUSE_FACTORS = {Reuse.LOW: Fraction(1), Reuse.MEDIUM: Fraction(2, 3), Reuse.HIGH: Fraction(1, 3)}
CHANGE_FACTORS = {
    Change.ADDED: Fraction(1),
    Change.CHANGED: Fraction("0.8"),
    Change.DELETED: Fraction("0.2"),
    Change.UNCHANGED: Fraction(0),
    Change.CONVERSION: Fraction(1),
}
MULTIPLIERS = ("application", "integrity", "language", "team", "platform")
RATING_STEP = Fraction("0.025")
HOURS_PER_DAY = 8
# The range of an estimate, as multiples of the productivity.
LOW = Fraction("0.8")
HIGH = Fraction("1.2")
EFFORT_LABELS = {
    "hours": gettext_noop("Person-hours"),
    "days": gettext_noop("Person-days"),
    "months": gettext_noop("Person-months"),
    "cost": gettext_noop("Cost"),
}


@dataclass(frozen=True, slots=True)
class CostParameters:
    """One number for each of the FACTORS, and the price profile that they came from.

    The defaults are the Beijing preset's. Stored counts rely on them, so they never change.
    """

    stage: Fraction = Fraction("1.39")
    productivity: Fraction = Fraction("6.72")
    application: Fraction = Fraction(1)
    distribution: Fraction = Fraction(0)
    performance: Fraction = Fraction(0)
    reliability: Fraction = Fraction(0)
    sites: Fraction = Fraction(0)
    integrity: Fraction = Fraction(1)
    language: Fraction = Fraction(1)
    team: Fraction = Fraction(1)
    platform: Fraction = Fraction(1)
    hours_per_month: Fraction = Fraction(174)
    monthly_rate: Fraction = Fraction(32198)
    other_costs: Fraction = Fraction(0)
    point_price: Fraction = Fraction(0)  # if it is set, effort plays no part
    id: str = "cn-cost@1"
    profile: str = ""
    date: str = ""  # of the profile's figures
    currency: str = ""
    own: tuple[str, ...] = ()  # the keys of the factors that a project set otherwise

    def __post_init__(self) -> None:
        for factor in FACTORS:
            value = getattr(self, factor.key)
            if not factor.allows(value):
                message = _("“%(factor)s” cannot be %(value)g.")
                raise InputError(message % {"factor": factor.label, "value": float(value)})

    @classmethod
    def of(cls, values: Mapping[str, object]) -> Self:
        """Reads factors from a form or a command line: texts, Decimals or numbers by key.

        The rest keep their defaults.
        """
        known = [factor.key for factor in FACTORS]
        if unknown := values.keys() - known:
            message = _("There is no cost factor “%(key)s”. Choose from: %(known)s.")
            raise InputError(message % {"key": min(unknown), "known": ", ".join(known)})
        numbers: dict[str, Any] = {key: parse_number(value) for key, value in values.items()}
        return cls(**numbers)

    def with_own(self, values: Mapping[str, object]) -> Self:
        """Gives a profile's figures with a project's own in place of some."""
        given = self.of(values)
        changed: dict[str, Any] = {}
        for key in values:
            if getattr(given, key) != getattr(self, key):
                changed[key] = getattr(given, key)
        own_keys = sorted({*self.own, *changed})
        return replace(self, own=tuple(own_keys), **changed)

    @property
    def factors(self) -> tuple[Factor, ...]:
        """The factors that bear on the cost."""
        return POINT_FACTORS if self.point_price else EFFORT_FACTORS

    @property
    def per_point(self) -> Fraction:
        """What one more point would cost."""
        if self.point_price:
            return self.point_price
        hours = self.stage * self.productivity * self.combined_factor
        return hours / self.hours_per_month * self.monthly_rate

    @property
    def non_functional(self) -> Fraction:
        """The factor that the four ratings of non-functional needs come to."""
        ratings = self.distribution + self.performance + self.reliability + self.sites
        return 1 + RATING_STEP * ratings

    @property
    def combined_factor(self) -> Fraction:
        """The product of the non-functional factor and the MULTIPLIERS."""
        multipliers = [getattr(self, key) for key in MULTIPLIERS]
        return self.non_functional * prod(multipliers)


@dataclass(frozen=True, slots=True)
class Effort:
    """Effort and its cost. At a price for each point there is only a cost."""

    hours: Fraction | None
    days: Fraction | None
    months: Fraction | None
    cost: Fraction


@dataclass(frozen=True, slots=True)
class Estimate:
    adjusted_size: Fraction  # the priced size, times the factor for the stage
    low: Effort
    likely: Effort
    high: Effort


def nearest_reuse(factor: Fraction) -> Reuse:
    return min(Reuse, key=lambda level: abs(REUSE_FACTORS[level] - factor))


def own_reuse_factor(function: Function) -> Fraction | None:
    """Gives the factor from the function's sheet, unless someone has since chosen another level."""
    factor = function.reuse_factor
    if factor is None or nearest_reuse(factor) is not function.reuse:
        return None
    return factor


def reuse_factor(function: Function) -> Fraction:
    """Gives the function's own factor for reuse, or else the usual one for its level."""
    factor = own_reuse_factor(function)
    return REUSE_FACTORS[function.reuse] if factor is None else factor


def estimate(size: Fraction, parameters: CostParameters) -> Estimate:
    """Works out the low, likely and high cost of a count's priced size."""
    if parameters.point_price:
        cost = size * parameters.point_price + parameters.other_costs
        price = Effort(hours=None, days=None, months=None, cost=cost)
        return Estimate(size, low=price, likely=price, high=price)
    adjusted_size = size * parameters.stage
    hours = adjusted_size * parameters.productivity * parameters.combined_factor
    return Estimate(
        adjusted_size,
        low=_effort(hours * LOW, parameters),
        likely=_effort(hours, parameters),
        high=_effort(hours * HIGH, parameters),
    )


def _effort(hours: Fraction, parameters: CostParameters) -> Effort:
    months = hours / parameters.hours_per_month
    cost = months * parameters.monthly_rate + parameters.other_costs
    return Effort(hours=hours, days=hours / HOURS_PER_DAY, months=months, cost=cost)
