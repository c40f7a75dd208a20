"""SDTR's five kinds of feature. Each gives one list of features for each word of a sentence."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, pairwise

import numpy as np

from extraction.text.languages import BY_CODE
from extraction.text.words import Word

Words = Sequence[Word]
Features = list[list[str]]
LONGEST_MATCH = 5
_STEPS = 10
_SIMILAR_WORDS = 10
_VOCABULARY = 3000
_DIMENSIONS = 50
_POWER_ITERATIONS = 4
_CONTEXT = 2


def _around(values: Sequence[Sequence[str]], reach: int, kind: str) -> Features:
    """Gives each word the values of the words within reach, marked with their distance."""
    features = []
    for at in range(len(values)):
        of_word = []
        for near in range(max(0, at - reach), min(len(values), at + reach + 1)):
            of_word += [f"{kind}{near - at}={value}" for value in values[near]]
        features.append(of_word)
    return features


def style(sentence: Words, text: str, language: str) -> Features:
    """Describes capitals. In a language with none, a word's first and last characters stand in."""
    if BY_CODE[language].has_capitals:
        values = [[str(text[word.span.start].isupper())] for word in sentence]
    else:
        values = [[f"^{word.text[0]}", f"{word.text[-1]}$"] for word in sentence]
    return _around(values, reach=1, kind="style")


def structure(sentence: Words) -> Features:
    """Describes the parts of speech."""
    return _around([[word.part_of_speech] for word in sentence], reach=1, kind="pos")


def semantics(sentence: Words, similar: Mapping[str, Sequence[str]]) -> Features:
    """Describes each word by the words that are most like it."""
    return _around([similar.get(word.text, ()) for word in sentence], reach=2, kind="like")


def similar_words(sentences: Sequence[Words]) -> dict[str, list[str]]:
    """Gives each common word its nearest neighbours by word vectors."""
    counts = Counter(word.text for word in chain.from_iterable(sentences))
    vocabulary = [word for word, _count in counts.most_common(_VOCABULARY)]
    vectors = _word_vectors(_positive_pmi(sentences, vocabulary))
    nearest = np.argsort(-vectors @ vectors.T, axis=1)[:, :_SIMILAR_WORDS]
    similar = {}
    for word, neighbours in zip(vocabulary, nearest.tolist(), strict=True):
        similar[word] = [vocabulary[neighbour] for neighbour in neighbours]
    return similar


def _positive_pmi(sentences: Sequence[Words], vocabulary: Sequence[str]) -> np.ndarray:
    """Gives how much more often than by chance each two words stand near each other, as a log."""
    number = {word: at for at, word in enumerate(vocabulary)}
    together = np.zeros((len(vocabulary), len(vocabulary)), dtype=np.float32)
    for sentence in sentences:
        known = [number[word.text] for word in sentence if word.text in number]
        for distance in range(1, _CONTEXT + 1):
            np.add.at(together, (known[distance:], known[:-distance]), 1)
    together += together.T
    alone = together.sum(axis=0) + 1
    return np.log(np.maximum(together * alone.sum() / np.outer(alone, alone), 1))


def _word_vectors(pmi: np.ndarray) -> np.ndarray:
    """Factorises the PMI matrix, as word2vec does, but by power iteration and with no training."""
    random = np.random.default_rng(0)
    basis = random.standard_normal((len(pmi), _DIMENSIONS), dtype=np.float32)
    for _ in range(_POWER_ITERATIONS):
        basis = np.linalg.qr(pmi @ basis).Q
    vectors = pmi @ basis
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9
    return vectors


class Bm25:
    """BM25 of words and word pairs, in steps, with a project's sentences as the documents."""

    K1 = 1.2
    B = 0.75

    def __init__(self, sentences: Sequence[Words]) -> None:
        self.sentences = len(sentences)
        self.mean_length = sum(map(len, sentences)) / max(1, len(sentences))
        self.sentences_with: Counter[object] = Counter()
        for sentence in sentences:
            self.sentences_with.update(set(self._terms(sentence)))

    def __call__(self, sentence: Words) -> Features:
        terms = self._terms(sentence)
        counts = Counter(terms)
        steps = [self._step(term, counts[term], len(sentence)) for term in terms]
        pairs = ["edge", *steps[len(sentence) :], "edge"]
        features = []
        for at in range(len(sentence)):
            features.append([f"bm={steps[at]}", f"bm<={pairs[at]}", f"bm>={pairs[at + 1]}"])
        return features

    @staticmethod
    def _terms(sentence: Words) -> list[object]:
        """Gives the words, and then each pair of neighbours."""
        words = [word.text for word in sentence]
        return [*words, *pairwise(words)]

    def _idf(self, holders: int) -> float:
        return math.log(1 + (self.sentences - holders + 0.5) / (holders + 0.5))

    def _step(self, term: object, count: int, length: int) -> int:
        """Gives a term's BM25, as a step from 0 to `_STEPS`."""
        saturation = count / (count + self.K1 * (1 - self.B + self.B * length / self.mean_length))
        return int(_STEPS * saturation * self._idf(self.sentences_with[term]) / self._idf(0))


class Knowledge:
    """Whether a phrase around a word is a name in the project's list, or a part of one."""

    def __init__(self, names: Iterable[tuple[str, ...]]) -> None:
        self.names = set(names)
        self.parts: set[tuple[str, ...]] = set()
        for name in self.names:
            self.parts.update(name[first:stop] for first, stop in self._phrases(len(name)))

    def __call__(self, sentence: Words) -> Features:
        words = tuple(word.text for word in sentence)
        features: Features = [[] for _ in words]
        for first, stop in self._phrases(len(words)):
            phrase = words[first:stop]
            if phrase in self.parts:
                match = "exact" if phrase in self.names else "partial"
                for at in range(first, stop):
                    features[at].append(f"{match}={at - first}/{len(phrase)}")
        return features

    @staticmethod
    def _phrases(length: int) -> Iterator[tuple[int, int]]:
        for first in range(length):
            for stop in range(first + 1, min(length, first + LONGEST_MATCH) + 1):
                yield first, stop
