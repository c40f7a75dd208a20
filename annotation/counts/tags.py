"""Template tags for sizes."""

from fractions import Fraction

from django import template

from annotation.counts.sizes import Size, sized_projects, sizes_of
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


@register.simple_tag(takes_context=True)
def project_size(context: template.RequestContext) -> Size | None:
    """None for those who may not see it."""
    user = context["user"]
    return next(iter(sizes_of(user, list(sized_projects(user).filter(pk=context["project"].pk)))), None)
