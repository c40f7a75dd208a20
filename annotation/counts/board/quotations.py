"""A function's evidence, with the words around it and where it stands."""

from string import ascii_letters
from typing import NamedTuple

from django.db.models import prefetch_related_objects

from annotation.documents.models import StoredPassage
from annotation.review.functions.models import Evidence
from annotation.review.functions.queries import Details
from annotation.review.models import NameRole
from extraction.formats import Place
from extraction.formats.rows import in_words
from extraction.records import Span
from extraction.text import NameMatcher

MOST_QUOTED = 6
CONTEXT_LENGTH = 80


class Quotation(NamedTuple):
    text: str
    spans: list[Span]
    """Where it names the file, or the transaction's files."""
    before: str
    after: str
    passage: StoredPassage | None

    @property
    def place(self) -> str:
        if self.passage is None:
            return ""
        row = self.passage.requirement
        heading = self.passage.headings[-1] if self.passage.headings else ""
        spot = (row and row.key) or in_words(Place(**self.passage.place))
        return " · ".join(filter(None, [heading, spot])) or (row.title if row else "")


def quotations_of(details: Details) -> list[Quotation]:
    evidence = details.evidence[:MOST_QUOTED]
    prefetch_related_objects([each.passage for each in evidence if each.passage], "requirement")
    names = [name.text for name in details.names if name.role != NameRole.FIELD]
    matcher = NameMatcher([*names, *(use.file.name for use in details.uses)])
    return [quote(each, matcher) for each in evidence]


def quote(evidence: Evidence, matcher: NameMatcher) -> Quotation:
    before = after = ""
    if evidence.passage and evidence.start is not None:
        before = evidence.passage.text[: evidence.start]
        after = evidence.passage.text[evidence.end :]
    # No word is shown in part.
    if len(before) > CONTEXT_LENGTH:
        before = "…" + before[-CONTEXT_LENGTH:].lstrip(ascii_letters)
    if len(after) > CONTEXT_LENGTH:
        after = after[:CONTEXT_LENGTH].rstrip(ascii_letters) + "…"
    spans = list(matcher.find(evidence.text))
    return Quotation(evidence.text, spans, before, after, evidence.passage)
