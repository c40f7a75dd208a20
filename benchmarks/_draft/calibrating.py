"""Fits the draft's calibration on documents that have reference counts."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import median

import numpy as np

from benchmarks._counted import CountedDocument
from benchmarks._draft.matching import Fits, Reference, is_that_file, is_that_transaction
from benchmarks._draft.scores import RULES, counted_share, judge_rows, reference_size
from counting.draft.calibration import Calibration, Scale, log_odds
from counting.draft.candidates import Candidates
from counting.draft.rows import Draft, DraftRow
from extraction.odds import sigmoid

# A long document has a long tail of unlikely names, but few more files for that.
_FLOOR_OF_FILES = 0.3
_WIDEST_SPREAD = 0.4
# Each row weighs as its document's number of functions to this power.
_WEIGHT_EXPONENT = -0.7
_NEWTON_STEPS = 12


class _Judged:
    """One document's possible files or transactions, beside its reference count."""

    def __init__(
        self, rows: Sequence[DraftRow], references: Sequence[Reference], fits: Fits
    ) -> None:
        self.chances = np.array([row.confidence for row in rows])
        self.verdicts = np.array(judge_rows(rows, references, fits), dtype=float)
        self.functions = sum(map(counted_share, references))


class Case:
    """One document's candidates, which can be chosen among with any calibration."""

    def __init__(self, counted: CountedDocument, candidates: Candidates) -> None:
        self.counted = counted
        self.candidates = candidates
        files = [file.row for file in candidates.files]
        transactions = [transaction.row for transaction in candidates.transactions]
        self.files = _Judged(files, counted.count["files"], is_that_file)
        self.transactions = _Judged(transactions, counted.count["processes"], is_that_transaction)

    def draft(self, calibration: Calibration) -> Draft:
        functions, perhaps = self.candidates.choose(calibration)
        return Draft(RULES, tuple(functions), tuple(perhaps), calibration.spread)


def calibrate(cases: Sequence[Case]) -> Calibration:
    """Fits the scales of files and of transactions, and then the range of the size."""
    files = _scale([case.files for case in cases], floor=_FLOOR_OF_FILES)
    transactions = _scale([case.transactions for case in cases], floor=0)
    calibration = Calibration(files, transactions, spread=(1, 1))
    return replace(calibration, spread=_spread(cases, calibration))


def _scale(documents: Sequence[_Judged], floor: float) -> Scale:
    slope, shift = _regression(documents).round(3).tolist()
    scale = Scale(slope, shift, reach=1, floor=floor)
    ratios = []
    for document in documents:
        expected = scale.expected(scale.confidences(document.chances))
        ratios.append(document.functions / max(1, expected))
    return scale._replace(reach=round(median(ratios), 2))


def _regression(documents: Sequence[_Judged]) -> np.ndarray:
    """Fits a logistic regression by Newton's method, and gives its slope and intercept.

    A long document weighs little more than a short one.
    """
    chances, right = np.vstack([document.verdicts for document in documents]).T
    weights = np.repeat(
        [document.functions**_WEIGHT_EXPONENT for document in documents],
        [len(document.verdicts) for document in documents],
    )
    features = np.column_stack([log_odds(chances), np.ones(len(chances))])
    coefficients = np.zeros(2)
    for _ in range(_NEWTON_STEPS):
        fitted = sigmoid(features @ coefficients)
        gradient = features.T @ (weights * (fitted - right))
        curvature = (features.T * weights * fitted * (1 - fitted)) @ features
        coefficients -= np.linalg.solve(curvature, gradient)
    return coefficients


def _spread(cases: Sequence[Case], calibration: Calibration) -> tuple[float, float]:
    """Gives the least and greatest ratio of reference to draft, up to the widest useful range."""
    ratios = []
    for case in cases:
        drafted_size = float(case.draft(calibration).unadjusted)
        ratios.append(reference_size(case.counted.count) / max(1, drafted_size))
    least = max(1 - _WIDEST_SPREAD, min(ratios))
    greatest = min(1 + _WIDEST_SPREAD, max(ratios))
    return round(least, 2), round(greatest, 2)
