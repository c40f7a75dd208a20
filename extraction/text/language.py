"""Tells Chinese from English."""

import re
from typing import Literal

from extraction.text.folding import fold

Language = Literal["zh", "en"]
LANGUAGES: tuple[Language, ...] = ("zh", "en")
HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"

_HAN = re.compile(f"[{HAN}]")
_LATIN_WORD = re.compile("[a-z]{2,}")


def detect_language(text: str) -> Language:
    """Chinese requirements borrow English words freely, so a text is English only when those words outnumber."""
    folded = fold(text)
    characters = len(_HAN.findall(folded))
    return "zh" if characters and characters >= len(_LATIN_WORD.findall(folded)) else "en"
