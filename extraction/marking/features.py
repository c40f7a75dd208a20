"""The linear marker's features: the span tagger's, with the lexicon's verbs and the structure."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple
from zlib import crc32

import numpy as np

from extraction.marking.statements import Statement
from extraction.taggers.crf_features import HashedFeatures, Neighbours, as_buckets, describe
from extraction.text import fold
from extraction.text.actions import unspaced_pattern
from extraction.text.languages import BY_CODE

# The columns of the span tagger's features that hold a word and its part of speech alone.
_WORD = 0
_TAG = 32
_FIRST_TEMPLATE = 100
_EDGE = 4
_OPENS_VERB = 50


class _Setting(NamedTuple):
    """Hashes of what is the same for all of a statement's tokens."""

    role: np.ndarray
    size: np.ndarray
    label: np.ndarray
    heading: np.ndarray
    chapter: np.ndarray
    opening: np.ndarray


def features_of(statements: Sequence[Statement], language: str) -> HashedFeatures:
    tokens, plain = describe([statement.text for statement in statements], language, None)
    lengths = [len(own) for own in tokens]
    row = np.repeat(np.arange(len(statements)), lengths)
    settings = np.array(list(map(_setting, statements, lengths)), dtype=np.uint64)
    verbs = []
    for statement, own in zip(statements, tokens, strict=True):
        verbs += _verb_classes(fold(statement.text), own, language)
    templates = _templates(
        row,
        _Setting(*settings[row].T),
        word=plain[:, _WORD].astype(np.uint64),
        tag=plain[:, _TAG].astype(np.uint64),
        verb=np.array(verbs, dtype=np.uint64),
    )
    return HashedFeatures(tokens, np.hstack([plain, as_buckets(templates, _FIRST_TEMPLATE)]))


def _templates(
    row: np.ndarray, setting: _Setting, word: np.ndarray, tag: np.ndarray, verb: np.ndarray
) -> Iterator[tuple[np.ndarray, ...]]:
    near = Neighbours(row)
    is_verb = (verb > 0).astype(np.uint64)
    last_verb = near.at(verb, near.last(verb > 0))
    next_verb = near.at(verb, near.next(verb > 0))
    from_start = np.minimum(near.here - np.searchsorted(row, row), _EDGE).astype(np.uint64)
    from_end = np.minimum(np.searchsorted(row, row, "right") - near.here, _EDGE).astype(np.uint64)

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
    chapter, heading = ("", "", *statement.headings)[-2:]
    opening = _letters(statement.text[:40])[: 4 if statement.text.isascii() else 2]
    texts = (_letters(statement.label), _letters(heading)[-4:], _letters(chapter)[-4:], opening)
    return statement.role + 1, length.bit_length(), *(crc32(text.encode()) for text in texts)


@lru_cache(maxsize=1024)
def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, fold(text)))


@cache
def _classes(code: str) -> dict[str, int]:
    """For each listed verb, the number of what it does."""
    language = BY_CODE[code]
    classes: dict[str, int] = {}
    for number, action in enumerate(language.verbs, 1):
        classes |= dict.fromkeys(language.verbs_for(action), number)
    return classes


@lru_cache(maxsize=50_000)
def _class_of(word: str, code: str) -> int:
    return _classes(code).get(BY_CODE[code].plain_verb(word), 0)


_pattern = cache(lambda code: unspaced_pattern(_classes(code)))


def _verb_classes(folded: str, tokens: Sequence[tuple[int, int]], code: str) -> list[int]:
    """For each token, the class of the listed verb that it is part of, or 0."""
    if BY_CODE[code].has_spaces:
        return [_class_of(folded[start:end], code) for start, end in tokens]
    by_offset: dict[int, int] = {}
    for match in _pattern(code).finditer(folded):
        by_offset |= dict.fromkeys(range(*match.span()), _classes(code)[match[0]])
        by_offset[match.start()] += _OPENS_VERB
    return [by_offset.get(start, 0) for start, _ in tokens]
