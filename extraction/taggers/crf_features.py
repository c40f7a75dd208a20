"""The `crf` tagger's features, as hashes, worked out for a whole batch at once.

Most say where a word stands in its clause and its noun phrase, because that carries over to a new
domain and the names themselves do not.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate, chain, pairwise
from typing import NamedTuple
from zlib import crc32

import numpy as np

from extraction.text import NameMatcher
from extraction.text.folding import fold, normalise
from extraction.text.languages import BY_CODE
from extraction.text.languages.base import BREAK, NOUN, VERB, VerbCues, WordFacts
from extraction.text.tokens import token_offsets

_BUCKET_BITS = 20
BUCKETS = 1 << _BUCKET_BITS
_MIXER = np.uint64(0x9E3779B97F4A7C15)  # That of Fibonacci hashing.
_MIXING_SHIFT = np.uint64(29)
_FURTHEST = 7  # Words that are further from their verb, or into their clause, are all alike.
_MANY = 3


class HashedFeatures(NamedTuple):
    tokens: list[list[tuple[int, int]]]
    """The start and end of each token of each text."""
    features: np.ndarray
    """Shaped (token, template), over the tokens of all the texts."""

    def by_text(self) -> list[np.ndarray]:
        """Cuts `features` into those of each text."""
        ends = accumulate(map(len, self.tokens), initial=0)
        return [self.features[start:end] for start, end in pairwise(ends)]


@lru_cache(maxsize=100_000)
def _hash(text: str) -> int:
    return crc32(text.encode())


@cache
def _hashed_facts(code: str) -> Callable[..., tuple[int, ...]]:
    """Makes the function that gives a word's `WordFacts` as numbers, and remembers them."""

    @lru_cache(maxsize=100_000)
    def hashed(*word: str) -> tuple[int, ...]:
        facts = BY_CODE[code].word_facts(*word)
        return facts.kind, *map(_hash, facts[1:])

    return hashed


def tagger_features(
    texts: Sequence[str], code: str, business_words: NameMatcher | None
) -> HashedFeatures:
    """Cuts the texts into tokens, and hashes the features of every token."""
    language = BY_CODE[code]
    folded = [fold(text) for text in texts]
    tokens = [token_offsets(text) for text in folded]
    # These have an item for each token: its text's number, and its start in all the texts joined.
    row = np.repeat(np.arange(len(texts)), [len(spans) for spans in tokens])
    offsets = np.cumsum([0, *map(len, texts)])
    starts_in_text = [start for start, _end in chain.from_iterable(tokens)]
    starts = np.array(starts_in_text, dtype=int) + offsets[row]

    if language.quick_words:
        facts, word_of = _facts_of_words(folded, starts, code)
    else:
        facts = _facts_of_tokens(texts, tokens, code)
        word_of = np.arange(len(facts))
    numbers = np.fromiter(chain.from_iterable(facts), dtype=np.uint64)
    kind, word, tag, ending, shape = numbers.reshape(-1, len(WordFacts._fields)).T
    if language.verb_cues:
        _correct_kinds(language.verb_cues, kind, word, tag)
    word_row = np.zeros(len(facts), dtype=int)
    word_row[word_of] = row

    near = Neighbours(word_of)
    # Whether the token is alone, first, last or in the middle of its word.
    place = 2 * near(near.ones, -1) + near(near.ones, 1)
    templates = []
    for parts in _word_templates(word_row, kind, word, tag, ending, shape):
        templates.append(_mix(*parts)[word_of] + place)
    if language.quick_words:
        code_points = np.frombuffer("".join(folded).encode("utf-32-le"), dtype=np.uint32)
        characters = code_points[starts].astype(np.uint64)
        templates += [_mix(*parts) for parts in _character_templates(row, characters)]
    templates.append(_inside_terms(texts, business_words, offsets)[starts])
    return HashedFeatures(tokens, as_buckets((hashes,) for hashes in templates))


def _facts_of_words(
    folded: Sequence[str], starts: np.ndarray, code: str
) -> tuple[list[tuple[int, ...]], np.ndarray]:
    """Gives the facts of each word, and for each token the number of the word that it is in."""
    quick_words = BY_CODE[code].quick_words
    assert quick_words
    words = list(chain.from_iterable(map(quick_words, folded)))
    ends = np.cumsum([len(word) for word, _tag in words])
    used, word_of = np.unique(np.searchsorted(ends, starts, side="right"), return_inverse=True)
    hashed = _hashed_facts(code)
    return [hashed(*words[at]) for at in used.tolist()], word_of


def _facts_of_tokens(
    texts: Sequence[str], tokens: list[list[tuple[int, int]]], code: str
) -> list[tuple[int, ...]]:
    hashed = _hashed_facts(code)
    facts = []
    for text, spans in zip(map(normalise, texts), tokens, strict=True):
        facts += [hashed(text[start:end]) for start, end in spans]
    return facts


def as_buckets(templates: Iterable[tuple[np.ndarray, ...]], first: int = 0) -> np.ndarray:
    """Hashes each template's columns with its number, which counts from `first`."""
    hashes = [_mix(*parts, np.uint64(number)) for number, parts in enumerate(templates, first)]
    buckets = np.array(hashes) >> np.uint64(64 - _BUCKET_BITS)
    return buckets.T.astype(np.int32, order="C")


def _correct_kinds(cues: VerbCues, kind: np.ndarray, word: np.ndarray, tag: np.ndarray) -> None:
    """Makes a verb of a noun after a leader, and a noun of a verb after an article, in place."""
    led = np.isin(np.roll(word, 1), [_hash(leader) for leader in cues.leaders])
    led[:1] = False
    kind[led & (tag == _hash(cues.noun_tag))] = VERB
    follows_article = np.roll(tag, 1) == _hash(cues.article_tag)
    kind[follows_article & (kind == VERB)] = NOUN


def _mix(*parts: np.ndarray | np.uint64) -> np.ndarray:
    """Hashes several columns into one."""
    mixed = np.asarray(parts[0]) * _MIXER
    for column in parts[1:]:
        mixed = ((mixed ^ (mixed >> _MIXING_SHIFT)) + column) * _MIXER
    return mixed


class Neighbours:
    """Looks along a column, but never out of an item's own group; beyond it everything is 0."""

    def __init__(self, group: np.ndarray) -> None:
        self.group = group
        self.here = np.arange(len(group))
        self.ones = np.ones(len(group), dtype=np.uint64)

    def __call__(self, column: np.ndarray, distance: int) -> np.ndarray:
        """Gives, for each item, the column's value that many places on."""
        return self.at(column, self.here + distance)

    def at(self, column: np.ndarray, places: np.ndarray) -> np.ndarray:
        """Gives, for each item, the column's value at the place given for it."""
        in_range = (places >= 0) & (places < len(column))
        inside = in_range & (self.group.take(places, mode="clip") == self.group)
        return column.take(places, mode="clip") * inside

    def last(self, marked: np.ndarray) -> np.ndarray:
        """Gives the place of the nearest marked item before each item, or -1."""
        places = np.where(marked, self.here, -1)
        return np.maximum.accumulate(np.append(-1, places))[:-1]

    def next(self, marked: np.ndarray) -> np.ndarray:
        """Gives the place of the nearest marked item after each item, or one past the end."""
        return len(marked) - 1 - self.last(marked[::-1])[::-1]


def _word_templates(
    row: np.ndarray,
    kind: np.ndarray,
    word: np.ndarray,
    tag: np.ndarray,
    ending: np.ndarray,
    shape: np.ndarray,
) -> Iterator[tuple]:
    """Yields the columns that make up each feature of a word. Saved models need this order."""
    near = Neighbours(row)
    edge = np.diff(row, append=-1) != 0  # The last word of a text.
    before_phrase = near.last((kind != NOUN) | edge)
    after_phrase = near.next((kind != NOUN) | np.roll(edge, 1))
    verb_at = near.last((kind == VERB) | (kind == BREAK) | edge)
    verb = near.at(word, verb_at)
    next_verb = near.at(word, near.next((kind == VERB) | (kind == BREAK)))
    clause_at = near.last((kind == BREAK) | edge)
    clause = near.at(word, clause_at)
    first_of_clause = near.at(word, clause_at + 1)
    opener = near.at(word, before_phrase)
    closer = near.at(word, after_phrase)
    head = near.at(word, after_phrase - 1)
    head_ending = near.at(ending, after_phrase - 1)
    # One number for the word's kind and whether there is a noun on each side.
    in_phrase = kind * 4 + (near(kind, -1) == NOUN) * np.uint64(2) + (near(kind, 1) == NOUN)
    from_verb = np.minimum(near.here - verb_at, _FURTHEST).astype(np.uint64)
    into_clause = np.minimum(near.here - clause_at, _FURTHEST).astype(np.uint64)
    starts_phrase = (kind == NOUN) & (near(kind, -1) != NOUN)
    verbs = _count_since(kind == VERB, clause_at)
    phrases = _count_since(starts_phrase, clause_at)

    yield (word,)
    yield (ending,)
    yield ending, near(kind, 1)
    yield head, in_phrase
    yield head_ending, in_phrase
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
    for column in (verb, next_verb, opener, closer, clause, first_of_clause, from_verb):
        yield column, in_phrase
    yield (tag,)
    yield (verb,)
    yield (clause,)
    yield clause, into_clause
    yield clause, from_verb, kind
    yield clause, opener, kind
    yield clause, verbs, phrases, kind
    yield clause, phrases
    yield _count_since(starts_phrase, verb_at), in_phrase
    yield tag, in_phrase
    yield near(tag, -1), tag, near(tag, 1)
    yield near.at(tag, before_phrase), near.at(tag, after_phrase), in_phrase
    yield near.at(word, before_phrase - 1), in_phrase


def _count_since(marked: np.ndarray, places: np.ndarray) -> np.ndarray:
    """Counts, up to `_MANY`, the marked items after each item's place and as far as the item."""
    running = np.append(0, np.cumsum(marked))
    return np.minimum(running[1:] - running[places + 1], _MANY).astype(np.uint64)


def _character_templates(row: np.ndarray, character: np.ndarray) -> Iterator[tuple]:
    near = Neighbours(row)
    around = {distance: near(character, distance) for distance in range(-2, 3)}
    for distances in [(0,), (-1,), (1,), (-1, 0), (0, 1), (-2, -1), (1, 2), (-2,), (2,)]:
        yield tuple(around[distance] for distance in distances)


def _inside_terms(
    texts: Sequence[str], business_words: NameMatcher | None, offsets: np.ndarray
) -> np.ndarray:
    """Gives each character 1 at the start of a business word, 2 further inside one, or else 0."""
    marks = np.zeros(offsets[-1], dtype=np.uint64)
    if business_words is None:
        return marks
    for text, offset in zip(texts, offsets, strict=False):
        for start, end in business_words.find(text):
            marks[offset + start : offset + end] = 2
            marks[offset + start] = 1
    return marks
