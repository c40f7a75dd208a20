"""A second look at each candidate, which gives its final, calibrated confidence.

The tagger sees one requirement at a time. The calibrator, a logistic regression, also knows how
the name fared elsewhere in the project, whether the team has used it before, and how much it
sounds like their past names. Saved models call it the judge.
"""

import json
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, pairwise
from statistics import median
from typing import ClassVar, NamedTuple

import numpy as np

from extraction.odds import logit, sigmoid
from extraction.records import Record, Suggestion
from extraction.taggers import Setup
from extraction.text import fold, name_key, name_stem, tokenize
from extraction.text.languages import BY_CODE
from extraction.text.not_data import broken_rule
from extraction.training.language_model import NameModel

Candidates = Sequence[Sequence[Suggestion]]


class CandidateFacts(NamedTuple):
    """What is known of one candidate, or the weight that each of those things carries."""

    constant: float
    log_odds: float
    """The tagger's own view."""
    agreement: float
    """Above 0 if the tagger took the name for a DF in most of its other places in the project."""
    frequency: float
    """The log of how often the project has the name, against that of the other candidates."""
    not_data: float
    """1 if it breaks a rule of labelling that the team keeps to."""
    known: float
    """1 if the team has used the name before."""
    fluency: float
    """Above 0 if it sounds more like the team's names than a new one of theirs usually does."""


NEUTRAL_WEIGHTS = CandidateFacts(0, 0.7, 0.5, 0, 0, 0, 0.1)
# Held-out rows share their names with the rest, so they overrate how much a familiar name is worth.
_TRUST_IN_USUAL = CandidateFacts(60, 300, 10, 50, 2, 300, 1000)
_TEXTS_AT_ONCE = 1000  # Counting names takes time that grows with the square of this.
_FITTING_STEPS = 200
_CHANCE_MARGIN = 1e-4
_MOST_PLACES = 50
_MOST_FLUENCY = 2
_NOT_A_WORD = re.compile(r"[\W_]+")


def usual_weights(tagger: str, language: str) -> CandidateFacts:
    """Gives the weights for a team that labels as the starter corpus does.

    Held-out labels move them on from here.
    """
    return CandidateFacts(*BY_CODE[language].calibrator_weights.get(tagger, NEUTRAL_WEIGHTS))


@dataclass(frozen=True)
class Calibrator:
    name: ClassVar[str] = "judge"
    weights: CandidateFacts
    known: frozenset[str] = frozenset()
    """The stems of the team's own names."""
    waived: frozenset[str] = frozenset()
    """The rules of labelling that the team's own names break."""
    name_model: NameModel | None = None
    usual_surprise: float = 0.0
    """The median log perplexity of a name of the team's that the model has not seen."""

    def knowing(self, names: Iterable[str]) -> "Calibrator":
        """Gives the same calibrator with these as the team's own names."""
        keys = set(map(name_key, names))
        return replace(
            self,
            known=frozenset(map(name_stem, keys)),
            waived=frozenset(filter(None, map(broken_rule, keys))),
        )

    def with_language_model(self, names: Iterable[str], order: int) -> "Calibrator":
        """Adds a language model of the names.

        What is usual comes from names that it has not seen, for it will be asked about those.
        """
        keys = sorted(set(map(name_key, names)))
        tokenised = [_tokens(key) for key in keys]
        model_of_half = NameModel.fit(tokenised[::2], order)
        unseen = tokenised[1::2] or tokenised
        usual = median(math.log(model_of_half.perplexity(tokens)) for tokens in unseen)
        return replace(self, name_model=NameModel.fit(tokenised, order), usual_surprise=usual)

    def weigh(self, texts: Sequence[str], candidates: Candidates) -> list[list[Suggestion]]:
        """Gives the same candidates with their calibrated confidences."""
        chances = iter(sigmoid(self.evidence(texts, candidates) @ self.weights).tolist())
        weighed = []
        for in_text in candidates:
            weighed.append([Suggestion(start, end, next(chances)) for start, end, _ in in_text])
        return weighed

    def calibrated(self, evidence: np.ndarray, right: np.ndarray) -> "Calibrator":
        """Refits the weights.

        A pull towards the present ones keeps a few rows from moving them far.
        """
        usual = np.array(self.weights)
        trust = np.diag(_TRUST_IN_USUAL)
        # The loss never curves more than this, so these steps cannot overshoot as Newton's do.
        step = np.linalg.inv(evidence.T @ evidence / 4 + trust)
        weights = usual.copy()
        for _ in range(_FITTING_STEPS):
            errors = sigmoid(evidence @ weights) - right
            gradient = evidence.T @ errors + trust @ (weights - usual)
            weights -= step @ gradient
        return replace(self, weights=CandidateFacts(*weights.tolist()))

    def evidence(self, texts: Sequence[str], candidates: Candidates) -> np.ndarray:
        """Gives a row for each candidate, with the columns of `CandidateFacts`."""
        portions = len(texts) // _TEXTS_AT_ONCE + 1
        edges = [len(texts) * done // portions for done in range(portions + 1)]
        tables = []
        for start, stop in pairwise(edges):
            tables.append(self._evidence(texts[start:stop], candidates[start:stop]))
        return np.concatenate(tables)

    def _evidence(self, texts: Sequence[str], candidates: Candidates) -> np.ndarray:
        folded = [fold(text) for text in texts]
        spelled = []
        for text, in_text in zip(folded, candidates, strict=True):
            spelled += [text[start:end] for start, end, _ in in_text]
        if not spelled:
            return np.zeros((0, len(CandidateFacts._fields)))
        number_of = {name: number for number, name in enumerate(dict.fromkeys(spelled))}
        facts_by_name = np.array([self._facts(name) for name in number_of])

        # From here on, each array has an item for each candidate.
        numbers = np.array([number_of[name] for name in spelled], dtype=int)
        confidences = [candidate.confidence for candidate in chain.from_iterable(candidates)]
        chances = np.array(confidences).clip(_CHANCE_MARGIN, 1 - _CHANCE_MARGIN)
        places = np.maximum(_count_places(number_of, folded), np.bincount(numbers))[numbers]
        chances_elsewhere = np.bincount(numbers, chances)[numbers] - chances
        agreement = (chances_elsewhere - (places - 1) / 2) / (places + 1)
        frequency = np.log(places.clip(max=_MOST_PLACES))
        # Centred, so that a short list of requirements is not judged harshly.
        frequency -= frequency.mean()
        constant = np.ones(len(numbers))
        log_odds = logit(chances, _CHANCE_MARGIN)
        return np.column_stack([constant, log_odds, agreement, frequency, facts_by_name[numbers]])

    def _facts(self, name: str) -> tuple[bool, bool, float]:
        """Gives the facts that rest on the name alone: `not_data`, `known` and `fluency`."""
        stem, rule, tokens = _analyse(name)
        is_not_data = rule is not None and rule not in self.waived
        fluency = 0.0
        if self.name_model:
            fluency = self.usual_surprise - math.log(self.name_model.perplexity(tokens))
            fluency = max(-_MOST_FLUENCY, min(_MOST_FLUENCY, fluency))
        return is_not_data, stem in self.known, fluency

    def save(self) -> dict[str, bytes]:
        state = {
            "weights": self.weights._asdict(),
            "known": sorted(self.known),
            "waived": sorted(self.waived),
            "usual_surprise": self.usual_surprise,
        }
        files = {"judge.json": json.dumps(state).encode()}
        if self.name_model:
            files["names.arpa"] = self.name_model.arpa
        return files

    @classmethod
    def load(cls, files: Mapping[str, bytes], setup: Setup) -> "Calibrator":
        state = json.loads(files["judge.json"])
        name_model = NameModel(files["names.arpa"]) if "names.arpa" in files else None
        return cls(
            weights=CandidateFacts(**state["weights"]),
            known=frozenset(state["known"]),
            waived=frozenset(state["waived"]),
            name_model=name_model,
            usual_surprise=state["usual_surprise"],
        )


def are_right(records: Sequence[Record], candidates: Candidates) -> np.ndarray:
    """Gives 1 for each candidate that is one of its record's labels, and 0 for the others."""
    right = []
    for record, in_text in zip(records, candidates, strict=True):
        right += [candidate.span in (record.spans or ()) for candidate in in_text]
    return np.array(right, dtype=float)


def _count_places(names: Iterable[str], texts: Sequence[str]) -> list[int]:
    """Counts each name in the texts: English ones as whole words, Chinese ones anywhere."""
    everything = "\n".join(texts)
    words = _between_spaces(everything)
    counts = []
    for name in names:
        if name.isascii():
            counts.append(words.count(_between_spaces(name)))
        else:
            counts.append(everything.count(name))
    return counts


def _between_spaces(text: str) -> str:
    # Two spaces between words let two matches stand side by side.
    return f" {_NOT_A_WORD.sub('  ', text)} "


@lru_cache(maxsize=50_000)
def _analyse(name: str) -> tuple[str, str | None, list[str]]:
    """Gives a name's stem, any rule of labelling that it breaks, and its tokens."""
    key = name_key(name)
    return name_stem(key), broken_rule(key), _tokens(key)


def _tokens(key: str) -> list[str]:
    return [token.of(key) for token in tokenize(key)]
