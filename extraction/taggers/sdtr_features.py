"""SDTR's five kinds of feature. Each gives one list of features for each word of a sentence."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, pairwise

import numpy as np

from extraction.text.languages import BY_CODE
from extraction.text.words import Word

Sentence = Sequence[Word]
Features = list[list[str]]
LONGEST_MATCH = 5
_STEPS = 10
_SIMILAR_WORDS = 10
_VOCABULARY = 3000
_DIMENSIONS = 50
_CONTEXT = 2


def _around(values: Sequence[Sequence[str]], reach: int, kind: str) -> Features:
    """Gives each word the values of the words within reach, marked with their distance."""
    features = []
    for at in range(len(values)):
        own = []
        for near in range(max(0, at - reach), min(len(values), at + reach + 1)):
            own += [f"{kind}{near - at}={value}" for value in values[near]]
        features.append(own)
    return features


def style(sentence: Sentence, text: str, language: str) -> Features:
    """Capitals. Where a language has none, a word's first and last characters stand in."""
    if not BY_CODE[language].has_capitals:
        return _around([[f"^{word.text[0]}", f"{word.text[-1]}$"] for word in sentence], 1, "style")
    return _around([[str(text[word.span.start].isupper())] for word in sentence], 1, "style")


def structure(sentence: Sentence) -> Features:
    return _around([[word.part_of_speech] for word in sentence], 1, "pos")


def semantics(sentence: Sentence, similar: Mapping[str, Sequence[str]]) -> Features:
    return _around([similar.get(word.text, ()) for word in sentence], 2, "like")


def similar_words(sentences: Sequence[Sentence]) -> dict[str, list[str]]:
    """Nearest neighbours by word vectors.

    They factorise the PMI matrix, as word2vec does, but need no training.
    """
    counts = Counter(word.text for word in chain.from_iterable(sentences))
    vocabulary = [word for word, _ in counts.most_common(_VOCABULARY)]
    number = {word: at for at, word in enumerate(vocabulary)}
    together = np.zeros((len(vocabulary), len(vocabulary)), dtype=np.float32)
    for sentence in sentences:
        known = [number[word.text] for word in sentence if word.text in number]
        for distance in range(1, _CONTEXT + 1):
            np.add.at(together, (known[distance:], known[:-distance]), 1)
    together += together.T
    alone = together.sum(axis=0) + 1
    pmi = np.log(np.maximum(together * alone.sum() / np.outer(alone, alone), 1))
    basis = np.random.default_rng(0).standard_normal(
        (len(vocabulary), _DIMENSIONS), dtype=np.float32
    )
    for _ in range(4):
        basis = np.linalg.qr(pmi @ basis).Q
    vectors = pmi @ basis
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9
    nearest = np.argsort(-vectors @ vectors.T, axis=1)[:, :_SIMILAR_WORDS]
    similar = {}
    for word, row in zip(vocabulary, nearest.tolist(), strict=True):
        similar[word] = [vocabulary[at] for at in row]
    return similar


class Context:
    """BM25 of words and word pairs, in steps, with a project's sentences as the documents."""

    K1 = 1.2
    B = 0.75

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self.sentences = len(sentences)
        self.mean_length = sum(map(len, sentences)) / max(1, len(sentences))
        self.sentences_with: Counter[object] = Counter()
        for sentence in sentences:
            self.sentences_with.update(set(self._terms(sentence)))

    def __call__(self, sentence: Sentence) -> Features:
        terms = self._terms(sentence)
        counts = Counter(terms)
        steps = [self._step(term, counts[term], len(sentence)) for term in terms]
        pairs = ["edge", *steps[len(sentence) :], "edge"]
        return [
            [f"bm={steps[at]}", f"bm<={pairs[at]}", f"bm>={pairs[at + 1]}"]
            for at in range(len(sentence))
        ]

    @staticmethod
    def _terms(sentence: Sentence) -> list[object]:
        words = [word.text for word in sentence]
        return [*words, *pairwise(words)]

    def _idf(self, holders: int) -> float:
        return math.log(1 + (self.sentences - holders + 0.5) / (holders + 0.5))

    def _step(self, term: object, count: int, length: int) -> int:
        saturation = count / (count + self.K1 * (1 - self.B + self.B * length / self.mean_length))
        return int(_STEPS * saturation * self._idf(self.sentences_with[term]) / self._idf(0))


class Knowledge:
    """Whether a phrase around a word is a name in the project's list, or a part of one."""

    def __init__(self, names: Iterable[tuple[str, ...]]) -> None:
        self.names = set(names)
        self.parts: set[tuple[str, ...]] = set()
        for name in self.names:
            self.parts.update(name[first:stop] for first, stop in self._phrases(len(name)))

    def __call__(self, sentence: Sentence) -> Features:
        words = tuple(word.text for word in sentence)
        features: Features = [[] for _ in words]
        for first, stop in self._phrases(len(words)):
            if (phrase := words[first:stop]) in self.parts:
                match = "exact" if phrase in self.names else "partial"
                for at in range(first, stop):
                    features[at].append(f"{match}={at - first}/{len(phrase)}")
        return features

    @staticmethod
    def _phrases(length: int) -> Iterator[tuple[int, int]]:
        for first in range(length):
            for stop in range(first + 1, min(length, first + LONGEST_MATCH) + 1):
                yield first, stop
