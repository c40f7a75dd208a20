"""English words and their parts of speech, by TextBlob's lexicon."""

import warnings
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

from extraction.records import Span
from extraction.text.folding import normalise
from extraction.text.matching import NameMatcher
from extraction.text.tokens import tokenize

_matcher = lru_cache(maxsize=2)(NameMatcher)


@cache
def _parser() -> Any:
    from textblob.en import parser

    # It leaves its lexicon file open.
    with warnings.catch_warnings(action="ignore", category=ResourceWarning):
        parser.find_tags(["load"])
    return parser


def part_of_speech(word: str) -> str:
    """Gives a word's commonest part of speech, whatever the context."""
    return _parser().find_tags([word])[0][1]


def tagged_words(text: str, business_words: tuple[str, ...]) -> Iterator[tuple[Span, str]]:
    """Yields each word with its part of speech. A business word is one noun."""
    plain = normalise(text)
    tokens = tokenize(text)
    tagged = _parser().find_tags([token.of(plain) for token in tokens])
    terms = {}
    if business_words:
        terms = {term.start: term for term in _matcher(business_words).find(text)}
    end = 0
    for token, (_word, tag) in zip(tokens, tagged, strict=True):
        if token.start in terms:
            yield terms[token.start], "NN"
            end = terms[token.start].end
        elif token.start >= end:
            yield token, tag
