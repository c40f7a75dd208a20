"""Price profiles: the one that DEX ships, and how any of them is named and its money written."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from counting.cost import MULTIPLIERS, CostParameters
from counting.exact import rounded, written_exactly
from counting.factors import FACTORS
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
    """Makes prices that owe nothing to the Beijing preset."""
    prices = CostParameters.of({**NEUTRAL_FACTORS, **values})
    if not prices.point_price and not values.keys() >= {"productivity", "monthly_rate"}:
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


def labelled(cost: CostParameters) -> CostParameters:
    """Names figures that came with no profile, if they rest on the Beijing preset's rate.

    With any other rate, nobody has said what the currency is.
    """
    if cost.profile or cost.point_price or cost.monthly_rate != BEIJING.monthly_rate:
        return cost
    preset = replace(BEIJING, currency=cost.currency or BEIJING.currency)
    return preset.with_own({factor.key: getattr(cost, factor.key) for factor in cost.factors})


def profile_name(cost: CostParameters) -> str:
    cost = labelled(cost)
    if not cost.profile:
        return _("The project's own figures")
    name = _(cost.profile) if cost.profile == BEIJING.profile else cost.profile
    return _("%(name)s (%(note)s)") % {"name": name, "note": cost.date} if cost.date else name


def currency_name(currency: str) -> str:
    return _(currency) if currency == BEIJING.currency else currency


def amount(value: Fraction) -> str:
    return f"{rounded(value):,f}"


def money(value: Fraction, cost: CostParameters) -> str:
    parts = {"currency": currency_name(labelled(cost).currency), "amount": amount(value)}
    return (_("%(currency)s %(amount)s") % parts).strip()


def with_currency(label: str, cost: CostParameters) -> str:
    """Gives the title of a column of money."""
    currency = currency_name(labelled(cost).currency)
    return _("%(name)s (%(note)s)") % {"name": label, "note": currency} if currency else label
