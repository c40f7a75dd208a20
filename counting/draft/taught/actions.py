"""Corrects the marker of actions by the transactions that experts confirmed and rejected.

It learns one number for each verb: how far the log odds of that verb's marks were off.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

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
_UNSPACED_VERB = 2


def with_taught_actions(
    marked: Sequence[MarkedStatement], lessons: Sequence[Lesson], language: Language, verbs: Verbs
) -> Sequence[MarkedStatement]:
    by_verb = defaultdict(list)
    confirmed_in = defaultdict(set)
    for lesson in lessons:
        if lesson.kind.is_data:
            continue
        verb = verb_of(lesson.name, language, verbs)
        by_verb[verb].append(lesson)
        # Further evidence often words the same transaction otherwise, and would make it two.
        if lesson.is_right and lesson.quotations:
            confirmed_in[lesson.quotations[0]].add(verb)
    if not by_verb:
        return marked

    shifts = {verb: fitted_shift(own) for verb, own in by_verb.items()}
    overlooked = NameMatcher(verb for verb, shift in shifts.items() if shift > 0)
    taught = []
    for each in marked:
        text = each.statement.text
        actions = list(each.marks.actions)
        spans = [action.span for action in actions]
        unmarked = [span for span in overlooked.find(text) if span.is_clear_of(spans)]
        actions += [Suggestion(*span, _UNSEEN) for span in unmarked]
        confirmed = confirmed_in.get(text, set())
        actions = [corrected(action, text, shifts, confirmed, language) for action in actions]
        taught.append(each._replace(marks=replace(each.marks, actions=actions)))
    return taught


def verb_of(name: str, language: Language, verbs: Verbs) -> str:
    """The verb of a transaction's name, whether or not the lists have it."""
    key = name_key(name)
    first = key.partition(" ")[0] if language.has_spaces else key[:_UNSPACED_VERB]
    return language.plain_verb(read_phrase(name, verbs).verb or first)


def fitted_shift(lessons: Sequence[Lesson]) -> float:
    """A logistic regression on one number, which a few verdicts move only a little."""
    offsets = logit(np.array([lesson.confidence or _UNSEEN for lesson in lessons]))
    right = np.array([lesson.is_right for lesson in lessons])
    shift = 0.0
    for _ in range(_NEWTON_STEPS):
        chances = sigmoid(offsets + shift)
        slope = (right - chances).sum() - _PRIOR * shift
        shift += slope / ((chances * (1 - chances)).sum() + _PRIOR)
    return float(shift)


def corrected(
    action: Suggestion,
    text: str,
    shifts: Mapping[str, float],
    confirmed: set[str],
    language: Language,
) -> Suggestion:
    verb = language.plain_verb(name_key(action.span.of(text)))
    if verb in confirmed:
        return action._replace(confidence=max(action.confidence, _CONFIRMED))
    if verb not in shifts:
        return action
    log_odds = logit(np.array(action.confidence), margin=0.001) + shifts[verb]
    return action._replace(confidence=float(sigmoid(log_odds)))
