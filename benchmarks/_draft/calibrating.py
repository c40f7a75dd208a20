"""Fits the draft's calibration on documents that have reference counts."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import median

import numpy as np

from benchmarks._counted import CountedDocument
from benchmarks._draft.matching import Reference, is_that_file, is_that_transaction
from benchmarks._draft.scores import RULES, judged, reference_size
from counting.draft.calibration import Calibration, Scale, log_odds
from counting.draft.candidates import Candidates
from counting.draft.rows import Draft, DraftRow
from extraction.odds import sigmoid

# A long document has a long tail of unlikely names, but few more files for that.
_FLOOR_OF_FILES = 0.3
_WIDEST = 0.4


class _Judged:
    """One document's possible files or transactions, beside its reference count."""

    def __init__(
        self,
        rows: Sequence[DraftRow],
        references: Sequence[Reference],
        fits: Callable[[DraftRow, Reference], bool],
    ) -> None:
        self.chances = np.array([row.confidence for row in rows])
        self.verdicts = np.array(judged(rows, references, fits), dtype=float)
        self.functions = sum(0.5 if reference["arguable"] else 1 for reference in references)


class Case:
    """One document's candidates, which can be chosen among with any calibration."""

    def __init__(self, counted: CountedDocument, candidates: Candidates) -> None:
        self.counted = counted
        self.candidates = candidates
        files = [each.row for each in candidates.files]
        transactions = [each.row for each in candidates.transactions]
        self.files = _Judged(files, counted.count["files"], is_that_file)
        self.transactions = _Judged(transactions, counted.count["processes"], is_that_transaction)

    def draft(self, calibration: Calibration) -> Draft:
        functions, perhaps = self.candidates.choose(calibration)
        return Draft(RULES, tuple(functions), tuple(perhaps), calibration.spread)


def calibrate(cases: Sequence[Case]) -> Calibration:
    files = _scale([case.files for case in cases], _FLOOR_OF_FILES)
    transactions = _scale([case.transactions for case in cases], 0)
    calibration = Calibration(files, transactions, spread=(1, 1))
    return replace(calibration, spread=_spread(cases, calibration))


def _scale(documents: Sequence[_Judged], floor: float) -> Scale:
    slope, shift = _regression(documents).round(3).tolist()
    scale = Scale(slope, shift, reach=1, floor=floor)
    expected = [max(1, scale.expected(scale.confidences(own.chances))) for own in documents]
    ratios = [own.functions / found for own, found in zip(documents, expected, strict=True)]
    return scale._replace(reach=round(median(ratios), 2))


def _regression(documents: Sequence[_Judged]) -> np.ndarray:
    """A logistic regression, in which a long document weighs little more than a short one."""
    chances, right = np.vstack([own.verdicts for own in documents]).T
    say = np.concatenate([np.full(len(own.verdicts), own.functions**-0.7) for own in documents])
    table = np.column_stack([log_odds(chances), np.ones(len(chances))])
    weights = np.zeros(2)
    for _ in range(12):
        fitted = sigmoid(table @ weights)
        curvature = (table.T * say * fitted * (1 - fitted)) @ table
        weights -= np.linalg.solve(curvature, table.T @ (say * (fitted - right)))
    return weights


def _spread(cases: Sequence[Case], calibration: Calibration) -> tuple[float, float]:
    """The least and the greatest ratio of reference to draft, up to the widest useful range."""
    ratios = [
        reference_size(case.counted.count) / max(1, float(case.draft(calibration).unadjusted))
        for case in cases
    ]
    return round(max(1 - _WIDEST, min(ratios)), 2), round(min(1 + _WIDEST, max(ratios)), 2)
