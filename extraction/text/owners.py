"""Finds the other system that a text says some data belongs to."""

from extraction.records import Span
from extraction.text.folding import fold
from extraction.text.languages import in_any_language
from extraction.text.sentences import split_sentences

# How many characters on each side of a name are read. It also keeps the time linear.
_REACH_BEFORE = 80
_REACH_AFTER = 160
_BEFORE = in_any_language(lambda language: language.owners.before)
_AFTER = in_any_language(lambda language: language.owners.after, "^{}")
_HINT = in_any_language(lambda language: language.owners.hints)


def owner_of(text: str, name_span: Span) -> str:
    """Gives the system, as written, that the name's sentence says it comes from, or else ""."""
    start = max(name_span.start - _REACH_BEFORE, 0)
    nearby = text[start : name_span.end + _REACH_AFTER]
    name = Span(name_span.start - start, name_span.end - start)
    sentence = _sentence_of(nearby, name)

    after = nearby[name.end : sentence.end]
    before = nearby[sentence.start : name.start]
    clause = before[fold(before).rfind(",") + 1 :]
    for pattern, side in ((_AFTER, after), (_BEFORE, clause)):
        if found := pattern.search(fold(side)):
            owner = Span(*found.span(found.lastindex or 0))
            return owner.of(side)
    return ""


def speaks_of_owner(description: str) -> bool:
    """Says whether a description of some data seems to tell whose it is."""
    return bool(_HINT.search(fold(description)))


def _sentence_of(text: str, name: Span) -> Span:
    for sentence in split_sentences(text):
        if name.start < sentence.end:
            return sentence
    return name
