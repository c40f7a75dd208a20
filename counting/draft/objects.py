"""Finds what each marked action of a statement acts on."""

from collections.abc import Sequence

import numpy as np

from extraction.marking.marks import Marks, likeliest
from extraction.records import Suggestion
from extraction.text.folding import normalise
from extraction.text.languages.base import Language

LEAST_OBJECT = 0.15
LIKELY_MARK = 0.3
_CLAUSE_MARKS = ",;:()"
_LIST_MARKS = "、/&"
_CHARACTERS_A_WORD = 2  # In a language without spaces.
_LONGEST_GAP = 140  # In characters.

# What adds to the distance between an action and an object.
_FOR_A_WORD = 0.7
_FOR_A_CLAUSE_MARK = 4
_FOR_A_LIST_MARK = 3
_FOR_A_LIST_OF_VERBS = 1
_FOR_A_MARK_AMONG_VERBS = 0.5
_FOR_DOUBT = 3
# An object before its verb is usual in Chinese, and rarer in a language with spaces.
_FOR_OBJECT_FIRST = 0.5
_FOR_OBJECT_FIRST_WITH_SPACES = 1.5

_FURTHEST = 14
_AS_NEAR = 2  # So that every verb of "add and delete" takes the second object too.


def likely_objects(marks: Marks, actions: Sequence[Suggestion]) -> list[Suggestion]:
    """Gives the objects that no likely action overlaps."""
    verbs = [action.span for action in actions if action.confidence > LIKELY_MARK]
    clear = [found for found in marks.objects if found.span.is_clear_of(verbs)]
    return likeliest(clear, LEAST_OBJECT)


def objects_by_action(
    text: str, actions: Sequence[Suggestion], objects: Sequence[Suggestion], language: Language
) -> list[list[Suggestion]]:
    """Gives each action its nearest object. One that is left over goes to its nearest actions."""
    by_action: list[list[Suggestion]] = [[] for _action in actions]
    if not actions or not objects:
        return by_action
    plain = normalise(text)
    distances = np.empty((len(actions), len(objects)))
    for row, action in enumerate(actions):
        distances[row] = [_distance(plain, action, data, actions, language) for data in objects]

    taken = set()
    for row, to_objects in enumerate(distances):
        nearest = int(to_objects.argmin())
        if to_objects[nearest] <= _FURTHEST:
            by_action[row].append(objects[nearest])
            taken.add(objects[nearest])

    for data, to_actions in zip(objects, distances.T, strict=True):
        if data in taken or data.confidence <= LIKELY_MARK:
            continue
        least = to_actions.min()
        if least <= _FURTHEST:
            for row in np.flatnonzero(to_actions <= least + _AS_NEAR).tolist():
                by_action[row].append(data)
    return by_action


def _distance(
    text: str,
    action: Suggestion,
    data: Suggestion,
    actions: Sequence[Suggestion],
    language: Language,
) -> float:
    """Rates how far an object is from an action. The other verbs of a list count little."""
    start = min(action.end, data.end)
    end = max(action.start, data.start)
    if not 0 <= end - start <= _LONGEST_GAP:
        return np.inf

    gap = text[start:end]
    has_verbs = False
    for other in actions:
        if start <= other.start and other.end <= end and other.confidence > LIKELY_MARK:
            gap = gap.replace(other.span.of(text), "", 1)
            has_verbs = True

    distance = _FOR_A_WORD * _words_in(gap, language)
    distance += _cost_of_marks(gap, is_among_verbs=has_verbs)
    if data.start < action.start:
        distance += _FOR_OBJECT_FIRST_WITH_SPACES if language.has_spaces else _FOR_OBJECT_FIRST
    return distance + _FOR_DOUBT * (1 - data.confidence)


def _words_in(gap: str, language: Language) -> float:
    if language.has_spaces:
        return len(gap.split())
    return len(gap.strip()) / _CHARACTERS_A_WORD


def _cost_of_marks(gap: str, *, is_among_verbs: bool) -> float:
    """Rates the punctuation in a gap. In "add, edit and delete" a comma ends no clause."""
    clause_marks = sum(map(gap.count, _CLAUSE_MARKS))
    list_marks = sum(map(gap.count, _LIST_MARKS))
    if is_among_verbs:
        return _FOR_A_LIST_OF_VERBS + _FOR_A_MARK_AMONG_VERBS * (clause_marks + list_marks)
    return _FOR_A_CLAUSE_MARK * clause_marks + _FOR_A_LIST_MARK * list_marks
