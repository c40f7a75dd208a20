"""What makes a set of spans valid."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from django.utils.translation import gettext as _

from annotation.documents.labels.store import as_spans
from annotation.errors import Refused
from extraction.records import Span


def checked_spans(text: str, pairs: Iterable[Sequence[int]]) -> tuple[Span, ...]:
    """Drops white space at the ends, and refuses what could not be shown or tagged."""
    given = as_spans(pairs)
    if not all(0 <= span.start < span.end <= len(text) for span in given):
        raise Refused(_("A span is empty or reaches outside the text."))
    spans = as_spans(span.trimmed(text) for span in given if span.of(text).strip())
    if any(first.overlaps(second) for first, second in pairwise(spans)):
        raise Refused(_("Two spans overlap."))
    return spans
