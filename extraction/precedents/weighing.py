"""Moves a model's confidence in each mention of a name by the precedents for that name.

The precedents show how far the model is off about the name, in log odds. Each mention is moved by
that much from where the model put it, so the model's reading of the context still counts. A
precedent between the same neighbours counts for more.
"""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence

from extraction.parameters import Parameters
from extraction.precedents.mentions import TokenisedText, spelling_of, spelling_stem
from extraction.precedents.recording import Precedent
from extraction.records import Span, Suggestion
from extraction.text.matching import surest_without_overlaps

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
    chances = {found.span: found.confidence for found in (*runners_up, *suggestions)}
    moved = _Mentions(text, precedents).weigh(chances)
    suggested = {suggestion.span for suggestion in suggestions}
    kept = [suggestion for suggestion in suggestions if suggestion.span not in moved]
    for span, chance in moved.items():
        least = Parameters.least_confidence if span in suggested else _CHANCE_TO_ADD
        if chance >= least:
            kept.append(Suggestion(*span, round(chance, 3)))
    return list(surest_without_overlaps(sorted(kept)))


class _Mentions:
    """The places in one text that precedents bear on."""

    def __init__(self, text: str, precedents: Sequence[Precedent]) -> None:
        self.wording = TokenisedText(text)
        self.by_spelling = defaultdict(list)
        self.by_stem = defaultdict(list)
        for precedent in precedents:
            self.by_spelling[precedent.spelling].append(precedent)
            self.by_stem[spelling_stem(precedent.spelling)].append(precedent)

        # Where the text spells a name that experts have labelled, and which are at each offset.
        labelled = {precedent.spelling for precedent in precedents if precedent.is_label}
        self.known = set(self.wording.find(labelled))
        self.known_at = defaultdict(list)
        for span in self.known:
            for offset in range(*span):
                self.known_at[offset].append(span)

    def weigh(self, chances: Mapping[Span, float]) -> dict[Span, float]:
        """Gives the new chances of the model's candidates and of the names that were labelled."""
        moved = {}
        inherited: dict[Span, float] = defaultdict(float)
        for span in sorted(chances.keys() - self.known):
            chance = self._new_chance(span, chances[span])
            if chance is None:
                continue
            moved[span] = chance
            # What a wrongly cut name loses goes to the name that experts gave in its place.
            for rival in self._known_over(span):
                inherited[rival] += max(0, chances[span] - chance)
        for span in self.known:
            moved[span] = self._new_chance(span, chances.get(span, 0) + inherited[span]) or 0
        return moved

    def _known_over(self, span: Span) -> set[Span]:
        overlapping = set()
        for offset in range(*span):
            overlapping.update(self.known_at[offset])
        return overlapping

    def _new_chance(self, span: Span, chance: float) -> float | None:
        """Moves a mention's chance, or gives None where no precedent bears on it."""
        spelling = spelling_of(span.of(self.wording.text))
        spelled_alike = self.by_spelling[spelling]
        precedents = spelled_alike or self.by_stem[spelling_stem(spelling)]
        log_odds = _log_odds(chance)
        is_piece = any(other != span and other.holds(span) for other in self.known_at[span.start])
        if is_piece:
            log_odds += _INSIDE_A_NAME
        if not precedents:
            return _chance(log_odds) if is_piece else None

        before, after = self.wording.neighbours(span)
        share = 1 if spelled_alike else _OTHER_CLOSING_WORD
        weights = [share * _weight(precedent, before, after) for precedent in precedents]
        log_odds += _shift(precedents, weights) + _bonus_for_verdicts(spelled_alike)

        if chance < Parameters.least_confidence and self.wording.runs_on(span):
            words_after_labels = {precedent.after for precedent in precedents if precedent.is_label}
            if after not in words_after_labels:
                log_odds += _RUNS_ON
        return _chance(log_odds)


def _weight(precedent: Precedent, before: str, after: str) -> float:
    """Says how much a precedent counts for a mention that stands between these tokens."""
    weight = 1
    if precedent.before == before:
        weight += _SAME_WORD_BEFORE
    if precedent.after == after:
        weight += _SAME_WORD_AFTER
    return weight


def _bonus_for_verdicts(precedents: Sequence[Precedent]) -> float:
    """Gives what a name gains or loses even where the model has learned from its precedents."""
    was_labelled = any(precedent.is_label for precedent in precedents)
    was_refused = any(not precedent.is_label for precedent in precedents)
    if was_labelled and was_refused:
        return _LABELLED + _REFUSED
    if was_labelled:
        return _LABELLED
    if was_refused:
        return _REFUSED + _NEVER_LABELLED
    return 0


def _shift(precedents: Sequence[Precedent], weights: Sequence[float]) -> float:
    """Finds, by halving, the likeliest error in the model's log odds under a normal prior."""
    labels = 0.0
    weight_at: dict[float, float] = defaultdict(float)
    for precedent, weight in zip(precedents, weights, strict=True):
        if precedent.is_label:
            labels += weight
        weight_at[_log_odds(precedent.chance)] += weight
    # This is `_chance` with the exponentials taken out of the loop, which each request runs.
    odds_against = [(math.exp(-odds), weight) for odds, weight in weight_at.items()]
    shift = 0.0
    step = _FURTHEST_SHIFT / 2
    for _ in range(_HALVINGS):
        factor = math.exp(-shift)
        expected = 0.0
        for against, weight in odds_against:
            expected += weight / (1 + against * factor)
        shift += math.copysign(step, labels - expected - shift / _VARIANCE_OF_SHIFT)
        step /= 2
    return shift


def _log_odds(chance: float) -> float:
    chance = min(max(chance, _LEAST_CHANCE), _MOST_CHANCE)
    return math.log(chance / (1 - chance))


def _chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))
