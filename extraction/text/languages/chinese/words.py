"""Chinese words and their parts of speech, by jieba."""

import copy
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

from extraction.records import Span
from extraction.text.folding import fold

# jieba's guessing of unknown words takes time that grows with the square of an unbroken run.
_RUN = re.compile(r".{1,200}", re.DOTALL)


@cache
def _standard() -> Any:
    """Loads jieba's tokenizer, and its table of each word's part of speech."""
    import jieba
    import jieba.posseg

    from extraction.cache import cache_folder

    jieba.setLogLevel("WARNING")
    tokenizer = jieba.Tokenizer()
    tokenizer.tmp_dir = str(cache_folder())
    tokenizer.initialize()
    return tokenizer, jieba.posseg.dt.word_tag_tab


@lru_cache(maxsize=2)
def _tagger(business_words: tuple[str, ...]) -> Any:
    from jieba.posseg import POSTokenizer

    tokenizer, parts_of_speech = _standard()
    if business_words:
        # The standard tokenizer is shared, so the words go into a copy.
        tokenizer = copy.copy(tokenizer)
        tokenizer.FREQ = dict(tokenizer.FREQ)
        tokenizer.user_word_tag_tab = {}
        parts_of_speech = dict(parts_of_speech)
        for word in business_words:
            tokenizer.add_word(fold(word), tag="n")
    # The constructor would read the whole dictionary file again, which is slow.
    tagger = POSTokenizer.__new__(POSTokenizer)
    tagger.tokenizer = tokenizer
    tagger.word_tag_tab = parts_of_speech
    return tagger


def tagged_words(text: str, business_words: tuple[str, ...]) -> Iterator[tuple[Span, str]]:
    tagger = _tagger(business_words)
    start = 0
    for run in _RUN.findall(fold(text)):
        for word, part_of_speech in tagger.cut(run):
            if not word.isspace():
                yield Span(start, start + len(word)), part_of_speech
            start += len(word)


def quick_words(folded: str) -> list[tuple[str, str]]:
    """Tags words by jieba's Rust port, which is far faster but cannot be taught business words."""
    import rjieba

    return rjieba.tag(folded)
