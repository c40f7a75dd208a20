"""Which labels are kept back for checks, and when a difference on them is more than chance."""

import hashlib
import heapq
import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from extraction.evaluation.scores import Score, score_each
from extraction.records import Record
from extraction.text import name_key

if TYPE_CHECKING:
    from extraction.model import Model

ONE_IN = 5
ENOUGH_ROWS = 20
_LEAST_LOSS = 0.02
_STANDARD_ERRORS = 1.645  # For a one-sided test at 5%.


def text_hash(text: str) -> int:
    """Gives a number that is the same for two spellings of a text, in every process and release."""
    return int.from_bytes(hashlib.sha256(name_key(text).encode()).digest()[:8])


def stable_sample(records: Sequence[Record], size: int) -> list[Record]:
    """Samples by hash, so that the next retrain takes much the same rows, with cached vectors."""
    return heapq.nsmallest(size, records, key=lambda record: text_hash(record.text))


def is_held_out(text: str) -> bool:
    """Says whether a requirement is among those that a trial does not learn from."""
    return text_hash(text) % ONE_IN == 0


def falls_short(candidate: Sequence[Score], other: Sequence[Score]) -> bool:
    """Says whether F1 on the same rows is lower by `_LEAST_LOSS` or more, and beyond chance."""
    if len(candidate) < ENOUGH_ROWS:
        return False
    ours = sum(candidate, Score())
    theirs = sum(other, Score())
    loss = _f1_without(theirs, Score()) - _f1_without(ours, Score())
    losses_without_a_row = []
    for our_row, their_row in zip(candidate, other, strict=True):
        losses_without_a_row.append(_f1_without(theirs, their_row) - _f1_without(ours, our_row))
    return loss >= max(_LEAST_LOSS, _STANDARD_ERRORS * _jackknife_error(losses_without_a_row))


def _f1_without(total: Score, left_out: Score) -> float:
    """Gives the F1 of the other rows. It is 1 if they had nothing to find, and found nothing."""
    f1 = Score(total.tp - left_out.tp, total.fp - left_out.fp, total.fn - left_out.fn).f1
    return 1.0 if f1 is None else f1


def _jackknife_error(estimates: Sequence[float]) -> float:
    """Gives the standard error of a figure, from its value with each row left out in turn."""
    count = len(estimates)
    mean = sum(estimates) / count
    squares = sum((estimate - mean) ** 2 for estimate in estimates)
    return math.sqrt((count - 1) / count * squares)


def clearly_worse(
    candidate_trial: "Model | None", live_trial: "Model | None", held_out: Sequence[Record]
) -> bool:
    """Says whether to hold a new version back. Neither model may have learned the records."""
    records = [record for record in held_out if record.spans is not None]
    if candidate_trial is None or live_trial is None or len(records) < ENOUGH_ROWS:
        return False
    candidate = score_each(records, candidate_trial.extract_records(records))
    live = score_each(records, live_trial.extract_records(records))
    return falls_short(candidate, live)
