"""The linear marker's features: the span tagger's, with the lexicon's verbs and the structure."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple
from zlib import crc32

import numpy as np

from extraction.marking.statements import Statement
from extraction.taggers.crf_features import HashedFeatures, Neighbours, as_buckets, tagger_features
from extraction.text import fold
from extraction.text.actions import unspaced_pattern
from extraction.text.languages import BY_CODE

# The columns of the span tagger's features that hold a word and its part of speech alone.
_WORD = 0
_TAG = 32
_FIRST_TEMPLATE = 100  # The span tagger's templates are numbered below this.
_FURTHEST_FROM_EDGE = 4
_OPENS_VERB = 50  # Added to the class of a verb's first character.
# How many letters of a heading's end, and of a statement's start, are a feature.
_HEADING_LETTERS = 4
_OPENING_LETTERS = 4
_OPENING_HAN = 2
_OPENING_REACH = 40


class _Setting(NamedTuple):
    """Hashes of what is the same for all of a statement's tokens."""

    role: np.ndarray
    size: np.ndarray
    label: np.ndarray
    heading: np.ndarray
    chapter: np.ndarray
    opening: np.ndarray


def marker_features(statements: Sequence[Statement], language: str) -> HashedFeatures:
    """Cuts the statements into tokens, and hashes the features of every token."""
    texts = [statement.text for statement in statements]
    tokens_by_statement, of_tagger = tagger_features(texts, language, None)
    lengths = [len(tokens) for tokens in tokens_by_statement]
    settings = np.array(list(map(_setting, statements, lengths)), dtype=np.uint64)
    verb_classes = []
    for text, tokens in zip(texts, tokens_by_statement, strict=True):
        verb_classes += _verb_classes(fold(text), tokens, language)

    row = np.repeat(np.arange(len(statements)), lengths)
    templates = _templates(
        row,
        _Setting(*settings[row].T),
        word=of_tagger[:, _WORD].astype(np.uint64),
        tag=of_tagger[:, _TAG].astype(np.uint64),
        verb=np.array(verb_classes, dtype=np.uint64),
    )
    features = np.hstack([of_tagger, as_buckets(templates, _FIRST_TEMPLATE)])
    return HashedFeatures(tokens_by_statement, features)


def _templates(
    row: np.ndarray, setting: _Setting, word: np.ndarray, tag: np.ndarray, verb: np.ndarray
) -> Iterator[tuple[np.ndarray, ...]]:
    """Yields the columns that make up each feature. Fitted markers need this order.

    Each argument has an item for each token. `row` is the number of its statement.
    """
    near = Neighbours(row)
    is_verb = (verb > 0).astype(np.uint64)
    last_verb = near.at(verb, near.last(verb > 0))
    next_verb = near.at(verb, near.next(verb > 0))
    statement_start = np.searchsorted(row, row)
    statement_end = np.searchsorted(row, row, "right")
    from_start = np.minimum(near.here - statement_start, _FURTHEST_FROM_EDGE).astype(np.uint64)
    from_end = np.minimum(statement_end - near.here, _FURTHEST_FROM_EDGE).astype(np.uint64)

    yield (setting.role,)
    for column in (setting.size, word, tag, verb):
        yield setting.role, column
    yield setting.role, setting.size, word
    yield setting.role, from_end, verb
    yield setting.role, from_end, tag
    yield setting.role, from_start, tag
    for column in (setting.label, setting.heading, setting.chapter, setting.opening):
        yield (column,)
        yield column, is_verb
    yield (verb,)
    for side in (-1, 1):
        yield verb, near(word, side)
        yield verb, near(tag, side)
    for column in (last_verb, next_verb):
        yield column, tag
        yield column, verb


def _setting(statement: Statement, length: int) -> tuple[int, ...]:
    """Gives one statement's values for the fields of `_Setting`."""
    chapter, heading = ("", "", *statement.headings)[-2:]
    opening_length = _OPENING_LETTERS if statement.text.isascii() else _OPENING_HAN
    texts = (
        _letters(statement.label),
        _letters(heading)[-_HEADING_LETTERS:],
        _letters(chapter)[-_HEADING_LETTERS:],
        _letters(statement.text[:_OPENING_REACH])[:opening_length],
    )
    hashes = [crc32(text.encode()) for text in texts]
    return statement.role + 1, length.bit_length(), *hashes


@lru_cache(maxsize=1024)
def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, fold(text)))


@cache
def _classes(code: str) -> dict[str, int]:
    """Gives, for each listed verb, the number of what it does."""
    language = BY_CODE[code]
    classes: dict[str, int] = {}
    for number, action in enumerate(language.verbs, 1):
        classes |= dict.fromkeys(language.verbs_for(action), number)
    return classes


@lru_cache(maxsize=50_000)
def _class_of(word: str, code: str) -> int:
    return _classes(code).get(BY_CODE[code].plain_verb(word), 0)


@cache
def _pattern(code: str) -> re.Pattern[str]:
    return unspaced_pattern(_classes(code))


def _verb_classes(folded: str, tokens: Sequence[tuple[int, int]], code: str) -> list[int]:
    """Gives, for each token, the class of the listed verb that it is part of, or 0."""
    if BY_CODE[code].has_spaces:
        return [_class_of(folded[start:end], code) for start, end in tokens]
    by_offset: dict[int, int] = {}
    for match in _pattern(code).finditer(folded):
        by_offset |= dict.fromkeys(range(*match.span()), _classes(code)[match[0]])
        by_offset[match.start()] += _OPENS_VERB
    return [by_offset.get(start, 0) for start, _ in tokens]
