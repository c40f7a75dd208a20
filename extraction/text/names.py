"""When two names are the same, or nearly."""

import re

from rapidfuzz.distance import Levenshtein

from extraction.text.folding import fold
from extraction.text.han import HAN

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_SPACE_BESIDE_HAN = re.compile(f"(?<=[{HAN}]) | (?=[{HAN}])")
_CLOSING_WORDS = re.compile(
    r"(?<=..)(?:信息|数据|记录|资料|(?<![报代课图仪量列])表| information| info| data)$"
)
_PLURALS = [
    (re.compile(pattern), singular)
    for pattern, singular in [
        (r"\bpeople\b", "person"),
        (r"\bchildren\b", "child"),
        (r"\b(analys|diagnos)es\b", r"\1is"),
        (r"\b(movie|cookie|calorie|cache|niche|menu|sku|api|kpi|taxi)s\b", r"\1"),
        (r"(?<=[a-z]{2})ies\b", "y"),
        (r"(ss|sh|ch|x|\bstatus|\bbonus|\bbus|\bcampus|\balias)es\b", r"\1"),
        (r"(?<=[a-z]{2})(?<![sui])(?<!\bnew)(?<!\balia)s\b", ""),
    ]
]


def name_key(name: str) -> str:
    """Equal for two spellings of one name: width, case and spacing make no difference."""
    return _SPACE_BESIDE_HAN.sub("", " ".join(_INVISIBLE.sub("", fold(name)).split()))


def name_stem(name: str) -> str:
    """Equal for likely aliases: it also drops plurals and a closing word such as 信息 or "data"."""
    stem = name_key(name)
    while (shorter := _CLOSING_WORDS.sub("", stem)) != stem:
        stem = shorter
    return singular(stem)


def singular(key: str) -> str:
    if "s" in key or "people" in key or "children" in key:
        for plural, replacement in _PLURALS:
            key = plural.sub(replacement, key)
    return key


def similarity(first: str, second: str) -> float:
    """From 0 to 1: one minus the names' edit distance, as a share of the longer name."""
    return Levenshtein.normalized_similarity(name_key(first), name_key(second))
