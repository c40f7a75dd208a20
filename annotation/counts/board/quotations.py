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
    """One piece of evidence, with some of its passage `before` and `after` it."""

    text: str
    spans: list[Span]
    """Where it names the file, or the transaction's files."""
    before: str
    after: str
    passage: StoredPassage | None

    @property
    def place(self) -> str:
        """Its nearest heading, and its requirement's id or else its place in the file."""
        if self.passage is None:
            return ""
        requirement = self.passage.requirement
        words = list(self.passage.headings[-1:])
        if requirement and requirement.key:
            words.append(requirement.key)
        else:
            words.append(in_words(Place(**self.passage.place)))
        if any(words):
            return " · ".join(filter(None, words))
        return requirement.title if requirement else ""


def quotations_of(details: Details) -> list[Quotation]:
    """Quotes a function's best evidence."""
    best = details.evidence[:MOST_QUOTED]
    passages = [evidence.passage for evidence in best if evidence.passage]
    prefetch_related_objects(passages, "requirement")
    names = [name.text for name in details.names if name.role != NameRole.FIELD]
    names += [use.file.name for use in details.uses]
    matcher = NameMatcher(names)
    return [_with_context(evidence, matcher) for evidence in best]


def _with_context(evidence: Evidence, matcher: NameMatcher) -> Quotation:
    before = ""
    after = ""
    if evidence.passage and evidence.start is not None:
        before = evidence.passage.text[: evidence.start]
        after = evidence.passage.text[evidence.end :]
    # The letters at a cut go too, so that no word is shown in part.
    if len(before) > CONTEXT_LENGTH:
        before = "…" + before[-CONTEXT_LENGTH:].lstrip(ascii_letters)
    if len(after) > CONTEXT_LENGTH:
        after = after[:CONTEXT_LENGTH].rstrip(ascii_letters) + "…"
    spans = list(matcher.find(evidence.text))
    return Quotation(evidence.text, spans, before, after, evidence.passage)
