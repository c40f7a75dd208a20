"""Why a name may be no data function. The calibrator and the checks read the same signs."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from extraction.text.keys import name_key
from extraction.text.languages import BY_CODE, in_any_language
from extraction.text.languages.lexicon import NotData, Sign
from extraction.text.names import data_stem, name_stem, singular

_SUBGROUP = in_any_language(lambda language: language.names.subgroups, "{}$")
_POSSESSIVE = in_any_language(lambda language: language.names.possessive, "{}$")


class NotDataReason(NamedTuple):
    reason: NotData
    is_sure: bool
    """Whether it is enough to question a listed function."""


def _compile_signs() -> dict[Sign, re.Pattern[str]]:
    """Compiles the signs of every language: the sure ones first, then by their reasons."""
    signs: list[Sign] = []
    for language in BY_CODE.values():
        signs += language.not_data
    signs.sort(key=lambda sign: (not sign.is_sure, list(NotData).index(sign.reason)))
    return {sign: re.compile(sign.pattern) for sign in signs}


_SIGNS = _compile_signs()
_LABELLING_RULES = [sign for sign in _SIGNS if sign.is_labelling_rule]
_ATTRIBUTES = [sign for sign in _SIGNS if sign.reason is NotData.ATTRIBUTE]


@lru_cache(maxsize=50_000)
def why_not_data(name: str) -> NotDataReason | None:
    """Gives the strongest reason against a name, if there is any."""
    key = name_key(name)
    whole = {singular(key)}
    stems = {key, name_stem(name), data_stem(name)}
    for sign, pattern in _SIGNS.items():
        # A closing word leaves a screen a screen, but makes data of an attribute: "price data".
        sees_stems = sign.is_sure and sign.reason is not NotData.ATTRIBUTE
        spellings = stems if sees_stems else whole
        if any(map(pattern.search, spellings)):
            return NotDataReason(sign.reason, sign.is_sure)
    return None


def broken_rule(key: str) -> str | None:
    """Gives the bare word, or the closing word, that the calibrator holds against a `name_key`."""
    name = singular(key)
    endings = []
    for sign, found in _matches(_LABELLING_RULES, name):
        if sign.reason is NotData.BARE_WORD:
            return name
        endings.append(found[0])
    return f"…{max(endings, key=len)}" if endings else None


def wholes_of_subgroup(name: str) -> list[str]:
    """Gives the stems of the data that a name may be a subgroup of: 订单 for 订单明细."""
    stem = data_stem(name)
    found = _SUBGROUP.search(stem)
    return _wholes(stem[: found.start()]) if found else []


def wholes_of_attribute(name: str) -> list[str]:
    """Gives the stems of the data that a name may be an attribute of: 商品 for 商品的价格."""
    stem = data_stem(name)
    starts = [found.start() for _, found in _matches(_ATTRIBUTES, stem)]
    if not starts:
        return []
    return _wholes(_POSSESSIVE.sub("", stem[: min(starts)].rstrip()))


def _matches(signs: list[Sign], name: str) -> Iterator[tuple[Sign, re.Match[str]]]:
    for sign in signs:
        if found := _SIGNS[sign].search(name):
            yield sign, found


def _wholes(rest: str) -> list[str]:
    """Gives the stems that the rest of a part's name may stand for: 入库 and 入库单."""
    stem = data_stem(rest)
    if not stem:
        return []
    stems = [stem]
    for language in BY_CODE.values():
        stems += [stem + ending for ending in language.names.dropped_in_parts]
    return stems
