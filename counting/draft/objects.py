"""Finds what each marked action of a statement acts on."""

from collections.abc import Sequence

import numpy as np

from extraction.marking.marks import Marks, likeliest
from extraction.records import Suggestion
from extraction.text.folding import normalise
from extraction.text.languages.base import Language

LEAST_OBJECT = 0.15
_LIKELY = 0.3
_FURTHEST = 14
_AS_NEAR = 2  # So that every verb of "add and delete" takes the second object too.
_CLAUSE_MARKS = ",;:()"
_LIST_MARKS = "、/&"


def likely_objects(marks: Marks, actions: Sequence[Suggestion]) -> list[Suggestion]:
    """The objects that no likely action overlaps."""
    taken = [action.span for action in actions if action.confidence > _LIKELY]
    return likeliest([each for each in marks.objects if each.span.is_clear_of(taken)], LEAST_OBJECT)


def objects_by_action(
    text: str, actions: Sequence[Suggestion], objects: Sequence[Suggestion], language: Language
) -> list[list[Suggestion]]:
    """Each action takes its nearest object. One that is left over goes to its nearest action."""
    if not actions or not objects:
        return [[] for _ in actions]
    plain = normalise(text)
    distances = np.empty((len(actions), len(objects)))
    for at, action in enumerate(actions):
        distances[at] = [_distance(plain, action, each, actions, language) for each in objects]

    owned = [[objects[int(row.argmin())]] if row.min() <= _FURTHEST else [] for row in distances]
    taken = {own[0] for own in owned if own}
    for each, column in zip(objects, distances.T, strict=True):
        if each not in taken and each.confidence > _LIKELY and column.min() <= _FURTHEST:
            for at in np.flatnonzero(column <= column.min() + _AS_NEAR).tolist():
                owned[at].append(each)
    return owned


def _distance(
    text: str,
    action: Suggestion,
    data: Suggestion,
    actions: Sequence[Suggestion],
    language: Language,
) -> float:
    """About how many words part an action from an object. Other verbs of a list count little."""
    start = min(action.end, data.end)
    end = max(action.start, data.start)
    if end < start or end - start > 10 * _FURTHEST:
        return np.inf
    gap = text[start:end]
    is_in_list = False
    for other in actions:
        if start <= other.start and other.end <= end and other.confidence > _LIKELY:
            gap = gap.replace(other.span.of(text), "", 1)
            is_in_list = True

    words = len(gap.split()) if language.has_spaces else len(gap.strip()) / 2
    clauses = sum(map(gap.count, _CLAUSE_MARKS))
    items = sum(map(gap.count, _LIST_MARKS))
    breaks = 1 + (clauses + items) / 2 if is_in_list else 4 * clauses + 3 * items
    # An object before its verb is usual in Chinese, and rarer in a language with spaces.
    backwards = 0.5 + language.has_spaces if data.start < action.start else 0
    return 0.7 * words + breaks + backwards + 3 * (1 - data.confidence)
