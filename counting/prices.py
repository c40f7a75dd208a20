"""Price profiles: the one that DEX ships, and how any of them is named and its money written."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from counting.cost import MULTIPLIERS, CostParameters
from counting.exact import rounded, written_exactly
from counting.factors import FACTORS, Factor
from extraction.messages import InputError, gettext_noop
from extraction.messages import gettext as _

BEIJING = CostParameters(
    profile=gettext_noop("Beijing, CSBMK benchmark"), date="2025-10", currency=gettext_noop("CNY")
)
PRESETS = {"beijing": BEIJING}
"""The profiles that come with DEX, by the key that chooses each."""
NEUTRAL_FACTORS = {
    **dict.fromkeys(("stage", *MULTIPLIERS), "1"),
    **{factor.key: "0" for factor in FACTORS if factor.is_rating},
    "hours_per_month": "174",
    "other_costs": "0",
}
"""What a team's own profile takes for the factors that it does not give."""


def own_prices(values: Mapping[str, object]) -> CostParameters:
    """Makes a team's own prices. A factor that is left out is neutral, not the preset's."""
    prices = CostParameters.of({**NEUTRAL_FACTORS, **values})
    prices_effort = "productivity" in values and "monthly_rate" in values
    if not (prices.point_price or prices_effort):
        raise InputError(
            _(
                "Give a price per function point (point_price), or else hours per point"
                " (productivity) and a rate per month (monthly_rate)."
            )
        )
    return prices


def written_factors(cost: CostParameters) -> dict[str, str]:
    """Gives the factors that bear on the cost, as a form shows them and `of` reads them."""
    return {factor.key: written_exactly(getattr(cost, factor.key)) for factor in cost.factors}


def with_preset_name(cost: CostParameters) -> CostParameters:
    """Gives prices that name no profile the Beijing preset's name, if they have its monthly rate.

    With any other rate, nobody has said what the currency is.
    """
    if cost.profile or cost.point_price or cost.monthly_rate != BEIJING.monthly_rate:
        return cost
    preset = replace(BEIJING, currency=cost.currency or BEIJING.currency)
    return preset.with_own({factor.key: getattr(cost, factor.key) for factor in cost.factors})


def profile_name(cost: CostParameters) -> str:
    """Names the profile that the prices came from, with the date of its figures."""
    cost = with_preset_name(cost)
    if not cost.profile:
        return _("The project's own figures")
    name = _(cost.profile) if cost.profile == BEIJING.profile else cost.profile
    return _with_note(name, cost.date)


def currency_name(currency: str) -> str:
    """Translates the preset's currency. Any other stays as the team wrote it."""
    return _(currency) if currency == BEIJING.currency else currency


def amount(value: Fraction) -> str:
    """Writes money without its currency: 1,234.50."""
    return f"{rounded(value):,f}"


def money(value: Fraction, cost: CostParameters) -> str:
    """Writes money with its currency, if that is known: CNY 1,234.50."""
    parts = {"currency": currency_name(with_preset_name(cost).currency), "amount": amount(value)}
    return (_("%(currency)s %(amount)s") % parts).strip()


def with_currency(label: str, cost: CostParameters) -> str:
    """Gives the title of a column of money."""
    return _with_note(label, currency_name(with_preset_name(cost).currency))


def factor_title(factor: Factor, cost: CostParameters) -> str:
    """Gives a factor's label, with the currency if the factor is money."""
    return with_currency(factor.label, cost) if factor.is_money else factor.label


def _with_note(name: str, note: str) -> str:
    if not note:
        return name
    return _("%(name)s (%(note)s)") % {"name": name, "note": note}
