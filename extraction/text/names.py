"""When two names are the same, or nearly.

Two names mean the same data if they have the same `data_stem`. The rule has three steps, each
built on the one before: `name_key` drops the spelling, `name_stem` the grammar, and `data_stem`
a word for the data's upkeep. Saved models hold the results of the first two.
"""

import re
from functools import lru_cache

from rapidfuzz.distance import Levenshtein

from extraction.text.keys import name_key
from extraction.text.languages import BY_CODE, in_any_language

_CLOSING = in_any_language(lambda language: language.names.closing, "(?<=..){}$")
_UPKEEP = in_any_language(lambda language: language.names.upkeep, "(?<=..){}$")
_ARTICLES = in_any_language(lambda language: language.names.articles, "^{}+")
_OPENING_FILLER = in_any_language(lambda language: language.names.opening_fillers, "^{}")
_CLOSING_FILLER = in_any_language(lambda language: language.names.closing_fillers, "(?<=..){}$")
_PEOPLE = in_any_language(lambda language: language.names.people, "{}$")
_NUMBERING = re.compile(r"\d+|\b[a-z]\b")


def singular(key: str) -> str:
    """Makes every plural in a folded name singular."""
    for language in BY_CODE.values():
        key = language.names.singular(key)
    return key


@lru_cache(maxsize=50_000)
def name_stem(name: str) -> str:
    """Gives a name's key without plurals or a closing word such as 信息 or "data"."""
    stem = name_key(name)
    dropped = 1
    while dropped:
        stem, dropped = _CLOSING.subn("", stem)
    return singular(stem)


def other_spellings(name: str) -> set[str]:
    """Gives a name in its other number, and without its closing word, as keys."""
    singulars = {singular(name_key(name)), name_stem(name)}
    spellings = set(singulars)
    for language in BY_CODE.values():
        spellings.update(map(language.names.plural, singulars))
    return spellings - {name_key(name), ""}


@lru_cache(maxsize=50_000)
def data_stem(name: str) -> str:
    """Gives a key that is equal for names of the same data, such as "Order file" and "orders".

    客户资料维护 and 客户 are another such pair.
    """
    return name_stem(_UPKEEP.sub("", name_stem(name)))


@lru_cache(maxsize=50_000)
def loose_stem(name: str) -> str:
    """Gives a key that is equal for names that differ only by a filler or a synonym."""
    stem = _OPENING_FILLER.sub("", _CLOSING_FILLER.sub("", data_stem(name)))
    for language in BY_CODE.values():
        for word, usual in language.names.synonyms.items():
            stem = stem.replace(word, usual)
    return stem


def ends_in_upkeep(name: str) -> bool:
    """Says whether a name calls data after its store or its upkeep: "payment records", 客户管理."""
    return bool(_UPKEEP.search(name_stem(name)))


def names_people(name: str) -> bool:
    """Says whether a name is of some of the system's users, or of their accounts."""
    return bool(_PEOPLE.search(loose_stem(name)))


def without_articles(key: str) -> str:
    """Drops the small words that open a verb's object: "order" for "a new order"."""
    return _ARTICLES.sub("", key)


def numbering(key: str) -> list[str]:
    """Finds the numbers and lone letters that tell like names apart: "form 2", "annex b"."""
    return _NUMBERING.findall(key)


def similarity(first: str, second: str) -> float:
    """Gives one minus the names' edit distance, as a share of the longer name: from 0 to 1."""
    return Levenshtein.normalized_similarity(name_key(first), name_key(second))
