"""Template tags for sizes."""

from fractions import Fraction

from django import template

from annotation.counts.display import FIELD_LABELS
from annotation.review.functions.parts import in_words
from counting.exact import rounded

register = template.Library()


@register.filter
def figure(value: Fraction | None, places: int = 2) -> str:
    return "–" if value is None else f"{rounded(value, places).normalize():,f}"


@register.filter
def effect(value: Fraction | None) -> str:
    return f"{rounded(value).normalize():+,f}" if value else ""


@register.filter
def signed_percent(share: float | None) -> str:
    return "–" if share is None else f"{share:+.0%}"


@register.filter
def edit(change: str) -> str:
    """The history has an edit as "change=deleted", so that each reader gets it in their own
    language.
    """
    name, _, value = change.partition("=")
    if name not in FIELD_LABELS:
        return change
    return f"{FIELD_LABELS[name]}: {in_words(name, value)}"
