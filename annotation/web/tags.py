"""Template tags that every page has."""

import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from extraction.text import parse_brackets

register = template.Library()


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


@register.simple_tag
def max_request_bytes() -> int:
    return int(settings.MAX_REQUEST_BYTES)


@register.simple_tag(takes_context=True)
def nav_link(context: template.RequestContext, name: str, label: str, *also: str) -> SafeString:
    """A link that shows when it, or one of the pages under it, is the current page."""
    match = context.request.resolver_match
    url = reverse(name, args=[context["project"].pk] if name.startswith("project") else [])
    current = "page" if match and match.url_name in (name, *also) else "false"
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, current, label)
