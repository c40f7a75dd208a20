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
_STANDARD_ERRORS = 1.645


def text_hash(text: str) -> int:
    """Gives a number that is the same for two spellings of a text, in every process and release."""
    return int.from_bytes(hashlib.sha256(name_key(text).encode()).digest()[:8])


def stable_sample(records: Sequence[Record], size: int) -> list[Record]:
    """Samples by hash, so that the next retrain takes much the same rows, with cached vectors."""
    return heapq.nsmallest(size, records, key=lambda record: text_hash(record.text))


def is_held_out(text: str) -> bool:
    return text_hash(text) % ONE_IN == 0


def falls_short(candidate: Sequence[Score], other: Sequence[Score]) -> bool:
    """Says whether F1 on the same rows is lower by 0.02 or more, and beyond chance.

    Chance is judged by a one-sided jackknife test at 5%.
    """
    if len(candidate) < ENOUGH_ROWS:
        return False
    ours = sum(candidate, Score())
    theirs = sum(other, Score())
    losses = [_f1(theirs, row) - _f1(ours, own) for own, row in zip(candidate, other, strict=True)]
    mean = sum(losses) / len(losses)
    error = math.sqrt((len(losses) - 1) / len(losses) * sum((loss - mean) ** 2 for loss in losses))
    return _f1(theirs, Score()) - _f1(ours, Score()) >= max(_LEAST_LOSS, _STANDARD_ERRORS * error)


def _f1(total: Score, left_out: Score) -> float:
    f1 = Score(total.tp - left_out.tp, total.fp - left_out.fp, total.fn - left_out.fn).f1
    return 1.0 if f1 is None else f1


def clearly_worse(
    candidate_trial: "Model | None", live_trial: "Model | None", held_out: Sequence[Record]
) -> bool:
    """Whether to hold a new version back. Neither model may have learned from these records."""
    records = [record for record in held_out if record.spans is not None]
    if candidate_trial is None or live_trial is None or len(records) < ENOUGH_ROWS:
        return False
    candidate = score_each(records, candidate_trial.extract_records(records))
    live = score_each(records, live_trial.extract_records(records))
    return falls_short(candidate, live)
