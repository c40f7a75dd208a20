"""Fits the draft's calibration on documents that have reference counts."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from statistics import median
from typing import NamedTuple

import numpy as np

from benchmarks._counted import Counted
from benchmarks._draft.matching import is_that_file, is_that_transaction
from benchmarks._draft.scores import RULES, judged, reference_size
from counting.draft.calibration import FILES, SIGNS, TRANSACTIONS, Calibration
from counting.draft.candidates import Candidates
from counting.draft.rows import Draft
from counting.draft.scorers import as_table, sigmoid

_PENALTY = 3.0
_USUAL_COUNT = 20
_WIDEST = 0.4


class _Examples(NamedTuple):
    whole: np.ndarray
    """A row of signs for each candidate."""
    table: np.ndarray
    """Those of the candidates that are firmly right or wrong."""
    right: np.ndarray
    functions: float
    """How many the reference has. An arguable one counts half."""


class Case:
    """One document's candidates, which can be chosen among with any calibration."""

    def __init__(self, counted: Counted, candidates: Candidates) -> None:
        self.counted = counted
        self.candidates = candidates

    def draft(self, calibration: Calibration) -> Draft:
        functions, perhaps = self.candidates.choose(calibration)
        low, high = calibration.spread
        return Draft(RULES, tuple(functions), tuple(perhaps), (low, high))

    @cached_property
    def examples(self) -> dict[str, _Examples]:
        count = self.counted.count
        files = [each.row for each in self.candidates.files]
        transactions = [each.row for each in self.candidates.transactions]
        parts = {
            FILES: (files, count["files"], is_that_file),
            TRANSACTIONS: (transactions, count["processes"], is_that_transaction),
        }
        examples = {}
        for part, (rows, references, fits) in parts.items():
            verdicts = judged(rows, references, fits)
            whole = as_table(self.candidates.signs(part), SIGNS[part])
            right = np.array([is_right for _, is_right in verdicts.values()], dtype=float)
            functions = sum(0.5 if reference["arguable"] else 1 for reference in references)
            examples[part] = _Examples(whole, whole[list(verdicts)], right, functions)
        return examples


def calibrate(cases: Sequence[Case]) -> Calibration:
    weights = {}
    reach = {}
    for part in SIGNS:
        examples = [case.examples[part] for case in cases]
        weights[part] = _regression(examples).round(3).tolist()
        ratios = [own.functions / sigmoid(own.whole @ weights[part]).sum() for own in examples]
        reach[part] = round(float(median(ratios)), 2)
    calibration = Calibration(weights, reach, spread=(1, 1))
    return replace(calibration, spread=_spread(cases, calibration))


def _regression(examples: Sequence[_Examples]) -> np.ndarray:
    """A logistic regression, in which a long document weighs little more than a short one."""
    table = np.vstack([own.table for own in examples]).astype(float)
    right = np.concatenate([own.right for own in examples])
    shares = [np.full(len(own.right), (_USUAL_COUNT / own.functions) ** 0.7) for own in examples]
    say = np.concatenate(shares)
    penalty = np.diag(_PENALTY * table.var(axis=0))
    weights = np.zeros(table.shape[1])
    for _ in range(12):
        chances = sigmoid(table @ weights)
        curvature = (table.T * say * chances * (1 - chances)) @ table + penalty
        slope = table.T @ (say * (chances - right)) + penalty @ weights
        weights -= np.linalg.lstsq(curvature, slope)[0]
    return weights


def _spread(cases: Sequence[Case], calibration: Calibration) -> list[float]:
    """The least and the greatest ratio of reference to draft, less one document at each end."""
    ratios = sorted(
        reference_size(case.counted.count) / float(case.draft(calibration).unadjusted)
        for case in cases
    )
    ends = np.clip([ratios[1], ratios[-2]], 1 - _WIDEST, 1 + _WIDEST)
    return ends.round(2).tolist()
