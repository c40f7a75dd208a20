"""Tells the words of a heading that any specification has from those that are its own."""

import re
from functools import lru_cache

from extraction.text.folding import fold
from extraction.text.languages import in_any_language

_STOCK = in_any_language(lambda language: language.names.stock_headings)
_STOCK_ENDING = in_any_language(lambda language: language.names.stock_endings, "(?<=..){}$")
_NUMBER_OR_PRIORITY = re.compile(r"^\d{1,2}\s+|[(（]P\d[^()（）]*[)）]$")


def is_stock_heading(title: str) -> bool:
    """Says whether a heading is a chapter of the usual outline: "Functional requirements"."""
    return bool(_STOCK.search(fold(title)))


def has_a_word(title: str) -> bool:
    """Says whether a title is more than digits and signs, such as "/" or "3"."""
    return any(map(str.isalpha, title))


@lru_cache(maxsize=10_000)
def own_words(title: str) -> str:
    """Gives a title without a number, a priority or a closing word such as 用例描述."""
    words = _NUMBER_OR_PRIORITY.sub("", title).strip(" :：.")
    ending = _STOCK_ENDING.search(fold(words))
    return words[: ending.start()].rstrip() if ending else words
