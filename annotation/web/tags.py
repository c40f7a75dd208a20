"""Template tags that every page has."""

import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

from django import template
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from annotation.items.models import REASON_CHOICES, Decision, Verdict
from annotation.jobs.queries import lacks_worker
from annotation.projects.models import Role
from annotation.training.queries import follows_models
from extraction.text import parse_brackets
from extraction.text.languages import BY_CODE

register = template.Library()

TERMS = {
    **dict(Role.choices + Decision.choices + Verdict.choices + REASON_CHOICES),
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
def highlight(text: str, spans: Iterable[Sequence[int]] | None) -> SafeString:
    """A span with a confidence as its third value is shown as a suggestion."""
    pieces, done = [], 0
    for start, end, *confidence in sorted(map(tuple, spans or ())):
        if start >= done:
            pieces.append(
                (text[done:start], "suggested" if confidence else "labelled", text[start:end])
            )
            done = end
    return format_html(
        "{}{}", format_html_join("", '{}<mark class="{}">{}</mark>', pieces), text[done:]
    )


@register.filter
def bracketed(text: str) -> SafeString:
    """Shows what stands in [brackets] as a span."""
    record = parse_brackets(text)
    return highlight(record.text, record.spans)


@register.filter
def differing_from(text: str, other: str) -> SafeString:
    """Marks what `text` has and `other` lacks, by words where it has spaces."""
    ours, theirs = (re.findall(r"[A-Za-z0-9]+|.", each, re.DOTALL) for each in (text, other))
    changes = SequenceMatcher(
        None, [piece.lower() for piece in ours], [piece.lower() for piece in theirs]
    )
    pieces = (
        (change, "".join(ours[start:end]))
        for change, start, end, *_ in changes.get_opcodes()
        if end > start
    )
    return format_html_join(
        "",
        "{}",
        (
            (piece if change == "equal" else format_html("<ins>{}</ins>", piece),)
            for change, piece in pieces
        ),
    )


@register.filter
def percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.0%}"


register.filter(lacks_worker)
register.filter(follows_models)


@register.filter
def term(code: str) -> str:
    """The word for a stored code, such as a role or a verdict. Anything else stays as it is."""
    return str(TERMS.get(code, code))


@register.simple_tag(takes_context=True)
def nav_link(context: template.RequestContext, name: str, label: str, *also: str) -> SafeString:
    """A link that shows when it, or one of the pages under it, is the current page."""
    match = context.request.resolver_match
    url = reverse(name, args=[context["project"].pk] if name.startswith("project") else [])
    current = "page" if match and match.url_name in (name, *also) else "false"
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, current, label)
