"""Template tags for stored codes, and for undoing."""

from django import template
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from annotation.projects.models import Role
from annotation.review.functions import queries
from annotation.review.functions.models import REASON_CHOICES, Decision, Verdict
from annotation.review.models import NameRole
from annotation.web.pages import Context
from counting.functions import Change, Kind
from extraction.text.languages import BY_CODE

register = template.Library()
TERMS = {
    **dict(Role.choices + Decision.choices + Verdict.choices + REASON_CHOICES),
    **dict(NameRole.choices),
    **{change.value: _(change.message) for change in Change},
    **{kind.value: _(kind.message) for kind in Kind},
    "is_active": _("May sign in"),
    "is_admin": _("Administrator"),
    "is_lead": _("Lead expert"),
    "is_portfolio": _("Portfolio manager"),
    **{code: _(language.name) for code, language in BY_CODE.items()},
    "starter": _("Starter corpus"),
    "bootstrapping": _("Bootstrapping"),
    "language_model": _("Language model"),
}


@register.filter
def term(code: str) -> str:
    """The word for a stored code, such as a role or a verdict. Anything else stays as it is."""
    return str(TERMS.get(code, code))


@register.inclusion_tag("review/last_step.html", takes_context=True, name="last_step")
def last_step_line(context: template.RequestContext) -> Context:
    """The line that offers to undo the reader's last step on the project's functions."""
    project = context["project"]
    return {"project": project, "step": queries.last_step(context["user"], project)}


@register.simple_tag(takes_context=True)
def thread_url(context: template.RequestContext, **topics: int | None) -> str:
    """The address of the comments on the first of a `function`, `item` or `requirement` given."""
    url = reverse("project-thread", args=[context["project"].pk])
    name, pk = next((name, pk) for name, pk in topics.items() if pk)
    return f"{url}?{name}={pk}"
