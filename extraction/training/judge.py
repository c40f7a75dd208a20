"""A second look at each candidate, which gives its final, calibrated confidence.

The tagger sees one requirement at a time. The judge also knows how the name fared elsewhere in the
project, whether the team has used it before, and how much it sounds like their past names. It is a
logistic regression.
"""

import json
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from statistics import median
from typing import ClassVar, NamedTuple

import numpy as np

from extraction.methods import TAGGERS
from extraction.odds import sigmoid
from extraction.records import Record, Suggestion
from extraction.taggers import Setup
from extraction.text import fold, name_key, name_stem, tokenize
from extraction.text.languages import BY_CODE
from extraction.text.not_data import broken_rule
from extraction.training.language_model import NameModel

Candidates = Sequence[Sequence[Suggestion]]


class Evidence(NamedTuple):
    """What is known of one candidate, or the weight that each of those things carries."""

    constant: float
    log_odds: float
    """The tagger's own view."""
    agreement: float
    """Above 0 if the tagger took the name for a DF in most of its other places in the project."""
    frequency: float
    not_data: float
    known: float
    fluency: float


NEUTRAL_WEIGHTS = Evidence(0, 0.7, 0.5, 0, 0, 0, 0.1)
# Where the team labels as the starter corpus does. Held-out labels move the weights on from here.
USUAL_WEIGHTS = {
    (tagger, code): Evidence(*language.judge_weights.get(tagger, NEUTRAL_WEIGHTS))
    for tagger in TAGGERS
    for code, language in BY_CODE.items()
}
# Held-out rows share their names with the rest, so they overrate how much a familiar name is worth.
_TRUST_IN_USUAL = Evidence(60, 300, 10, 50, 2, 300, 1000)
_TEXTS_AT_ONCE = 1000  # Counting names takes time that grows with the square of this.
_NOT_A_WORD = re.compile(r"[\W_]+")


@dataclass(frozen=True)
class Judge:
    name: ClassVar[str] = "judge"
    weights: Evidence
    known: frozenset[str] = frozenset()
    """The stems of the team's own names."""
    waived: frozenset[str] = frozenset()
    """The rules of labelling that the team's own names break."""
    name_model: NameModel | None = None
    usual_surprise: float = 0.0

    def knowing(self, names: Iterable[str]) -> "Judge":
        keys = set(map(name_key, names))
        return replace(
            self,
            known=frozenset(map(name_stem, keys)),
            waived=frozenset(filter(None, map(broken_rule, keys))),
        )

    def with_language_model(self, names: Iterable[str], order: int) -> "Judge":
        """Adds a language model of the names.

        What is usual comes from names that it has not seen, for it will be asked about those.
        """
        split = [_tokens(key) for key in sorted(set(map(name_key, names)))]
        half = NameModel.fit(split[::2], order)
        usual = median(math.log(half.perplexity(tokens)) for tokens in split[1::2] or split)
        return replace(self, name_model=NameModel.fit(split, order), usual_surprise=usual)

    def weigh(self, texts: Sequence[str], candidates: Candidates) -> list[list[Suggestion]]:
        chances = iter(sigmoid(self.evidence(texts, candidates) @ self.weights).tolist())
        return [
            [Suggestion(start, end, next(chances)) for start, end, _ in own] for own in candidates
        ]

    def calibrated(self, evidence: np.ndarray, right: np.ndarray) -> "Judge":
        """Refits the weights.

        A pull towards the present ones keeps a few rows from moving them far.
        """
        usual, trust = np.array(self.weights), np.diag(_TRUST_IN_USUAL)
        # The loss never curves more than this, so these steps cannot overshoot as Newton's do.
        step, weights = np.linalg.inv(evidence.T @ evidence / 4 + trust), usual.copy()
        for _ in range(200):
            weights -= step @ (
                evidence.T @ (sigmoid(evidence @ weights) - right) + trust @ (weights - usual)
            )
        return replace(self, weights=Evidence(*weights.tolist()))

    def evidence(self, texts: Sequence[str], candidates: Candidates) -> np.ndarray:
        """One row for each candidate, with the columns of `Evidence`."""
        portions = len(texts) // _TEXTS_AT_ONCE + 1
        edges = [len(texts) * done // portions for done in range(portions + 1)]
        return np.concatenate(
            [self._evidence(texts[a:b], candidates[a:b]) for a, b in pairwise(edges)]
        )

    def _evidence(self, texts: Sequence[str], candidates: Candidates) -> np.ndarray:
        folded = [fold(text) for text in texts]
        numbers: dict[str, int] = {}
        spelled = (
            text[start:end]
            for text, own in zip(folded, candidates, strict=True)
            for start, end, _ in own
        )
        name = np.array([numbers.setdefault(each, len(numbers)) for each in spelled], dtype=int)
        if not numbers:
            return np.zeros((0, len(Evidence._fields)))
        chance = np.array([each.confidence for own in candidates for each in own]).clip(
            1e-4, 1 - 1e-4
        )
        places = np.maximum(_count_places(numbers, folded), np.bincount(name))[name]
        elsewhere = np.bincount(name, chance)[name] - chance
        frequency = np.log(places.clip(max=50))
        return np.column_stack(
            [
                np.ones(len(name)),
                np.log(chance / (1 - chance)),
                (elsewhere - (places - 1) / 2) / (places + 1),
                # Centred, so that a short list of requirements is not judged harshly.
                frequency - frequency.mean(),
                np.array([self._facts(each) for each in numbers])[name],
            ]
        )

    def _facts(self, name: str) -> tuple[bool, bool, float]:
        stem, rule, tokens = _analyse(name)
        surprise = (
            math.log(self.name_model.perplexity(tokens)) if self.name_model else self.usual_surprise
        )
        fluency = max(-2, min(2, self.usual_surprise - surprise))
        return rule is not None and rule not in self.waived, stem in self.known, fluency

    def save(self) -> dict[str, bytes]:
        state = {
            "weights": self.weights._asdict(),
            "known": sorted(self.known),
            "waived": sorted(self.waived),
            "usual_surprise": self.usual_surprise,
        }
        files = {"judge.json": json.dumps(state).encode()}
        return files | ({"names.arpa": self.name_model.arpa} if self.name_model else {})

    @classmethod
    def load(cls, files: Mapping[str, bytes], setup: Setup) -> "Judge":
        state = json.loads(files["judge.json"])
        name_model = NameModel(files["names.arpa"]) if "names.arpa" in files else None
        known, waived = frozenset(state["known"]), frozenset(state["waived"])
        return cls(Evidence(**state["weights"]), known, waived, name_model, state["usual_surprise"])


def are_right(records: Sequence[Record], candidates: Candidates) -> np.ndarray:
    pairs = zip(records, candidates, strict=True)
    return np.array(
        [each.span in (record.spans or ()) for record, own in pairs for each in own], dtype=float
    )


def _count_places(names: Iterable[str], texts: Sequence[str]) -> list[int]:
    """English names count as whole words. Chinese has no spaces to go by."""
    everything = "\n".join(texts)
    words = f" {_NOT_A_WORD.sub('  ', everything)} "
    return [
        words.count(f" {_NOT_A_WORD.sub('  ', n)} ") if n.isascii() else everything.count(n)
        for n in names
    ]


@lru_cache(maxsize=50_000)
def _analyse(name: str) -> tuple[str, str | None, list[str]]:
    key = name_key(name)
    return name_stem(key), broken_rule(key), _tokens(key)


def _tokens(key: str) -> list[str]:
    return [token.of(key) for token in tokenize(key)]
