"""The baseline that needs no training: every noun phrase is taken for a data function."""

import re
from itertools import groupby

from extraction.records import Span
from extraction.text import detect_language
from extraction.text.words import Word, split_words

_NOUN = re.compile("NN|n|vn")
_NOUN_OR_MODIFIER = re.compile("NN|JJ|n|vn|b$|eng")


def _is_noun(word: Word) -> bool:
    return bool(_NOUN.match(word.part_of_speech)) and word.text.isalnum()


def _is_noun_or_modifier(word: Word) -> bool:
    return bool(_NOUN_OR_MODIFIER.match(word.part_of_speech))


def noun_phrases(text: str) -> list[Span]:
    """Each longest run of nouns and their modifiers, up to its last noun."""
    words = split_words(text, detect_language(text))
    phrases = []
    for may_be_phrase, group in groupby(words, _is_noun_or_modifier):
        run = list(group)
        nouns = list(filter(_is_noun, run))
        if may_be_phrase and nouns:
            phrases.append(Span(run[0].span.start, nouns[-1].span.end))
    return phrases
