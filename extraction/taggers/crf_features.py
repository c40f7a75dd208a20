"""The `crf` tagger's features, as hashes, worked out for a whole batch at once.

Most say where a word stands in its clause and its noun phrase, because that carries over to a new domain and
the names themselves do not.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple
from zlib import crc32

import numpy as np

from extraction.text import NameMatcher, english, name_stem
from extraction.text.folding import fold, normalise
from extraction.text.tokens import TOKEN

BUCKETS = 1 << 20
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_OTHER, _NOUN, _VERB, _BREAK = range(4)
_CHINESE_NOUNS = re.compile("n|vn|eng|b$|j|l|an")
_ENGLISH_BREAKS = {"want", "like", "so", "shall", "must", "should", "when", "if", "which", "because", *".;:!?"}
_BEFORE_A_VERB = ("to", "can", "shall", "must", "should", "will", "may", "i", "we", "they", "not", "t")
_NOT_VERBS = {"be", "is", "are", "was", "been", "进行", "可以", "能够", "需要", "能", "会", "要", "应", "应该"}


class Described(NamedTuple):
    tokens: list[list[tuple[int, int]]]
    features: np.ndarray
    """Shaped (token, template), over the tokens of all the texts."""


@lru_cache(maxsize=100_000)
def _hash(text: str) -> int:
    return crc32(text.encode())


@lru_cache(maxsize=100_000)
def _chinese_word(word: str, tag: str) -> tuple[int, ...]:
    kind = _NOUN if _CHINESE_NOUNS.match(tag) else _VERB if tag == "v" and word not in _NOT_VERBS else _OTHER
    kind = _BREAK if word in ",。;:!?" else kind
    return kind, *map(_hash, (word, word if tag == "x" else tag, word[-1], str(min(len(word), 4))))


@lru_cache(maxsize=100_000)
def _english_word(word: str) -> tuple[int, ...]:
    lower = word.lower()
    tag = english.part_of_speech(lower)
    kind = _NOUN if tag[:2] in ("NN", "JJ") or word == "-" else _VERB if tag in ("VB", "VBP", "VBZ") else _OTHER
    kind = _BREAK if lower in _ENGLISH_BREAKS else _OTHER if lower in _NOT_VERBS else kind
    shape = "X" if word.isupper() else "Xx" if word.istitle() else "9" if word.isdigit() else "x"
    return kind, *map(_hash, (name_stem(lower), tag, lower[-3:], shape))


def describe(texts: Sequence[str], language: str, business_words: NameMatcher | None) -> Described:
    folded = [fold(text) for text in texts]
    tokens = [[match.span() for match in TOKEN.finditer(text)] for text in folded]
    row = np.repeat(np.arange(len(texts)), [len(own) for own in tokens])
    offsets = np.cumsum([0, *map(len, texts)])
    starts = np.array([start for own in tokens for start, _ in own], dtype=int) + offsets[row]
    if language == "zh":
        from rjieba import tag

        words = [word for text in folded for word in tag(text)]
        ends = np.cumsum([len(word) for word, _ in words])
        used, word_of = np.unique(np.searchsorted(ends, starts, side="right"), return_inverse=True)
        facts = [_chinese_word(*words[at]) for at in used.tolist()]
    else:
        plain = map(normalise, texts)
        facts = [_english_word(text[start:end]) for text, own in zip(plain, tokens, strict=True) for start, end in own]
        word_of = np.arange(len(facts))
    table = np.fromiter(chain.from_iterable(facts), dtype=np.uint64).reshape(-1, 5).T
    if language == "en":
        _find_verbs(*table[:3])
    word_row = np.zeros(len(facts), dtype=int)
    word_row[word_of] = row

    near = _Neighbours(word_of)
    place = 2 * (near(near.ones, -1)) + near(near.ones, 1)  # Alone, first, last or in the middle of its word.
    templates = [_mix(*parts)[word_of] + place for parts in _word_templates(word_row, *table)]
    if language == "zh":
        characters = np.frombuffer("".join(folded).encode("utf-32-le"), dtype=np.uint32)[starts].astype(np.uint64)
        templates += [_mix(*parts) for parts in _character_templates(row, characters)]
    templates.append(_inside_terms(texts, business_words, offsets)[starts])
    features = np.array([_mix(hashes, np.uint64(at)) >> np.uint64(44) for at, hashes in enumerate(templates)])
    return Described(tokens, features.T.astype(np.int32, order="C"))


def _find_verbs(kind: np.ndarray, word: np.ndarray, tag: np.ndarray) -> None:
    """The lexicon calls "view" and "record" nouns wherever they stand. After "to" or "shall" they are verbs."""
    led = np.isin(np.roll(word, 1), [_hash(leader) for leader in _BEFORE_A_VERB])
    led[:1] = False
    kind[led & (tag == _hash("NN"))] = _VERB
    kind[(np.roll(tag, 1) == _hash("DT")) & (kind == _VERB)] = _NOUN


def _mix(*parts: np.ndarray | np.uint64) -> np.ndarray:
    mixed = np.asarray(parts[0]) * _MIXER
    for each in parts[1:]:
        mixed = ((mixed ^ (mixed >> np.uint64(29))) + each) * _MIXER
    return mixed


class _Neighbours:
    """Looks along a column, but never out of an item's own group; beyond it everything is 0."""

    def __init__(self, group: np.ndarray) -> None:
        self.group, self.here, self.ones = group, np.arange(len(group)), np.ones(len(group), dtype=np.uint64)

    def __call__(self, column: np.ndarray, distance: int) -> np.ndarray:
        return self.at(column, self.here + distance)

    def at(self, column: np.ndarray, places: np.ndarray) -> np.ndarray:
        inside = (places >= 0) & (places < len(column)) & (self.group.take(places, mode="clip") == self.group)
        return column.take(places, mode="clip") * inside

    def last(self, marked: np.ndarray) -> np.ndarray:
        """The place of the nearest marked item before each item."""
        return np.maximum.accumulate(np.append(-1, np.where(marked, self.here, -1)))[:-1]

    def next(self, marked: np.ndarray) -> np.ndarray:
        return len(marked) - 1 - self.last(marked[::-1])[::-1]


def _word_templates(
    row: np.ndarray, kind: np.ndarray, word: np.ndarray, tag: np.ndarray, ending: np.ndarray, shape: np.ndarray
) -> Iterator[tuple]:
    near = _Neighbours(row)
    edge = np.diff(row, append=-1) != 0
    before_phrase = near.last((kind != _NOUN) | edge)
    after_phrase = near.next((kind != _NOUN) | np.roll(edge, 1))
    verb_at = near.last((kind == _VERB) | (kind == _BREAK) | edge)
    verb, next_verb = near.at(word, verb_at), near.at(word, near.next((kind == _VERB) | (kind == _BREAK)))
    clause_at = near.last((kind == _BREAK) | edge)
    clause = near.at(word, clause_at)
    opener, closer = near.at(word, before_phrase), near.at(word, after_phrase)
    head, head_ending = near.at(word, after_phrase - 1), near.at(ending, after_phrase - 1)
    in_phrase = kind * 4 + (near(kind, -1) == _NOUN) * np.uint64(2) + (near(kind, 1) == _NOUN)
    from_verb, into_clause = (np.minimum(near.here - at, 7).astype(np.uint64) for at in (verb_at, clause_at))
    starts_phrase = (kind == _NOUN) & (near(kind, -1) != _NOUN)
    verbs, phrases = (_count_since(marked, clause_at) for marked in (kind == _VERB, starts_phrase))

    yield from [(word,), (ending,), (ending, near(kind, 1)), (head, in_phrase), (head_ending, in_phrase)]
    for side in (-1, 1):
        yield word, near(word, side)
        yield word, near(tag, side)
        yield (near(word, side),)
        yield near(word, side), kind
        yield (near(word, 2 * side),)
        yield near(word, side), near(word, 2 * side)
        yield (near(ending, side),)
        yield near(tag, side), tag
        yield near(tag, side), near(tag, 2 * side), kind
        yield near(shape, side), shape
    for column in (verb, next_verb, opener, closer, clause, near.at(word, clause_at + 1), from_verb):
        yield column, in_phrase
    yield from [(tag,), (verb,), (clause,), (clause, into_clause), (clause, from_verb, kind), (clause, opener, kind)]
    yield clause, verbs, phrases, kind
    yield clause, phrases
    yield _count_since(starts_phrase, verb_at), in_phrase
    yield tag, in_phrase
    yield near(tag, -1), tag, near(tag, 1)
    yield near.at(tag, before_phrase), near.at(tag, after_phrase), in_phrase
    yield near.at(word, before_phrase - 1), in_phrase


def _count_since(marked: np.ndarray, places: np.ndarray) -> np.ndarray:
    """How many marked items lie after each place, up to the item itself; three stands for many."""
    running = np.append(0, np.cumsum(marked))
    return np.minimum(running[1:] - running[places + 1], 3).astype(np.uint64)


def _character_templates(row: np.ndarray, character: np.ndarray) -> Iterator[tuple]:
    near = _Neighbours(row)
    around = {distance: near(character, distance) for distance in range(-2, 3)}
    for distances in [(0,), (-1,), (1,), (-1, 0), (0, 1), (-2, -1), (1, 2), (-2,), (2,)]:
        yield tuple(around[distance] for distance in distances)


def _inside_terms(texts: Sequence[str], business_words: NameMatcher | None, offsets: np.ndarray) -> np.ndarray:
    """For each character: 1 at the start of a business word, 2 further inside one, else 0."""
    marks = np.zeros(offsets[-1], dtype=np.uint64)
    for text, offset in zip(texts, offsets, strict=False):
        for start, end in business_words.find(text) if business_words else ():
            marks[offset + start : offset + end] = [1] + [2] * (end - start - 1)
    return marks
