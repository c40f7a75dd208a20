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
    """Pairs each name with the verbs that govern it, in the order of the names.

    A name has several verbs in "add or delete orders", and none in a bare heading.
    """
    distinct = {Span(start, end) for start, end, *_confidence in spans if start < end}
    names = sorted(distinct, reverse=True)  # So that `pop` gives the next in the text.
    if not names:
        return []
    language = language_of(text)
    folded = fold(text)
    find_verbs = language.find_verbs or partial(_nearest_verbs, language)
    operations = []
    for sentence in split_sentences(text):
        inside = []
        while names and names[-1].start < sentence.end:
            inside.append(names.pop())
        if not inside:
            continue
        local_names = [_relative_to(sentence, name) for name in inside]
        verbs_by_name = find_verbs(sentence.of(folded), local_names)
        for name, verbs in zip(inside, verbs_by_name, strict=True):
            for start, end in verbs:
                verb = Span(sentence.start + start, sentence.start + end)
                operations.append(Operation(verb, name, sentence))
    return operations


def _relative_to(sentence: Span, name: Span) -> Span:
    """Gives the part of a name that is in the sentence, counted from the sentence's start."""
    start = name.start - sentence.start
    end = min(name.end, sentence.end) - sentence.start
    return Span(max(start, 0), max(end, 0))


def _nearest_verbs(language: Language, sentence: str, names: Sequence[Span]) -> list[list[Span]]:
    """Takes the nearest known verb for each name, in a language with no `find_verbs`."""
    listed: set[str] = set()
    for action in language.verbs:
        listed.update(language.verbs_for(action))
    verbs = []
    for word in tokenize(sentence):
        forms = language.base_forms(word.of(sentence))
        if word.is_clear_of(names) and not listed.isdisjoint(forms):
            verbs.append(word)
    return [nsmallest(1, verbs, key=partial(_gap, name)) for name in names]


def _gap(name: Span, verb: Span) -> int:
    return max(name.start - verb.end, verb.start - name.end)


def find_operations(text: str, spans: Iterable[Span | Suggestion]) -> list[tuple[str, str]]:
    """Gives each (verb, name), both as written."""
    return [(found.verb.of(text), found.name.of(text)) for found in locate_operations(text, spans)]
