"""The fields that a requirement lists after a data function's name."""

import re

from counting.names import NOUN_LIKE, read_phrase
from counting.verbs import Action
from extraction.text import name_key
from extraction.text.folding import normalise

_LONGEST_LIST = 1500
_LONGEST_FIELD_WORDS, _LONGEST_CHINESE_FIELD = 5, 14
_OPENING = re.compile(
    r"""(?:[^,;。.()\n]{0,8},?\s*(?:应当?|需要?|至少|主要)?(?:包括|包含|含有|字段[有为]?)+(?:[以如]下\w{2}|的\w{2}有)?
       |,?\s*(?:records?\s+)?(?:(?:which|that|shall|must|should|will)\s+)*
          (?:includ(?:es?|ing)|contain(?:s|ing)?|consist(?:s|ing)?\s+of|compris(?:es?|ing)|ha(?:s|ve)|(?P<with>with))\b
          (?:\s+(?:the\s+following|these|the)\s+(?:fields|attributes|details|information|data))?
       |\s*(?P<bracket>\()\s*(?:包括|包含|including\b|e\.g\.,?)?
       |(?P<owned>的|'s\b|\s*(?=:))
    )[ \t]*:?[ \t]*(?P<lines>\s*\n)?""",
    re.VERBOSE | re.IGNORECASE,
)
_ASIDE = re.compile(r"\([^()]*\)")
_END = re.compile(
    r"[。;)\n]|\.(?:\s|$)|,?\s(?:so that|in order|when|if|before|after)\b|等(?![级待候])|\betc\b",
    re.IGNORECASE,
)
_SEPARATOR = re.compile(r"[,、]\s*(?:and\s)?|\sand\s|以及|[和及](?=\w{2})")
_BULLET = re.compile(r"\s*(?:[-*•·]|\(?\d+[.)、])\s*([^:;。(\n]+)")
_ARTICLE = re.compile(r"^(?:an?|the|its|their)\s+", re.IGNORECASE)
_PROSE = re.compile(r"^(?:并|系统|然后|可以|参见)|\b(?:shall|must|should|will|can|is|are)\b")


def listed_fields(text: str, name_end: int) -> tuple[str, ...]:
    rest = normalise(text[name_end : name_end + _LONGEST_LIST])
    if not (opening := _OPENING.match(rest)):
        return ()
    rest = rest[opening.end() :]
    if opening["lines"]:
        items = []
        for line in rest.splitlines():
            if not (bullet := _BULLET.match(line)):
                break
            items.append(bullet[1])
    else:
        items = _SEPARATOR.split(_END.split(_ASIDE.sub("", rest.removeprefix("(")), maxsplit=1)[0])
    fields: dict[str, str] = {}
    for item in filter(None, (_ARTICLE.sub("", item.strip(" .")) for item in items)):
        if not _is_field(item):
            break
        fields.setdefault(name_key(item), item)
    # Two things in brackets, or after 的 or "with", are as often examples or an aside.
    least = 3 if opening["bracket"] or opening["with"] or opening["owned"] is not None else 2
    return tuple(fields.values()) if len(fields) >= least else ()


def _is_field(item: str) -> bool:
    too_long = (
        len(item.split()) > _LONGEST_FIELD_WORDS
        if item.isascii()
        else len(item) > _LONGEST_CHINESE_FIELD
    )
    phrase = read_phrase(item)
    is_step = (
        phrase.leads and phrase.verb not in NOUN_LIKE and phrase.action in Action.MAINTAIN.parts
    )
    is_stamp = re.search(
        r"(?:时间|日期|人|方式|状态|类型|原因| date| time| by| type| status| level)$", item.lower()
    )
    return not (too_long or _PROSE.search(item) or (is_step and not is_stamp))
