"""Corrects the marker of actions by the transactions that experts confirmed and rejected.

It learns one number for each verb: how far the log odds of that verb's marks were off.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from counting.draft.calibration import log_odds
from counting.draft.phrases import MarkedStatement
from counting.draft.taught.lessons import Lesson
from counting.names import read_phrase
from counting.verbs import Verbs
from extraction.odds import logit, sigmoid
from extraction.records import Suggestion
from extraction.text import NameMatcher, name_key
from extraction.text.languages.base import Language

# The chance of an action that the marker does not mark, or a transaction that the draft lacks.
_UNSEEN = 0.02
_CONFIRMED = 0.95
# How many verdicts the marker's own opinion of a verb is worth.
_PRIOR = 5.0
_NEWTON_STEPS = 8
_UNSPACED_VERB_LENGTH = 2


def with_taught_actions(
    marked: Sequence[MarkedStatement], lessons: Sequence[Lesson], language: Language, verbs: Verbs
) -> Sequence[MarkedStatement]:
    """Gives the statements with their actions' chances corrected by the lessons."""
    on_transactions = [lesson for lesson in lessons if not lesson.kind.is_data]
    if not on_transactions:
        return marked
    corrections = _Corrections(on_transactions, language, verbs)
    return [corrections.applied_to(marked_statement) for marked_statement in marked]


class _Corrections:
    """What the lessons on transactions say of each verb."""

    def __init__(self, lessons: Sequence[Lesson], language: Language, verbs: Verbs) -> None:
        self._language = language
        self._confirmed_in: dict[str, set[str]] = defaultdict(set)
        lessons_on = defaultdict(list)
        for lesson in lessons:
            verb = _verb_of(lesson.name, language, verbs)
            lessons_on[verb].append(lesson)
            # Further evidence often words the same transaction otherwise, and would make it two.
            if lesson.is_right and lesson.quotations:
                self._confirmed_in[lesson.quotations[0]].add(verb)
        self._shifts = {verb: _fitted_shift(lessons_on[verb]) for verb in lessons_on}
        self._underrated = NameMatcher(verb for verb, shift in self._shifts.items() if shift > 0)

    def applied_to(self, marked: MarkedStatement) -> MarkedStatement:
        """Marks the underrated verbs that the marker missed, and corrects every action's chance."""
        text = marked.statement.text
        actions = list(marked.marks.actions)
        marked_spans = [action.span for action in actions]
        for span in self._underrated.find(text):
            if span.is_clear_of(marked_spans):
                actions.append(Suggestion(*span, _UNSEEN))
        confirmed = self._confirmed_in.get(text, ())
        actions = [self._corrected(action, text, confirmed) for action in actions]
        return marked._replace(marks=replace(marked.marks, actions=actions))

    def _corrected(self, action: Suggestion, text: str, confirmed: Collection[str]) -> Suggestion:
        verb = self._language.plain_verb(name_key(action.span.of(text)))
        if verb in confirmed:
            return action._replace(confidence=max(action.confidence, _CONFIRMED))
        if verb not in self._shifts:
            return action
        shifted = log_odds(np.array(action.confidence)) + self._shifts[verb]
        return action._replace(confidence=float(sigmoid(shifted)))


def _verb_of(name: str, language: Language, verbs: Verbs) -> str:
    """Gives the verb of a transaction's name. If the lists have none of it, that is its start."""
    if listed_verb := read_phrase(name, verbs).verb:
        return language.plain_verb(listed_verb)
    key = name_key(name)
    first_word = key.partition(" ")[0] if language.has_spaces else key[:_UNSPACED_VERB_LENGTH]
    return language.plain_verb(first_word)


def _fitted_shift(lessons: Sequence[Lesson]) -> float:
    """Fits how far the log odds of one verb's drafted rows were off.

    It is a logistic regression on one number, which a few verdicts move only a little.
    """
    drafted = logit(np.array([lesson.confidence or _UNSEEN for lesson in lessons]))
    right = np.array([lesson.is_right for lesson in lessons])
    shift = 0.0
    for _ in range(_NEWTON_STEPS):
        chances = sigmoid(drafted + shift)
        slope = (right - chances).sum() - _PRIOR * shift
        curvature = (chances * (1 - chances)).sum() + _PRIOR
        shift += slope / curvature
    return float(shift)
