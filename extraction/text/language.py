"""Tells Chinese from English."""

import re
from collections.abc import Sequence
from typing import Literal

from extraction.text.folding import fold

Language = Literal["zh", "en"]
LANGUAGES: tuple[Language, ...] = ("zh", "en")
HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"

_HAN = re.compile(f"[{HAN}]")
_TWO_WORDS = re.compile("[a-z] +[a-z]")
_LATIN_WORD = re.compile("[a-z]{2,}")


def detect_language(text: str) -> Language:
    """Chinese requirements borrow English words freely, so a text is English only when those words outnumber."""
    if text.isascii():
        return "en"
    folded = fold(text)
    characters = len(_HAN.findall(folded))
    return "zh" if characters and characters >= len(_LATIN_WORD.findall(folded)) else "en"


def languages_of(texts: Sequence[str]) -> list[Language]:
    """Among mostly Chinese texts, only plain English counts as English: a number, a code or a mixture does not."""
    languages = [detect_language(text) for text in texts]
    if 2 * languages.count("zh") < len(languages):
        return languages
    return [own if own == "zh" or _reads_as_english(text) else "zh" for text, own in zip(texts, languages, strict=True)]


def _reads_as_english(text: str) -> bool:
    return bool(_TWO_WORDS.search(fold(text))) and not _HAN.search(text)
