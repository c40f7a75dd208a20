"""The factors of the cost model as data, from which a form can be made."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from extraction.messages import gettext, gettext_noop


class FactorOption(NamedTuple):
    value: Fraction
    name: str
    date: str = ""  # of a market figure, which goes stale

    @property
    def label(self) -> str:
        return f"{gettext(self.name)} ({self.date})" if self.date else gettext(self.name)


@dataclass(frozen=True, slots=True)
class Factor:
    """One number of the cost model, with its usual values. `key` is its field in CostParameters.

    Local practice varies, so only a rating must be one of its options.
    """

    key: str
    name: str
    options: tuple[FactorOption, ...] = ()
    is_rating: bool = False
    is_money: bool = False

    @property
    def label(self) -> str:
        return gettext(self.name)

    def option(self, value: Fraction) -> FactorOption | None:
        """Gives the option that has this value, or None for a value of the team's own."""
        return next((option for option in self.options if option.value == value), None)

    def allows(self, value: Fraction) -> bool:
        if self.is_rating:
            return self.option(value) is not None
        return value >= 0 if self.is_money else value > 0


def _options(names: dict[str, str], date: str = "") -> tuple[FactorOption, ...]:
    return tuple(FactorOption(Fraction(value), name, date) for value, name in names.items())


_CSBMK = "CSBMK 2025-10"
_RATINGS = _options(
    {
        "-1": gettext_noop("No stated need"),
        "0": gettext_noop("Usual need"),
        "1": gettext_noop("Special need"),
    }
)
_STAGES = {
    "1.39": gettext_noop("Early estimate or budget"),
    "1.21": gettext_noop("Middle estimate or bid"),
    "1.10": gettext_noop("Late estimate"),
    "1.00": gettext_noop("Delivered"),
}
_APPLICATIONS = {
    "1.0": gettext_noop("Business processing"),
    "1.2": gettext_noop("Scientific"),
    "1.3": gettext_noop("Multimedia"),
    "1.5": gettext_noop("Intelligent information"),
    "1.7": gettext_noop("System software"),
    "1.9": gettext_noop("Communications control"),
    "2.0": gettext_noop("Process control"),
}
_INTEGRITY_LEVELS = {
    "1.0": gettext_noop("None, or level C or D"),
    "1.1": gettext_noop("Level A or B, with special design"),
    "1.3": gettext_noop("Level A, over the whole life cycle"),
}
_LANGUAGES = {
    "1.2": gettext_noop("C or similar"),
    "1.0": gettext_noop("Java, C++, C# or similar"),
    "0.8": gettext_noop("PowerBuilder, ASP or similar"),
}
_TEAMS = {
    "0.8": gettext_noop("Similar work in this industry"),
    "1.0": gettext_noop("Related work"),
    "1.2": gettext_noop("No related work"),
}
_PLATFORMS = {
    "1.0": gettext_noop("Normal development"),
    "0.20": gettext_noop("Low-code"),
    "0.25": gettext_noop("Low-code with 1 extra"),
    "0.30": gettext_noop("Low-code with 2 extras"),
    "0.35": gettext_noop("Low-code with 3 extras"),
    "0.40": gettext_noop("Low-code with 4 extras"),
    "0.45": gettext_noop("Low-code with 5 extras"),
    "0.50": gettext_noop("Low-code with 6 extras"),
}
_PRODUCTIVITIES = {
    "6.72": gettext_noop("Median of all industries"),
    "6.41": gettext_noop("Median of e-government"),
}
_MONTHS = {"174": gettext_noop("21.75 days"), "176": gettext_noop("22 days")}

OTHER_COSTS = Factor("other_costs", gettext_noop("Direct non-labour cost"), is_money=True)
POINT_PRICE = Factor("point_price", gettext_noop("Price per function point"), is_money=True)
EFFORT_FACTORS = (
    Factor("stage", gettext_noop("Stage of the estimate"), _options(_STAGES)),
    Factor(
        "productivity", gettext_noop("Hours per function point"), _options(_PRODUCTIVITIES, _CSBMK)
    ),
    Factor("application", gettext_noop("Application type"), _options(_APPLICATIONS)),
    Factor("distribution", gettext_noop("Distributed processing"), _RATINGS, is_rating=True),
    Factor("performance", gettext_noop("Performance"), _RATINGS, is_rating=True),
    Factor("reliability", gettext_noop("Reliability"), _RATINGS, is_rating=True),
    Factor("sites", gettext_noop("Multiple sites"), _RATINGS, is_rating=True),
    Factor("integrity", gettext_noop("Integrity level"), _options(_INTEGRITY_LEVELS)),
    Factor("language", gettext_noop("Programming language"), _options(_LANGUAGES)),
    Factor("team", gettext_noop("Team's background"), _options(_TEAMS)),
    Factor("platform", gettext_noop("Development platform"), _options(_PLATFORMS)),
    Factor("hours_per_month", gettext_noop("Hours per person-month"), _options(_MONTHS)),
    Factor(
        "monthly_rate",
        gettext_noop("Rate per person-month"),
        _options({"32198": gettext_noop("Beijing, in yuan")}, _CSBMK),
        is_money=True,
    ),
    OTHER_COSTS,
)
POINT_FACTORS = (POINT_PRICE, OTHER_COSTS)
FACTORS = (*EFFORT_FACTORS, POINT_PRICE)
