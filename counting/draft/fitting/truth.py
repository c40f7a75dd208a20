"""What each stage should say of a marked specification's candidates."""

import numpy as np

from counting.draft.analysis import Analysis
from counting.draft.phrases import Phrase
from counting.verbs import VerbAction
from extraction.starter.specifications import Specification
from extraction.text.names import loose_stem

_NONE = 0
_MOST_TRANSACTIONS = 1000
_UPKEEP = VerbAction.MAINTAIN.parts


class Truth:
    """Gives, for each stage, the right answers and how much each weighs."""

    def __init__(self, analysis: Analysis, specification: Specification) -> None:
        self._analysis = analysis
        file_numbers = {
            loose_stem(name): number
            for number, file in enumerate(specification.files.values(), 1)
            for name in file.names
        }
        self._files = np.array([file_numbers.get(name.stem, _NONE) for name in analysis.names])
        self._transactions = np.array(
            [_transaction_of(phrase, specification) for phrase in analysis.phrases]
        )

    def name(self) -> tuple[np.ndarray, np.ndarray]:
        return self._files != _NONE, np.ones(len(self._files))

    def same_file(self) -> tuple[np.ndarray, np.ndarray]:
        pairs = self._analysis.name_pairs
        return pairs.equal(self._files.tolist()), pairs.higher(self._files != _NONE)

    def file(self) -> tuple[np.ndarray, np.ndarray]:
        return _first_of_each([self._files[group.members[0]] for group in self._analysis.files])

    def same_transaction(self) -> tuple[np.ndarray, np.ndarray]:
        """Only pairs of true mentions count: whether a phrase is one is for the next stage."""
        pairs = self._analysis.phrase_pairs
        return pairs.equal(self._transactions.tolist()), pairs.lower(self._transactions != _NONE)

    def transaction(self) -> tuple[np.ndarray, np.ndarray]:
        leads = [group.members[0] for group in self._analysis.transactions]
        return _first_of_each(self._transactions[leads].tolist())


def _transaction_of(phrase: Phrase, specification: Specification) -> int:
    for action in specification.examples[phrase.position].actions:
        if action.span.overlaps(phrase.span):
            number = action.transactions[min(phrase.data.order, len(action.transactions) - 1)]
            # One "manage" stands for four transactions, which the text may also name one by one.
            if action.kind == "CRUD" and phrase.action in _UPKEEP:
                return number + _MOST_TRANSACTIONS * (1 + _UPKEEP.index(phrase.action))
            return number
    return _NONE


def _first_of_each(numbers: list[int]) -> tuple[np.ndarray, np.ndarray]:
    """A second group for the same function is wrong."""
    seen = {_NONE}
    right = []
    for number in numbers:
        right.append(number not in seen)
        seen.add(number)
    return np.array(right), np.ones(len(right))
