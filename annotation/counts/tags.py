"""Template tags for sizes."""

from fractions import Fraction

from django import template

from annotation.counts.baselines.reading import baseline_for, known_from
from annotation.counts.differences import FIELD_LABELS
from annotation.projects.models import Project
from annotation.review.functions.models import Function
from annotation.review.functions.parts import field_in_words
from counting import exact, prices
from counting.cost import CostParameters

register = template.Library()
NEAR_NAMES_SHOWN = 3


@register.simple_tag
def baseline_link(project: Project, function: Function) -> dict[str, object]:
    """Gives the baseline's function that this is, or else some that it may be. For experts only."""
    view = baseline_for(project)
    if view.is_empty:
        return {}
    if known := view.linked_to([function]).get(function.pk):
        return {"known": known}
    near = view.search(function.name, like=function)
    return {"near": known_from(near[:NEAR_NAMES_SHOWN])}


@register.filter
def with_baseline(project: Project) -> bool:
    return not baseline_for(project).is_empty


@register.filter
def figure(value: Fraction | None, places: int = 2) -> str:
    return "–" if value is None else exact.figure(value, places)


@register.filter
def money(value: Fraction, cost: CostParameters) -> str:
    return prices.money(value, cost)


@register.filter
def currency(code: str) -> str:
    return prices.currency_name(code)


@register.filter
def profile_name(cost: CostParameters) -> str:
    return prices.profile_name(cost)


@register.filter
def effect(value: Fraction | None) -> str:
    """Writes a change of size with its sign. No change is left blank."""
    return f"{exact.rounded(value).normalize():+,f}" if value else ""


@register.filter
def signed_percent(share: float | None) -> str:
    return "–" if share is None else f"{share:+.0%}"


@register.filter(name="edit")
def edit_in_words(change: str) -> str:
    """Words an edit that the history has as "change=deleted", in the reader's language."""
    name, _, value = change.partition("=")
    if name not in FIELD_LABELS:
        return change
    return f"{FIELD_LABELS[name]}: {field_in_words(name, value)}"
