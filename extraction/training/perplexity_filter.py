"""The DEX paper's last stage: it drops candidates that sound too little like past DF names."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import quantiles
from typing import ClassVar

from extraction.records import Suggestion
from extraction.taggers import Setup
from extraction.text.words import split_words
from extraction.training.language_model import NameModel


@dataclass(frozen=True)
class PerplexityFilter:
    name: ClassVar[str] = "perplexity"
    setup: Setup
    name_model: NameModel
    limit: float

    @classmethod
    def fit(cls, names: Sequence[str], setup: Setup) -> "PerplexityFilter":
        """Fits the language model, and sets the limit by the spread of the names' perplexities."""
        split = [_words(name, setup) for name in names]
        name_model = NameModel.fit(split, setup.parameters.order)
        perplexities = [name_model.perplexity(words) for words in split]
        if len(perplexities) == 1:
            perplexities *= 2  # `quantiles` needs two.
        _lower, median, upper = quantiles(perplexities, method="inclusive")
        return cls(setup, name_model, upper + (upper - median))

    def perplexity(self, name: str) -> float:
        return self.name_model.perplexity(_words(name, self.setup))

    def weigh(
        self, texts: Sequence[str], candidates: Sequence[Sequence[Suggestion]]
    ) -> list[list[Suggestion]]:
        """Keeps the candidates whose perplexity is within the limit."""
        kept = []
        for text, in_text in zip(texts, candidates, strict=True):
            kept.append([found for found in in_text if self._is_usual(found.span.of(text))])
        return kept

    def _is_usual(self, name: str) -> bool:
        return self.perplexity(name) <= self.limit

    def save(self) -> dict[str, bytes]:
        return {"names.arpa": self.name_model.arpa, "limit.json": json.dumps(self.limit).encode()}

    @classmethod
    def load(cls, files: Mapping[str, bytes], setup: Setup) -> "PerplexityFilter":
        return cls(setup, NameModel(files["names.arpa"]), json.loads(files["limit.json"]))


def _words(name: str, setup: Setup) -> list[str]:
    return [word.text for word in split_words(name, setup.language, setup.words)]
