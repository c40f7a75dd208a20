"""Template tags that every page has."""

import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from html import escape

from django import template
from django.conf import settings
from django.urls import get_script_prefix, reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from extraction.text import parse_brackets

register = template.Library()
WORD_OR_CHARACTER = re.compile(r"[A-Za-z0-9]+|.", re.DOTALL)


@register.filter
def highlight(text: str, spans: Iterable[Sequence[int]] | None) -> SafeString:
    """Marks spans in a text. One with a confidence as its third value shows as a suggestion."""
    pieces = []
    done = 0
    for start, end, *confidence in sorted(map(tuple, spans or ())):
        if start >= done:
            style = "suggested" if confidence else "labelled"
            pieces.append(escape(text[done:start]))
            pieces.append(f'<mark class="{style}">{escape(text[start:end])}</mark>')
            done = end
    pieces.append(escape(text[done:]))
    # A page has hundreds of spans, and format_html would take a tenth of its time.
    return SafeString("".join(pieces))


@register.filter
def bracketed(text: str) -> SafeString:
    """Shows what stands in [brackets] as a span."""
    record = parse_brackets(text)
    return highlight(record.text, record.spans)


@register.filter
def differing_from(text: str, other: str) -> SafeString:
    """Marks what `text` has and `other` lacks, by words where it has spaces."""
    ours = WORD_OR_CHARACTER.findall(text)
    theirs = WORD_OR_CHARACTER.findall(other)
    matcher = SequenceMatcher(None, list(map(str.lower, ours)), list(map(str.lower, theirs)))
    pieces = []
    for change, start, end, _their_start, _their_end in matcher.get_opcodes():
        piece = "".join(ours[start:end])
        if piece and change != "equal":
            piece = format_html("<ins>{}</ins>", piece)
        pieces.append([piece])
    return format_html_join("", "{}", pieces)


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
    ids = [context["project"].pk] if name.startswith("project") else []
    url = address_of(name, *ids)
    current = "page" if match and match.url_name in (name, *also) else "false"
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, current, label)


def address_of(page: str, *ids: int) -> str:
    """Does what `reverse` does, for the thirty links that every page has."""
    return _address_under(get_script_prefix(), page, ids)


@lru_cache(maxsize=10_000)
def _address_under(prefix: str, page: str, ids: tuple[int, ...]) -> str:
    """The prefix, which `reverse` finds for itself, only keeps the cached addresses apart."""
    return reverse(page, args=ids)
