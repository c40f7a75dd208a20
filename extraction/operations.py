"""Finds the verb that governs each data function in a requirement.

What the verb means is for `counting`.
"""

from collections.abc import Iterable, Sequence
from functools import partial
from heapq import nsmallest
from typing import NamedTuple

from extraction.records import Span, Suggestion
from extraction.text import fold, split_sentences, tokenize
from extraction.text.languages import language_of
from extraction.text.languages.base import Language


class Operation(NamedTuple):
    verb: Span
    name: Span
    sentence: Span


def locate_operations(text: str, spans: Iterable[Span | Suggestion]) -> list[Operation]:
    """In the order of the names.

    A name has several verbs in "add or delete orders", and none in a bare heading.
    """
    names = sorted({Span(span[0], span[1]) for span in spans if span[0] < span[1]}, reverse=True)
    if not names:
        return []
    language, folded = language_of(text), fold(text)
    find_verbs = language.find_verbs or partial(_nearest_verbs, language)
    operations = []
    for sentence in split_sentences(text):
        inside = []
        while names and names[-1].start < sentence.end:
            inside.append(names.pop())
        if not inside:
            continue
        at = sentence.start
        local = [
            Span(max(start, at) - at, max(min(end, sentence.end), at) - at) for start, end in inside
        ]
        for name, verbs in zip(inside, find_verbs(sentence.of(folded), local), strict=True):
            operations += [
                Operation(Span(at + start, at + end), name, sentence) for start, end in verbs
            ]
    return operations


def _nearest_verbs(language: Language, sentence: str, names: Sequence[Span]) -> list[list[Span]]:
    """For a language that has no grammar of its own here."""
    listed = {verb for action in language.verbs for verb in language.verbs_for(action)}
    words = (word for word in tokenize(sentence) if word.is_clear_of(names))
    verbs = [
        word for word in words if not listed.isdisjoint(language.base_forms(word.of(sentence)))
    ]
    return [nsmallest(1, verbs, key=partial(_gap, name)) for name in names]


def _gap(name: Span, verb: Span) -> int:
    return max(name.start - verb.end, verb.start - name.end)


def find_operations(text: str, spans: Iterable[Span | Suggestion]) -> list[tuple[str, str]]:
    """Each (verb, name), both as written."""
    return [(found.verb.of(text), found.name.of(text)) for found in locate_operations(text, spans)]
