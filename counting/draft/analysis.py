"""From marked statements to scored candidates, one stage after another."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from counting.draft.file_features import (
    are_two_files,
    name_features,
    name_group_features,
    name_pair_features,
    name_pairs,
    use_features,
)
from counting.draft.names import CandidateName, gather_names
from counting.draft.pairs import Group, Pairs, group_alike
from counting.draft.phrase_features import are_two_transactions, phrase_pair_features, phrase_pairs
from counting.draft.phrases import MarkedStatement, Phrase, find_phrases
from counting.draft.scorers import Features, Scorer
from counting.draft.transaction_features import phrase_group_features, strength
from counting.verbs import STANDARD_VERBS, Verbs
from extraction.marking.statements import Statement
from extraction.text.languages.base import Language

STAGES = ("name", "same_file", "same_transaction", "transaction", "file")
"""Each has a scorer, whose features rest on the stages before it."""
_LIKELY_NAME = 0.3


@dataclass
class Analysis:
    """One language's names and phrases, grouped and scored.

    Each stage is worked out when it is first asked for, so fitting can go stage by stage.
    """

    marked: Sequence[MarkedStatement]
    language: Language
    scorers: Mapping[str, Scorer]
    verbs: Verbs = STANDARD_VERBS

    @cached_property
    def statements(self) -> list[Statement]:
        return [marked.statement for marked in self.marked]

    @cached_property
    def phrases(self) -> list[Phrase]:
        return find_phrases(self.marked, self.language, self.verbs)

    @cached_property
    def names(self) -> list[CandidateName]:
        return gather_names(self.marked, self.phrases)

    @cached_property
    def name_features(self) -> Features:
        return name_features(self.names, self.statements)

    @cached_property
    def name_chances(self) -> np.ndarray:
        """For each name, the chance that it is one of some file's names."""
        if not self.names:
            return np.zeros(0)
        return self.scorers["name"].chances(self.name_features)

    @cached_property
    def name_pairs(self) -> Pairs:
        return name_pairs(self.names, self.name_chances)

    @cached_property
    def same_file_features(self) -> Features:
        return name_pair_features(
            self.names, self.name_pairs, self.name_chances, self.name_features, self.statements
        )

    @cached_property
    def files(self) -> list[Group]:
        """The groups of `names` that are each one possible file."""
        if not self.names:
            return []
        same = self.scorers["same_file"].chances(self.same_file_features)
        same[are_two_files(self.names, self.name_pairs, self.same_file_features)] = 0
        return group_alike(self.name_chances, self.name_pairs, same)

    @cached_property
    def phrase_pairs(self) -> Pairs:
        return phrase_pairs(self.phrases)

    @cached_property
    def same_transaction_features(self) -> Features:
        file_of = {}
        # Counted from 1, since to `Pairs.equal` 0 is no value.
        for number, group in enumerate(self.files, 1):
            for member in group.members:
                if self.name_chances[member] >= _LIKELY_NAME:
                    file_of[self.names[member].stem] = number
        return phrase_pair_features(self.phrases, self.phrase_pairs, file_of)

    @cached_property
    def transactions(self) -> list[Group]:
        """The groups of `phrases` that are each one possible transaction."""
        if not self.phrases:
            return []
        same = self.scorers["same_transaction"].chances(self.same_transaction_features)
        same[are_two_transactions(self.same_transaction_features)] = 0
        strengths = [strength(phrase) for phrase in self.phrases]
        return group_alike(strengths, self.phrase_pairs, same)

    @cached_property
    def transaction_features(self) -> Features:
        stems = [name.stem for name in self.names]
        chances = dict(zip(stems, self.name_chances.tolist(), strict=True))
        return phrase_group_features(self.phrases, self.transactions, chances)

    @cached_property
    def transaction_chances(self) -> np.ndarray:
        """For each of `transactions`, the chance that a count has it."""
        if not self.transactions:
            return np.zeros(0)
        return self.scorers["transaction"].chances(self.transaction_features)

    @cached_property
    def file_features(self) -> Features:
        leads = [self.phrases[group.lead] for group in self.transactions]
        uses = use_features(self.names, self.files, leads, self.transaction_chances)
        of_groups = name_group_features(self.files, self.name_chances, self.name_features)
        return {**of_groups, **uses}

    @cached_property
    def file_chances(self) -> np.ndarray:
        """For each of `files`, the chance that a count has it."""
        if not self.files:
            return np.zeros(0)
        return self.scorers["file"].chances(self.file_features)
