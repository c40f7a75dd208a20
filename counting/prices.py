"""Price profiles: the one that DEX ships, and how any of them is named and its money written."""

from dataclasses import replace
from fractions import Fraction

from counting.cost import CostParameters
from counting.exact import rounded
from extraction.messages import gettext as _
from extraction.messages import gettext_noop

BEIJING = CostParameters(
    profile=gettext_noop("Beijing, CSBMK benchmark"), date="2025-10", currency=gettext_noop("CNY")
)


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


def currency_name(cost: CostParameters) -> str:
    currency = labelled(cost).currency
    return _(currency) if currency == BEIJING.currency else currency


def amount(value: Fraction) -> str:
    return f"{rounded(value):,f}"


def money(value: Fraction, cost: CostParameters) -> str:
    parts = {"currency": currency_name(cost), "amount": amount(value)}
    return (_("%(currency)s %(amount)s") % parts).strip()


def with_currency(label: str, cost: CostParameters) -> str:
    """Gives the title of a column of money."""
    currency = currency_name(cost)
    return _("%(name)s (%(note)s)") % {"name": label, "note": currency} if currency else label
