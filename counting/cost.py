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
            if not factor.allows(value := getattr(self, factor.key)):
                raise InputError(
                    _("“%(factor)s” cannot be %(value)g.")
                    % {"factor": factor.label, "value": float(value)}
                )

    @classmethod
    def of(cls, values: Mapping[str, object]) -> Self:
        """Reads factors from a form or a command line: texts, Decimals or numbers by key.

        The rest keep their defaults.
        """
        known = [factor.key for factor in FACTORS]
        if unknown := values.keys() - known:
            raise InputError(
                _("There is no cost factor “%(key)s”. Choose from: %(known)s.")
                % {"key": min(unknown), "known": ", ".join(known)}
            )
        return cls(**{key: parse_number(value) for key, value in values.items()})  # type: ignore[arg-type]

    def with_own(self, values: Mapping[str, object]) -> Self:
        """Gives a profile's figures with a project's own in place of some."""
        given = self.of(values)
        own: dict[str, Any] = {}
        for key in values:
            if getattr(given, key) != getattr(self, key):
                own[key] = getattr(given, key)
        return replace(self, own=tuple(sorted({*self.own, *own})), **own)

    @property
    def factors(self) -> tuple[Factor, ...]:
        """Those that bear on the cost."""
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
        ratings = self.distribution + self.performance + self.reliability + self.sites
        return 1 + RATING_STEP * ratings

    @property
    def combined_factor(self) -> Fraction:
        return prod((getattr(self, key) for key in MULTIPLIERS), start=self.non_functional)


@dataclass(frozen=True, slots=True)
class Effort:
    """Effort and its cost. At a price for each point there is only a cost."""

    hours: Fraction | None
    days: Fraction | None
    months: Fraction | None
    cost: Fraction


@dataclass(frozen=True, slots=True)
class Estimate:
    adjusted_size: Fraction
    low: Effort
    likely: Effort
    high: Effort


def nearest_reuse(factor: Fraction) -> Reuse:
    return min(Reuse, key=lambda level: abs(REUSE_FACTORS[level] - factor))


def own_reuse_factor(function: Function) -> Fraction | None:
    """Gives the factor from the function's sheet, unless someone has since chosen another level."""
    factor = function.reuse_factor
    return factor if factor is not None and nearest_reuse(factor) is function.reuse else None


def reuse_factor(function: Function) -> Fraction:
    own = own_reuse_factor(function)
    return REUSE_FACTORS[function.reuse] if own is None else own


def estimate(size: Fraction, parameters: CostParameters) -> Estimate:
    """Works out the low, likely and high cost of a count's priced size."""
    if parameters.point_price:
        price = Effort(None, None, None, size * parameters.point_price + parameters.other_costs)
        return Estimate(size, price, price, price)
    adjusted = size * parameters.stage
    likely = adjusted * parameters.productivity * parameters.combined_factor

    def effort(hours: Fraction) -> Effort:
        months = hours / parameters.hours_per_month
        return Effort(
            hours,
            hours / HOURS_PER_DAY,
            months,
            months * parameters.monthly_rate + parameters.other_costs,
        )

    return Estimate(adjusted, effort(likely * LOW), effort(likely), effort(likely * HIGH))
