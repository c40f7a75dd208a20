"""The order of work: which requirements the model would learn most from."""

import heapq
import math
from collections import Counter
from collections.abc import Sequence

from extraction.records import Suggestion
from extraction.text import name_stem

_LEFT_AFTER_A_LABEL = 0.3
_NEARLY_THE_BEST = 0.99  # A gain this near to the next one's is taken, which spares most updates.


def _doubt_by_stem(text: str, candidates: Sequence[Suggestion]) -> dict[str, float]:
    """Gives the greatest doubt about each name in a text. It is highest at a chance of a half."""
    doubt: dict[str, float] = {}
    for start, end, chance in candidates:
        stem = name_stem(text[start:end])
        doubt[stem] = max(doubt.get(stem, 0), chance * (1 - chance))
    return doubt


def priorities(texts: Sequence[str], candidates: Sequence[Sequence[Suggestion]]) -> list[float]:
    """Rates each requirement by the doubt that labelling it would settle.

    Doubt about names that recur in the project counts for more. Each requirement that is put ahead
    settles most of the doubt about its names, so the order does not ask the same question twice in
    a row.
    """
    doubts = [_doubt_by_stem(text, found) for text, found in zip(texts, candidates, strict=True)]
    in_project: Counter[str] = Counter()
    for doubt in doubts:
        in_project.update(doubt)
    worth = {stem: math.sqrt(total) for stem, total in in_project.items()}

    def gain(row: int) -> float:
        return sum(doubt * worth[stem] for stem, doubt in doubts[row].items())

    result = [0.0] * len(texts)
    # A heap of negated gains. They only fall, so each is brought up to date when it is on top.
    waiting = sorted((-gain(row), row) for row in range(len(texts)))
    while waiting:
        _, row = heapq.heappop(waiting)
        result[row] = gain(row)
        next_gain = -waiting[0][0] if waiting else 0
        if result[row] < _NEARLY_THE_BEST * next_gain:
            heapq.heappush(waiting, (-result[row], row))
            continue
        for stem in doubts[row]:
            worth[stem] *= _LEFT_AFTER_A_LABEL
    return result
