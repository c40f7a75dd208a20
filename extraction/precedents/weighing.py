"""Moves a model's confidence in each mention of a name by the precedents for that name.

The precedents show how far the model is off about the name, in log odds. Each mention is moved by
that much from where the model put it, so the model's reading of the context still counts. A
precedent between the same neighbours counts for more.
"""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence

from extraction.parameters import Parameters
from extraction.precedents.mentions import Wording, spelling_of, stem_of
from extraction.precedents.recording import Precedent
from extraction.records import Span, Suggestion
from extraction.text.matching import without_overlaps

LATEST = 20
"""How many of an anchor's precedents are worth weighing."""

# These were chosen on the tuning folds of docs/accuracy.md.
_LEAST_CHANCE = 0.01
_MOST_CHANCE = 0.98
_CHANCE_TO_ADD = 0.5
_VARIANCE_OF_SHIFT = 4
# What a precedent weighs, beside the 1 of a mention in other company.
_SAME_WORD_BEFORE = 2
_SAME_WORD_AFTER = 1
_OTHER_CLOSING_WORD = 0.5
# In log odds.
_LABELLED = 0.5
_REFUSED = -0.5
_NEVER_LABELLED = -0.7
_INSIDE_A_NAME = -4
_RUNS_ON = -3

_HALVINGS = 10
_FURTHEST_SHIFT = 10


def reconsider(
    text: str,
    suggestions: Sequence[Suggestion],
    runners_up: Sequence[Suggestion],
    precedents: Sequence[Precedent],
) -> list[Suggestion]:
    """Gives the suggestions that follow from the model's and from the precedents."""
    if not precedents:
        return list(suggestions)
    chances = {each.span: each.confidence for each in (*runners_up, *suggestions)}
    moved = _Mentions(text, precedents).weigh(chances)
    suggested = {each.span for each in suggestions}
    kept = [each for each in suggestions if each.span not in moved]
    for span, chance in moved.items():
        least = Parameters.least_confidence if span in suggested else _CHANCE_TO_ADD
        if chance >= least:
            kept.append(Suggestion(*span, round(chance, 3)))
    return list(without_overlaps(sorted(kept, key=lambda each: (-each.confidence, each))))


class _Mentions:
    """The places in one text that precedents bear on."""

    def __init__(self, text: str, precedents: Sequence[Precedent]) -> None:
        self.text = text
        self.wording = Wording(text)
        self.by_spelling = defaultdict(list)
        self.by_stem = defaultdict(list)
        for each in precedents:
            self.by_spelling[each.spelling].append(each)
            self.by_stem[stem_of(each.spelling)].append(each)
        self.known = set(self.wording.find({each.spelling for each in precedents if each.is_label}))
        self.known_at = defaultdict(list)
        for span in self.known:
            for place in range(*span):
                self.known_at[place].append(span)

    def weigh(self, chances: Mapping[Span, float]) -> dict[Span, float]:
        """Gives the new chances of the model's candidates and of the names that were labelled."""
        moved = {}
        inherited: dict[Span, float] = defaultdict(float)
        for span in sorted(chances.keys() - self.known):
            if (chance := self._weighed(span, chances[span])) is None:
                continue
            moved[span] = chance
            # What a wrongly cut name loses goes to the name that experts gave in its place.
            for rival in self._known_over(span):
                inherited[rival] += max(0, chances[span] - chance)
        for span in self.known:
            moved[span] = self._weighed(span, chances.get(span, 0) + inherited[span]) or 0
        return moved

    def _known_over(self, span: Span) -> set[Span]:
        return set().union(*(self.known_at[place] for place in range(*span)))

    def _weighed(self, span: Span, chance: float) -> float | None:
        """None where no precedent bears on the span."""
        spelling = spelling_of(span.of(self.text))
        own = self.by_spelling[spelling]
        precedents = own or self.by_stem[stem_of(spelling)]
        is_piece = any(other != span and other.holds(span) for other in self.known_at[span.start])
        log_odds = _log_odds(chance) + _INSIDE_A_NAME * is_piece
        if not precedents:
            return _chance(log_odds) if is_piece else None

        before, after = self.wording.neighbours(span)
        weights = []
        for each in precedents:
            weight = 1 + _SAME_WORD_BEFORE * (each.before == before)
            weight += _SAME_WORD_AFTER * (each.after == after)
            weights.append(weight if own else weight * _OTHER_CLOSING_WORD)
        log_odds += _shift(precedents, weights) + _standing(own)

        has_ended_so = any(each.is_label and each.after == after for each in precedents)
        if chance < Parameters.least_confidence and self.wording.runs_on(span) and not has_ended_so:
            log_odds += _RUNS_ON
        return _chance(log_odds)


def _standing(precedents: Sequence[Precedent]) -> float:
    """What a name gains or loses even where the model has learned from its precedents."""
    verdicts = {each.is_label for each in precedents}
    if verdicts == {False}:
        return _REFUSED + _NEVER_LABELLED
    return _LABELLED * (True in verdicts) + _REFUSED * (False in verdicts)


def _shift(precedents: Sequence[Precedent], weights: Sequence[float]) -> float:
    """Finds, by halving, the likeliest error in the model's log odds under a normal prior."""
    labels = 0.0
    weight_at: dict[float, float] = defaultdict(float)
    for each, weight in zip(precedents, weights, strict=True):
        labels += weight * each.is_label
        weight_at[_log_odds(each.chance)] += weight
    shift = 0.0
    step = _FURTHEST_SHIFT / 2
    for _ in range(_HALVINGS):
        expected = sum(weight * _chance(odds + shift) for odds, weight in weight_at.items())
        shift += math.copysign(step, labels - expected - shift / _VARIANCE_OF_SHIFT)
        step /= 2
    return shift


def _log_odds(chance: float) -> float:
    chance = min(max(chance, _LEAST_CHANCE), _MOST_CHANCE)
    return math.log(chance / (1 - chance))


def _chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))
