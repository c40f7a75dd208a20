"""A second look at each candidate, which gives its final, calibrated confidence.

The tagger sees one requirement at a time. The judge also knows how the name fared elsewhere in the project, whether
the team has used it before, and how much it sounds like their past names. It is a logistic regression.
"""

import json
import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import median
from typing import ClassVar, NamedTuple

import numpy as np

from extraction.language_model import NameModel
from extraction.records import Record, Suggestion
from extraction.taggers import Setup
from extraction.text import name_key, name_stem, tokenize
from extraction.text.not_data import broken_rule

Candidates = Sequence[Sequence[Suggestion]]


class Evidence(NamedTuple):
    """What is known of one candidate, or the weight that each of those things carries."""

    constant: float
    log_odds: float
    agreement: float
    not_data: float
    known: float
    fluency: float


USUAL_WEIGHTS = {
    "encoder": Evidence(-0.3, 0.5, 1.5, -2.0, 0.7, 0.2),
    "crf": Evidence(0.3, 0.5, 1.5, -2.0, 0.7, 0.2),
}
_TRUST_IN_USUAL = Evidence(20, 100, 10, 2, 5, 20)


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
            self, known=frozenset(map(name_stem, keys)), waived=frozenset(filter(None, map(broken_rule, keys)))
        )

    def with_language_model(self, names: Iterable[str], order: int) -> "Judge":
        """What is usual comes from names that the model has not seen, for those are what it will be asked about."""
        split = [_tokens(key) for key in sorted(set(map(name_key, names)))]
        half = NameModel.fit(split[::2], order)
        usual = median(math.log(half.perplexity(tokens)) for tokens in split[1::2] or split)
        return replace(self, name_model=NameModel.fit(split, order), usual_surprise=usual)

    def weigh(self, texts: Sequence[str], candidates: Candidates) -> list[list[Suggestion]]:
        chances = iter(_sigmoid(self.evidence(texts, candidates) @ self.weights).tolist())
        return [[Suggestion(start, end, next(chances)) for start, end, _ in own] for own in candidates]

    def calibrated(self, evidence: np.ndarray, right: np.ndarray) -> "Judge":
        """Newton's method, with a pull towards the present weights so that a few rows cannot move them far."""
        usual, trust = np.array(self.weights), np.diag(_TRUST_IN_USUAL)
        weights = usual.copy()
        for _ in range(20):
            chances = _sigmoid(evidence @ weights)
            slope = evidence.T @ (chances - right) + trust @ (weights - usual)
            weights -= 0.5 * np.linalg.solve((evidence.T * chances * (1 - chances)) @ evidence + trust, slope)
        return replace(self, weights=Evidence(*weights.tolist()))

    def evidence(self, texts: Sequence[str], candidates: Candidates) -> np.ndarray:
        """One row for each candidate, with the columns of `Evidence`."""
        names = [text[start:end] for text, own in zip(texts, candidates, strict=True) for start, end, _ in own]
        chances = np.array([chance for own in candidates for *_, chance in own]).clip(1e-4, 1 - 1e-4)
        facts = {name: self._facts(name) for name in set(names)}
        totals: dict[str, list[float]] = defaultdict(lambda: [0.0, 0.0])
        for name, chance in zip(names, chances.tolist(), strict=True):
            total = totals[facts[name][0]]
            total[0] += chance - 0.5
            total[1] += 1
        rows = np.array([(*totals[facts[name][0]], *facts[name][1:]) for name in names]).reshape(-1, 5)
        agreement = (rows[:, 0] - (chances - 0.5)) / (rows[:, 1] + 1)
        return np.column_stack([np.ones(len(names)), np.log(chances / (1 - chances)), agreement, rows[:, 2:]])

    def _facts(self, name: str) -> tuple[str, bool, bool, float]:
        key = name_key(name)
        stem, rule, fluency = name_stem(key), broken_rule(key), 0.0
        if self.name_model:
            fluency = max(-2, min(2, self.usual_surprise - math.log(self.name_model.perplexity(_tokens(key)))))
        return stem, rule is not None and rule not in self.waived, stem in self.known, fluency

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
    return np.array([each.span in (record.spans or ()) for record, own in pairs for each in own], dtype=float)


def _tokens(key: str) -> list[str]:
    return [token.of(key) for token in tokenize(key)]


def _sigmoid(values: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-values.clip(-30, 30)))
