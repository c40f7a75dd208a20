"""Finds the fields that a requirement lists after a data function's name."""

import re

from extraction.text.actions import NOUN_LIKE, unspaced_pattern
from extraction.text.folding import normalise
from extraction.text.keys import name_key
from extraction.text.languages import BY_CODE, in_any_language, language_of

_LONGEST_LIST = 1500
_MOST_WORDS = 5
_MOST_CHARACTERS = 14  # In a language without spaces.
_FEWEST_FIELDS = 2
# Two things in brackets, or after 的 or "with", are as often examples or an aside.
_FEWEST_AFTER_WEAK_OPENING = 3
_UPKEEP_ACTIONS = ("add", "change", "delete", "query")

_OPENING = in_any_language(lambda language: language.fields.openings, "(?i:{})")
_WEAK_OPENING = in_any_language(lambda language: language.fields.weak_openings, r"(?i:{})|\s*(?=:)")
_BRACKET = in_any_language(lambda language: language.fields.in_brackets, r"\s*\(\s*(?i:{})?")
_END = in_any_language(lambda language: language.fields.ends, r"[。;)\n]|\.(?:\s|$)|(?i:{})")
_SEPARATOR = in_any_language(lambda language: language.fields.separators, r"{}|[,、]\s*")
_ARTICLE = in_any_language(lambda language: language.fields.articles, "^(?i:{})")
_PROSE = in_any_language(lambda language: language.fields.prose)
_STAMP = in_any_language(lambda language: language.fields.stamps, "(?i:{})$")
_COLON = re.compile(r"[ \t]*:?[ \t]*")
_LINE_BREAK = re.compile(r"\s*\n")
_ASIDE = re.compile(r"\([^()]*\)")
_BULLET = re.compile(r"\s*(?:[-*•·]|\(?\d+[.)、])\s*([^:;。(\n]+)")


def _actions_by_verb() -> dict[str, str]:
    actions: dict[str, str] = {}
    for language in BY_CODE.values():
        for action in language.verbs:
            actions |= dict.fromkeys(language.verbs_for(action), action)
    return actions


_ACTIONS = _actions_by_verb()
_UNSPACED_VERB = unspaced_pattern(verb for verb in _ACTIONS if not language_of(verb).has_spaces)


def listed_fields(text: str, name_end: int) -> tuple[str, ...]:
    """Gives the distinct fields that are listed from the end of a name on, in their order."""
    rest = normalise(text[name_end : name_end + _LONGEST_LIST])
    opening = _OPENING.match(rest) or _WEAK_OPENING.match(rest) or _BRACKET.match(rest)
    if not opening:
        return ()
    fields: dict[str, str] = {}
    for item in _items(_COLON.sub("", rest[opening.end() :], count=1)):
        field = _ARTICLE.sub("", item.strip(" ."))
        if not field:
            continue
        if not _is_field(field):
            break
        fields.setdefault(name_key(field), field)
    fewest = _FEWEST_FIELDS if opening.re is _OPENING else _FEWEST_AFTER_WEAK_OPENING
    return tuple(fields.values()) if len(fields) >= fewest else ()


def _items(text: str) -> list[str]:
    """Cuts the list that opens a text: bullets on the next lines, or the rest of the sentence."""
    line_break = _LINE_BREAK.match(text)
    if not line_break:
        without_asides = _ASIDE.sub("", text.removeprefix("("))
        return _SEPARATOR.split(_END.split(without_asides, maxsplit=1)[0])
    items = []
    for line in text[line_break.end() :].splitlines():
        bullet = _BULLET.match(line)
        if not bullet:
            break
        items.append(bullet[1])
    return items


def _is_field(item: str) -> bool:
    if _is_too_long(item) or _PROSE.search(item):
        return False
    return not _is_step(item) or bool(_STAMP.search(item))


def _is_too_long(item: str) -> bool:
    if language_of(item).has_spaces:
        return len(item.split()) > _MOST_WORDS
    return len(item) > _MOST_CHARACTERS


def _is_step(item: str) -> bool:
    """Says whether an item opens with a verb of upkeep, as in 管理车辆，包括新增车辆、删除车辆."""
    key = name_key(item)
    words = key.split(" ")
    openers = [" ".join(words[:2]), words[0]]
    if unspaced := _UNSPACED_VERB.match(key):
        openers.append(unspaced[0])
    for verb in openers:
        if verb in _ACTIONS:
            return _ACTIONS[verb] in _UPKEEP_ACTIONS and verb not in NOUN_LIKE
    return False
