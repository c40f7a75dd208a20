"""What each stage should say of a marked specification's candidates."""

from typing import NamedTuple

import numpy as np

from counting.draft.analysis import Analysis
from counting.draft.phrases import Phrase
from counting.verbs import VerbAction
from extraction.starter.specifications import Specification
from extraction.text.names import loose_stem

_NONE = 0  # The number of a name that is no file's, or of a phrase that is no transaction.
_MOST_TRANSACTIONS = 1000  # No specification lists so many.


class RightAnswers(NamedTuple):
    """What one stage should say of each of its candidates."""

    right: np.ndarray
    is_used: np.ndarray
    """Whether the scorer learns from that candidate."""


class Truth:
    """Has a method for each of the `STAGES`, which gives its right answers."""

    def __init__(self, analysis: Analysis, specification: Specification) -> None:
        self._analysis = analysis
        file_of_stem = {}
        for number, file in enumerate(specification.files.values(), 1):
            for name in file.names:
                file_of_stem[loose_stem(name)] = number
        # The number of each name's file, and of each phrase's transaction.
        self._files = [file_of_stem.get(name.stem, _NONE) for name in analysis.names]
        self._transactions = [_transaction_of(phrase, specification) for phrase in analysis.phrases]

    def name(self) -> RightAnswers:
        return _all_used([number != _NONE for number in self._files])

    def same_file(self) -> RightAnswers:
        """Only pairs with at least one name of a file are used."""
        pairs = self._analysis.name_pairs
        are_files = [number != _NONE for number in self._files]
        return RightAnswers(pairs.equal(self._files), is_used=pairs.higher(are_files) > 0)

    def file(self) -> RightAnswers:
        return _first_of_each([self._files[group.lead] for group in self._analysis.files])

    def same_transaction(self) -> RightAnswers:
        """Only pairs of true mentions are used: whether a phrase is one is for the next stage."""
        pairs = self._analysis.phrase_pairs
        return RightAnswers(pairs.equal(self._transactions), is_used=pairs.both(self._transactions))

    def transaction(self) -> RightAnswers:
        groups = self._analysis.transactions
        return _first_of_each([self._transactions[group.lead] for group in groups])


def _transaction_of(phrase: Phrase, specification: Specification) -> int:
    """Gives the number of the transaction that the specification marks at the phrase."""
    for action in specification.examples[phrase.position].actions:
        if not action.span.overlaps(phrase.span):
            continue
        # An action with several objects lists a transaction for each.
        last = len(action.transactions) - 1
        number = action.transactions[min(phrase.data.order, last)]
        # One "manage" stands for four transactions, which the text may also name one by one.
        if action.kind == "CRUD" and phrase.is_upkeep:
            step = 1 + VerbAction.MAINTAIN.parts.index(phrase.action)
            return number + step * _MOST_TRANSACTIONS
        return number
    return _NONE


def _first_of_each(numbers: list[int]) -> RightAnswers:
    """Takes the first group of each function as right, and a second one as wrong."""
    seen = {_NONE}
    right = []
    for number in numbers:
        right.append(number not in seen)
        seen.add(number)
    return _all_used(right)


def _all_used(right: list[bool]) -> RightAnswers:
    return RightAnswers(np.array(right), is_used=np.ones(len(right), dtype=bool))
