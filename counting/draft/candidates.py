"""All that one language's documents may ask for, and the choice of what to count."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

import numpy as np

from counting.draft.analysis import Analysis
from counting.draft.calibration import Calibration, Scale
from counting.draft.files import CandidateFile, CountedFiles, find_files
from counting.draft.rows import DraftRow
from counting.draft.taught.lessons import Lesson
from counting.draft.taught.rows import LessonIndex
from counting.draft.transactions import CandidateTransaction, find_transactions

Candidate = TypeVar("Candidate", CandidateFile, CandidateTransaction)
_LEAST_PERHAPS = 0.01
_CONFIRMED = 0.99
# It stays among the less likely candidates, where an expert who disagrees can find it.
_REJECTED = 0.02


class Selection(NamedTuple):
    functions: list[DraftRow]
    perhaps: list[DraftRow]


class Candidates:
    """Its rows have the scorers' own chances, the likeliest first."""

    def __init__(self, analysis: Analysis, marker: str, lessons: Sequence[Lesson] = ()) -> None:
        self.marker = marker
        self.analysis = analysis
        self._precedents = LessonIndex(lessons)
        self.files = self._precedents.merged(find_files(analysis))
        self.transactions = find_transactions(analysis)

    def choose(self, calibration: Calibration) -> Selection:
        """The counted rows come as a reader expects them: files, then the document's order."""
        files, other_files = self._split_files(calibration.files)
        transactions, other_transactions = self._split_transactions(calibration.transactions)
        transactions.sort(key=lambda each: (each.phrases[0].position, each.phrases[0].span))
        counted = CountedFiles(files, self.analysis)
        linked = [counted.linked(each) for each in transactions]
        functions = [*counted.completed(other_files, linked), *linked]

        rest = [each.row for each in other_files[: len(functions)]]
        rest += map(counted.linked, other_transactions[: len(functions)])
        rest.sort(key=lambda row: -row.confidence)
        perhaps = [row for row in rest[: len(functions)] if row.confidence >= _LEAST_PERHAPS]
        others = [each.row for each in other_files]
        return Selection(self._precedents.completed(functions, others), perhaps)

    def _split_files(self, scale: Scale) -> tuple[list[CandidateFile], list[CandidateFile]]:
        """Those to count and the rest. Verdicts on some change how many there are likely to be."""
        files = [self._taught(each) for each in _calibrated(self.files, scale)]
        files.sort(key=lambda each: -each.row.confidence)
        return self._split(files, _how_many(files, scale))

    def _split_transactions(
        self, scale: Scale
    ) -> tuple[list[CandidateTransaction], list[CandidateTransaction]]:
        """The same for transactions, where a verdict on one says nothing of the others' number."""
        drafted = _calibrated(self.transactions, scale)
        return self._split([self._taught(each) for each in drafted], _how_many(drafted, scale))

    def _taught(self, candidate: Candidate) -> Candidate:
        is_counted = self._precedents.is_counted(candidate.row)
        if is_counted is None:
            return candidate
        return _with_confidence(candidate, _CONFIRMED if is_counted else _REJECTED)

    def _split(
        self, candidates: Sequence[Candidate], count: int
    ) -> tuple[list[Candidate], list[Candidate]]:
        counted = []
        rest = []
        for at, each in enumerate(candidates):
            is_counted = self._precedents.is_counted(each.row)
            if is_counted or (is_counted is None and at < count):
                counted.append(each)
            else:
                rest.append(each)
        return counted, rest


def _calibrated(candidates: Sequence[Candidate], scale: Scale) -> list[Candidate]:
    chances = np.array([each.row.confidence for each in candidates])
    return list(map(_with_confidence, candidates, scale.confidences(chances).tolist()))


def _with_confidence(candidate: Candidate, confidence: float) -> Candidate:
    return candidate._replace(row=replace(candidate.row, confidence=confidence))


def _how_many(likeliest_first: Sequence[Candidate], scale: Scale) -> int:
    confidences = np.array([each.row.confidence for each in likeliest_first])
    count = scale.how_many(confidences)
    # The four rows of one "manage" have one chance, and are counted together.
    while 0 < count < len(confidences) and confidences[count] == confidences[count - 1]:
        count += 1
    return count
