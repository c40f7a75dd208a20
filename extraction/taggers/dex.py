"""The DEX paper's tagger: a CRF over words, parts of speech and TF-IDF in a window."""

import json
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import ClassVar, Self

from pycrfsuite import ItemSequence

from extraction import steps
from extraction.progress import Progress, part, silent
from extraction.records import Record, Span, Suggestion
from extraction.steps import reporting
from extraction.taggers import Setup
from extraction.taggers.crfsuite import Crf, Instance, bootstrap
from extraction.text.tags import tags_from_spans
from extraction.text.words import Word, split_words_by_sentence

_BEYOND_THE_SENTENCE = ("<NULL>", "<NULL>", 0.0)


@dataclass(frozen=True)
class DexTagger:
    name: ClassVar[str] = "dex"
    setup: Setup
    crf: Crf | None = None
    requirements: int = 0
    """How many it has learned from."""
    requirements_with: Mapping[str, int] = field(default_factory=dict)
    """How many of them hold each word."""

    def fit(self, records: Sequence[Record], progress: Progress = silent) -> Self:
        parsed = []
        requirements_with: Counter[str] = Counter()
        for record in reporting(records, part(progress, 0, 0.05), steps.READING):
            sentences = self._parse(record.text)
            parsed.append(sentences)
            requirements_with.update({word.text for word in chain.from_iterable(sentences)})
        counted = replace(self, requirements=len(records), requirements_with=requirements_with)
        seeds: list[Instance] = []
        unlabelled = []
        reported = reporting(records, part(progress, 0.05, 0.1), steps.READING)
        for record, sentences in zip(reported, parsed, strict=True):
            for tokens, features in counted._instances(sentences):
                if record.spans is None:
                    unlabelled.append(features)
                else:
                    seeds.append((features, tags_from_spans(tokens, record.spans)))
        crf = bootstrap(seeds, unlabelled, self.setup.parameters, part(progress, 0.1, 1))
        return replace(counted, crf=crf)

    def predict(self, texts: Sequence[str], progress: Progress = silent) -> list[list[Suggestion]]:
        assert self.crf
        found = []
        for text in reporting(texts, progress, steps.EXTRACTING):
            names = []
            for tokens, features in self._instances(self._parse(text)):
                names += self.crf.find(features, tokens)
            found.append(names)
        return found

    def save(self) -> dict[str, bytes]:
        assert self.crf
        counts = {
            "requirements": self.requirements,
            "requirements_with": dict(sorted(self.requirements_with.items())),
        }
        return {"tagger.crfsuite": self.crf.content, "counts.json": json.dumps(counts).encode()}

    def load(self, files: Mapping[str, bytes]) -> Self:
        return replace(self, crf=Crf(files["tagger.crfsuite"]), **json.loads(files["counts.json"]))

    def _parse(self, text: str) -> list[list[Word]]:
        return split_words_by_sentence(text, self.setup.language, self.setup.words)

    def _tf_idf(self, sentences: list[list[Word]]) -> dict[str, float]:
        counts = Counter(word.text for word in chain.from_iterable(sentences))
        total = counts.total()
        tf_idf = {}
        for word, count in counts.items():
            idf = math.log(self.requirements / (self.requirements_with.get(word, 0) + 1))
            tf_idf[word] = count / total * idf
        return tf_idf

    def _instances(self, sentences: list[list[Word]]) -> Iterator[tuple[list[Span], ItemSequence]]:
        """Yields the words of each sentence of a requirement, with their features."""
        tf_idf = self._tf_idf(sentences)
        window = self.setup.parameters.window
        margin = [_BEYOND_THE_SENTENCE] * window
        for words in sentences:
            facts = [(word.text, word.part_of_speech, tf_idf[word.text]) for word in words]
            row = margin + facts + margin
            features = [_window_features(row[at : at + 2 * window + 1]) for at in range(len(words))]
            yield [word.span for word in words], ItemSequence(features)


def _window_features(window: Sequence[tuple[str, str, float]]) -> dict[str, float]:
    features = {}
    for place, (word, part_of_speech, tf_idf) in enumerate(window):
        features[f"w{place}={word}"] = 1.0
        features[f"p{place}={part_of_speech}"] = 1.0
        features[f"t{place}"] = tf_idf
    return features
