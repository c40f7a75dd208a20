"""The baseline that needs no training: every noun phrase is taken for a data function."""

import re
from itertools import groupby

from extraction.records import Span
from extraction.text import detect_language
from extraction.text.words import split_words

_NOUN = re.compile("NN|n|vn")
_NOUN_OR_MODIFIER = re.compile("NN|JJ|n|vn|b$|eng")


def noun_phrases(text: str) -> list[Span]:
    """Each longest run of nouns and their modifiers, up to its last noun."""
    words = split_words(text, detect_language(text))
    phrases = []
    for inside, run in groupby(
        words, lambda word: bool(_NOUN_OR_MODIFIER.match(word.part_of_speech))
    ):
        phrase = list(run)
        nouns = [
            word for word in phrase if _NOUN.match(word.part_of_speech) and word.text.isalnum()
        ]
        if inside and nouns:
            phrases.append(Span(phrase[0].span.start, nouns[-1].span.end))
    return phrases
