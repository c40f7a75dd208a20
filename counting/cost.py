"""From size to effort and cost, as Chinese software cost practice does it."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from typing import Self

from counting.exact import parse_number
from counting.factors import FACTORS
from counting.functions import Change, Function, Reuse
from counting.rulesets import RuleSet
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
LOW, HIGH = Fraction("0.8"), Fraction("1.2")
EFFORT_LABELS = {
    "hours": gettext_noop("Person-hours"),
    "days": gettext_noop("Person-days"),
    "months": gettext_noop("Person-months"),
    "cost": gettext_noop("Cost"),
}


@dataclass(frozen=True, slots=True)
class CostParameters:
    """One number for each of the FACTORS."""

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
    id: str = "cn-cost@1"

    def __post_init__(self) -> None:
        for factor in FACTORS:
            if not factor.allows(value := getattr(self, factor.key)):
                raise InputError(
                    _("“%(factor)s” cannot be %(value)g.")
                    % {"factor": factor.label, "value": float(value)}
                )

    @classmethod
    def of(cls, values: Mapping[str, object]) -> Self:
        """From a form or a command line: texts, Decimals or numbers by key.

        The rest keep their defaults.
        """
        known = [factor.key for factor in FACTORS]
        if unknown := values.keys() - known:
            raise InputError(
                _("There is no cost factor “%(key)s”. Choose from: %(known)s.")
                % {"key": min(unknown), "known": ", ".join(known)}
            )
        return cls(**{key: parse_number(value) for key, value in values.items()})  # type: ignore[arg-type]

    @property
    def non_functional(self) -> Fraction:
        return 1 + RATING_STEP * (
            self.distribution + self.performance + self.reliability + self.sites
        )

    @property
    def combined_factor(self) -> Fraction:
        return prod((getattr(self, key) for key in MULTIPLIERS), start=self.non_functional)


@dataclass(frozen=True, slots=True)
class Effort:
    hours: Fraction
    days: Fraction
    months: Fraction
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


def row_size(function: Function, rules: RuleSet) -> Fraction:
    """US: the weight, after reuse and the kind of change."""
    reuse = own_reuse_factor(function)
    if reuse is None:
        reuse = REUSE_FACTORS[function.reuse]
    return rules.weight(function) * reuse * CHANGE_FACTORS[function.change]


def estimate(size: Fraction, parameters: CostParameters) -> Estimate:
    """`size` is the sum of the row sizes."""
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
