"""What makes a set of spans valid."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from django.utils.translation import gettext as _

from annotation.errors import Refused
from annotation.labels.store import as_spans
from extraction.records import Span


def trimmed(text: str, span: Span) -> Span:
    chosen = span.of(text)
    start = span.start + len(chosen) - len(chosen.lstrip())
    return Span(start, start + len(chosen.strip()))


def checked_spans(text: str, pairs: Iterable[Sequence[int]]) -> tuple[Span, ...]:
    """Drops white space at the ends, and refuses what could not be shown or tagged."""
    given = as_spans(pairs)
    if not all(0 <= span.start < span.end <= len(text) for span in given):
        raise Refused(_("A span is empty or reaches outside the text."))
    spans = as_spans(trimmed(text, span) for span in given if span.of(text).strip())
    if any(first.overlaps(second) for first, second in pairwise(spans)):
        raise Refused(_("Two spans overlap."))
    return spans


def is_free(span: Span, taken: Iterable[Span]) -> bool:
    return not any(span.overlaps(other) for other in taken)


def fitted(kept: Iterable[Span], candidates: Iterable[Span]) -> tuple[Span, ...]:
    """Adds each candidate, in turn, that overlaps nothing before it."""
    spans = list(kept)
    for candidate in candidates:
        if is_free(candidate, spans):
            spans.append(candidate)
    return as_spans(spans)
