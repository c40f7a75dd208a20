"""The DEX paper's tagger: a CRF over words, parts of speech and TF-IDF in a window."""

import json
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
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
    requirements_with: Mapping[str, int] = field(default_factory=dict)

    def fit(self, records: Sequence[Record], progress: Progress = silent) -> Self:
        parsed = [
            self._parse(record.text)
            for record in reporting(records, part(progress, 0, 0.05), steps.READING)
        ]
        counts = Counter(
            word for sentences in parsed for word in {w.text for words in sentences for w in words}
        )
        counted = replace(self, requirements=len(records), requirements_with=counts)
        seeds: list[Instance] = []
        unlabelled = []
        for record, sentences in zip(
            reporting(records, part(progress, 0.05, 0.1), steps.READING), parsed, strict=True
        ):
            for tokens, features in counted._instances(sentences):
                if record.spans is None:
                    unlabelled.append(features)
                else:
                    seeds.append((features, tags_from_spans(tokens, record.spans)))
        return replace(
            counted, crf=bootstrap(seeds, unlabelled, self.setup.parameters, part(progress, 0.1, 1))
        )

    def predict(self, texts: Sequence[str], progress: Progress = silent) -> list[list[Suggestion]]:
        assert self.crf
        return [
            [
                name
                for tokens, features in self._instances(self._parse(text))
                for name in self.crf.find(features, tokens)
            ]
            for text in reporting(texts, progress, steps.EXTRACTING)
        ]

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

    def _instances(self, sentences: list[list[Word]]) -> Iterator[tuple[list[Span], ItemSequence]]:
        counts = Counter(word.text for words in sentences for word in words)
        total, window = counts.total(), self.setup.parameters.window
        tf_idf = {
            word: count
            / total
            * math.log(self.requirements / (self.requirements_with.get(word, 0) + 1))
            for word, count in counts.items()
        }
        margin = [_BEYOND_THE_SENTENCE] * window
        for words in sentences:
            row = [
                *margin,
                *((word.text, word.part_of_speech, tf_idf[word.text]) for word in words),
                *margin,
            ]
            features = [_window_features(row[at : at + 2 * window + 1]) for at in range(len(words))]
            yield [word.span for word in words], ItemSequence(features)


def _window_features(window: Sequence[tuple[str, str, float]]) -> dict[str, float]:
    features = {}
    for place, (word, part_of_speech, tf_idf) in enumerate(window):
        features[f"w{place}={word}"] = features[f"p{place}={part_of_speech}"] = 1.0
        features[f"t{place}"] = tf_idf
    return features
