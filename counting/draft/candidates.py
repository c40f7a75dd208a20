"""All that one language's documents may ask for, and the choice of what to count."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

import numpy as np

from counting.draft.analysis import Analysis
from counting.draft.calibration import Calibration, Scale
from counting.draft.files import CandidateFile, CountedFiles, find_files
from counting.draft.modules import grouped_by_file
from counting.draft.rows import DraftRow
from counting.draft.taught.lessons import Lesson
from counting.draft.taught.rows import LessonIndex
from counting.draft.transactions import CandidateTransaction, find_transactions
from extraction.records import Span

Candidate = TypeVar("Candidate", CandidateFile, CandidateTransaction)
_LEAST_PERHAPS = 0.01
_CONFIRMED = 0.99
# It stays among the less likely candidates, where an expert who disagrees can find it.
_REJECTED = 0.02


class Selection(NamedTuple):
    """The rows that a draft counts, and the less likely ones that it shows."""

    functions: list[DraftRow]
    perhaps: list[DraftRow]


class Candidates:
    """The possible files and transactions, the likeliest first, with uncalibrated chances."""

    def __init__(self, analysis: Analysis, marker: str, lessons: Sequence[Lesson] = ()) -> None:
        self.marker = marker
        self.analysis = analysis
        self._lessons = LessonIndex(lessons)
        self.files = self._lessons.merged(find_files(analysis))
        self.transactions = find_transactions(analysis)

    def choose(self, calibration: Calibration) -> Selection:
        """Chooses what to count. Files come first, then transactions in the document's order."""
        files, other_files = self._split_files(calibration.files)
        transactions, other_transactions = self._split_transactions(calibration.transactions)
        transactions.sort(key=_place_in_document)

        counted_files = CountedFiles(files, self.analysis)
        transaction_rows = list(map(counted_files.row_with_uses, transactions))
        functions = counted_files.file_rows(other_files, transaction_rows) + transaction_rows
        other_file_rows = [file.row for file in other_files]
        functions = self._lessons.applied_to(functions, other_file_rows)
        functions = grouped_by_file(functions)

        most = len(functions)
        rest = other_file_rows[:most]
        rest += map(counted_files.row_with_uses, other_transactions[:most])
        rest.sort(key=lambda row: -row.confidence)
        perhaps = [row for row in rest[:most] if row.confidence >= _LEAST_PERHAPS]
        return Selection(functions, perhaps)

    def _split_files(self, scale: Scale) -> tuple[list[CandidateFile], list[CandidateFile]]:
        """Gives the files to count, and the rest. Verdicts change how many are expected."""
        files = [self._with_verdict(file) for file in _calibrated(self.files, scale)]
        files.sort(key=lambda file: -file.row.confidence)
        return self._split(files, _how_many(files, scale))

    def _split_transactions(
        self, scale: Scale
    ) -> tuple[list[CandidateTransaction], list[CandidateTransaction]]:
        """Does the same for transactions, where verdicts say nothing of how many there are."""
        drafted = _calibrated(self.transactions, scale)
        judged = [self._with_verdict(transaction) for transaction in drafted]
        return self._split(judged, _how_many(drafted, scale))

    def _with_verdict(self, candidate: Candidate) -> Candidate:
        """Replaces the confidence of a candidate that an expert has confirmed or rejected."""
        is_counted = self._lessons.is_counted(candidate.row)
        if is_counted is None:
            return candidate
        return _with_confidence(candidate, _CONFIRMED if is_counted else _REJECTED)

    def _split(
        self, candidates: Sequence[Candidate], count: int
    ) -> tuple[list[Candidate], list[Candidate]]:
        """Parts the first `count` candidates from the rest, unless a lesson says otherwise."""
        counted = []
        rest = []
        for rank, candidate in enumerate(candidates):
            is_counted = self._lessons.is_counted(candidate.row)
            if is_counted is None:
                is_counted = rank < count
            if is_counted:
                counted.append(candidate)
            else:
                rest.append(candidate)
        return counted, rest


def _place_in_document(transaction: CandidateTransaction) -> tuple[int, Span]:
    lead = transaction.phrases[0]
    return lead.position, lead.span


def _confidences(candidates: Sequence[Candidate]) -> np.ndarray:
    return np.array([candidate.row.confidence for candidate in candidates])


def _calibrated(candidates: Sequence[Candidate], scale: Scale) -> list[Candidate]:
    confidences = scale.confidences(_confidences(candidates)).tolist()
    return list(map(_with_confidence, candidates, confidences))


def _with_confidence(candidate: Candidate, confidence: float) -> Candidate:
    return candidate._replace(row=replace(candidate.row, confidence=confidence))


def _how_many(likeliest_first: Sequence[Candidate], scale: Scale) -> int:
    confidences = _confidences(likeliest_first)
    count = scale.how_many(confidences)
    # The four rows of one "manage" have one chance, and are counted together.
    while 0 < count < len(confidences) and confidences[count] == confidences[count - 1]:
        count += 1
    return count
