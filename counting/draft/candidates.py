"""All that one language's documents may ask for, and the choice of what to count."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

import numpy as np

from counting.draft.analysis import Analysis
from counting.draft.calibration import FILES, SIGNS, TRANSACTIONS, Calibration
from counting.draft.files import CountedFiles, File, find_files
from counting.draft.rows import Row
from counting.draft.scorers import Features, logit
from counting.draft.transactions import Transaction, find_transactions

Candidate = TypeVar("Candidate", File, Transaction)
_LEAST_PERHAPS = 0.01


class Choice(NamedTuple):
    functions: list[Row]
    perhaps: list[Row]


class Candidates:
    def __init__(self, analysis: Analysis, marker: str) -> None:
        self.marker = marker
        self._analysis = analysis
        self.files = find_files(analysis)
        self.transactions = find_transactions(analysis)

    def signs(self, part: str) -> Features:
        """What the calibration weighs, for each file or each transaction."""
        candidates: Sequence[File | Transaction]
        if part == FILES:
            candidates, features = self.files, self._analysis.file_features
        else:
            candidates, features = self.transactions, self._analysis.transaction_features
        groups = [each.group for each in candidates]
        signs = {name: np.asarray(features[name])[groups] for name in SIGNS[part][1:]}
        signs["scorer"] = logit(np.array([each.row.confidence for each in candidates]), 0.001)
        return signs

    def choose(self, calibration: Calibration) -> Choice:
        """The counted rows come as a reader expects them: files, then the document's order."""
        files, other_files = self._split(FILES, self.files, calibration)
        transactions, others = self._split(TRANSACTIONS, self.transactions, calibration)
        transactions.sort(key=lambda each: (each.phrases[0].position, each.phrases[0].span))
        counted = CountedFiles(files, self._analysis)
        linked = [counted.linked(each) for each in transactions]
        functions = [*counted.completed(other_files, linked), *linked]

        room = len(functions)
        rest: list[File | Transaction] = [*other_files[: len(files)], *others]
        rest.sort(key=lambda each: -each.row.confidence)
        perhaps = [
            counted.linked(each) if isinstance(each, Transaction) else each.row
            for each in rest[:room]
            if each.row.confidence >= _LEAST_PERHAPS
        ]
        return Choice(functions, perhaps)

    def _split(
        self, part: str, candidates: Sequence[Candidate], calibration: Calibration
    ) -> tuple[list[Candidate], list[Candidate]]:
        """Those to count and the rest, each with its calibrated confidence, the likeliest first."""
        if not candidates:
            return [], []
        chances = calibration.chances(part, self.signs(part))
        ranked = [
            each._replace(row=replace(each.row, confidence=float(chance)))
            for each, chance in zip(candidates, chances, strict=True)
        ]
        ranked.sort(key=lambda each: -each.row.confidence)
        count = calibration.how_many(part, chances)
        # The four rows of one "manage" are counted together or not at all.
        while (
            0 < count < len(ranked)
            and ranked[count].row.confidence == ranked[count - 1].row.confidence
        ):
            count += 1
        return ranked[:count], ranked[count:]
