"""Words with their parts of speech, in any language."""

from typing import NamedTuple

from extraction.records import Span
from extraction.text.folding import fold
from extraction.text.languages import BY_CODE
from extraction.text.sentences import split_sentences


class Word(NamedTuple):
    span: Span
    text: str
    """Folded."""
    part_of_speech: str


def split_words(text: str, language: str, business_words: tuple[str, ...] = ()) -> list[Word]:
    """Cuts a text into words. Each of `business_words` stays in one piece, as a noun."""
    tagged = BY_CODE[language].tagged_words(text, business_words)
    folded = fold(text)
    return [Word(span, span.of(folded), part_of_speech) for span, part_of_speech in tagged]


def split_words_by_sentence(
    text: str, language: str, business_words: tuple[str, ...] = ()
) -> list[list[Word]]:
    starts = {sentence.start for sentence in split_sentences(text)}
    sentences: list[list[Word]] = []
    for word in split_words(text, language, business_words):
        if word.span.start in starts or not sentences:
            sentences.append([])
        sentences[-1].append(word)
    return sentences
