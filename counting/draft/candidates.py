"""All that one language's documents may ask for, and the choice of what to count."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

import numpy as np

from counting.draft.analysis import Analysis
from counting.draft.calibration import Calibration, Scale
from counting.draft.files import CountedFiles, File, find_files
from counting.draft.rows import Row
from counting.draft.transactions import Transaction, find_transactions

Candidate = TypeVar("Candidate", File, Transaction)
_LEAST_PERHAPS = 0.01


class Choice(NamedTuple):
    functions: list[Row]
    perhaps: list[Row]


class Candidates:
    """Its rows have the scorers' own chances, the likeliest first."""

    def __init__(self, analysis: Analysis, marker: str) -> None:
        self.marker = marker
        self._analysis = analysis
        self.files = find_files(analysis)
        self.transactions = find_transactions(analysis)

    def choose(self, calibration: Calibration) -> Choice:
        """The counted rows come as a reader expects them: files, then the document's order."""
        files, other_files = _split(self.files, calibration.files)
        transactions, other_transactions = _split(self.transactions, calibration.transactions)
        transactions.sort(key=lambda each: (each.phrases[0].position, each.phrases[0].span))
        counted = CountedFiles(files, self._analysis)
        linked = [counted.linked(each) for each in transactions]
        functions = [*counted.completed(other_files, linked), *linked]

        rest = [each.row for each in other_files[: len(functions)]]
        rest += map(counted.linked, other_transactions[: len(functions)])
        rest.sort(key=lambda row: -row.confidence)
        perhaps = [row for row in rest[: len(functions)] if row.confidence >= _LEAST_PERHAPS]
        return Choice(functions, perhaps)


def _split(
    candidates: Sequence[Candidate], scale: Scale
) -> tuple[list[Candidate], list[Candidate]]:
    """Those to count and the rest, each with its calibrated confidence."""
    chances = np.array([each.row.confidence for each in candidates])
    confidences = scale.confidences(chances)
    ranked = [
        each._replace(row=replace(each.row, confidence=confidence))
        for each, confidence in zip(candidates, confidences.tolist(), strict=True)
    ]
    count = scale.how_many(confidences)
    # The four rows of one "manage" have one chance, and are counted together.
    while 0 < count < len(ranked) and chances[count] == chances[count - 1]:
        count += 1
    return ranked[:count], ranked[count:]
