"""Chinese puts the verb before its object, or after it with 对, 将, 被 and in headings such as 订单查询."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from extraction.operations import chinese_words as lexicon
from extraction.records import Span
from extraction.text.words import split_words

_NAME, _ASIDE = "\x01", "\x02"  # Folding has removed control characters, so these are free to stand in.
_KNOWN = sorted({*lexicon.VERBS, *lexicon.LIGHT_VERBS, *lexicon.BARRIERS, *lexicon.NOT_VERBS}, key=len, reverse=True)
_WORD = re.compile("|".join([*_KNOWN, "对", "将", "把"]))
_BRACKETS = re.compile(r"\([^()]*\)")
_CLAUSE = re.compile(r"[^,;:。!?()]+")
_NOUN_ENDING = re.compile(lexicon.NOUN_ENDINGS)
_MODIFIER = re.compile("(?:过|好|了|到|出|后|之后|完)?的")
_RELATIVE = re.compile("(?:要|待|已|已经|未|所|被|不|可)$")
_JOINT = re.compile("(?:[、/和或及与并 ]|以及|或者|并且)+")
_PASSIVE = re.compile("被|由|可|能|已|应|须|需|无法|会")
_UNKNOWN_VERB = re.compile(
    rf"(?:{lexicon.BEFORE_VERB})((?:(?![的\x01]|{lexicon.DETERMINERS})\w){{2}})(?:{lexicon.DETERMINERS})*$"
)
_AFTER_CARRY_OUT = re.compile(r"进行(?:批量|统一)?((?:(?!的)\w){2})(?:操作|$)")
# How many characters may stand between a name and its verb. It also keeps the time linear.
_REACH = 60


class _Word(NamedTuple):
    text: str
    start: int
    end: int


def find_verbs(sentence: str, names: Sequence[Span]) -> list[list[Span]]:
    characters = list(sentence)
    for start, end in names:
        characters[start:end] = _NAME * (end - start)
    with_asides = "".join(characters)
    without_asides = _BRACKETS.sub(lambda aside: _ASIDE * len(aside[0]), with_asides)
    found = []
    for name in names:
        text = with_asides if name.of(without_asides).startswith(_ASIDE) else without_asides
        before = _CLAUSE.match(text[max(name.start - _REACH, 0) : name.start][::-1])
        after = _CLAUSE.match(text, name.end, name.end + _REACH)
        verbs = _governors(before[0][::-1] if before else "", after[0] if after else "")
        origin = name.start if verbs and verbs[0].start < 0 else name.end
        found.append([Span(origin + verb.start, origin + verb.end) for verb in verbs])
    return found


def _words(text: str) -> Iterator[_Word]:
    for match in _WORD.finditer(text):
        if match[0] not in lexicon.NOT_VERBS and not _NOUN_ENDING.match(text, match.end()):
            yield _Word(match[0], *match.span())


def _groups(text: str) -> list[list[_Word]]:
    """The verbs of a stretch of text, with 新增或修改 as one group."""
    groups: list[list[_Word]] = []
    for word in _words(text):
        if (
            groups
            and _is_full(word)
            and _is_full(groups[-1][-1])
            and _JOINT.fullmatch(text, groups[-1][-1].end, word.start)
        ):
            groups[-1].append(word)
        else:
            groups.append([word])
    return groups


def _is_full(word: _Word) -> bool:
    return len(word.text) > 1 and word.text not in lexicon.LIGHT_VERBS and word.text not in lexicon.BARRIERS


def _governors(before: str, after: str) -> list[_Word]:
    """Offsets count back from the name's start, or on from its end."""
    left = _verbs_before(before)
    head = left[-1].text if left else ""
    right = [group for group in _groups(after) if _is_full(group[0])]
    gap = after[: right[0][0].start].replace(_ASIDE, "") if right else ""
    carried_out = next((group for group in right if "进行" in after[: group[0].start]), None)
    if not carried_out and (unknown := _AFTER_CARRY_OUT.search(after)):
        carried_out = [_Word(unknown[1], *unknown.span(1))]

    if head in ("对", "将", "把"):
        return carried_out or (right[0] if right else _tagged_verbs(after)[:1])
    if not left or head in lexicon.SOMETIMES_LIGHT or not _is_full(left[-1]):
        if carried_out and _NAME not in after[: carried_out[0].start]:
            return carried_out
        if right and not _takes_object(after, right[0]) and (len(gap) <= 3 or (not left and _PASSIVE.search(gap))):
            return right[0]
    if head in lexicon.BARRIERS:
        return []
    left = left or _tagged_verbs(before)[-1:]
    return [_Word(word.text, word.start - len(before), word.end - len(before)) for word in left]


def _takes_object(after: str, verbs: list[_Word]) -> bool:
    rest = after[verbs[-1].end :]
    return _NAME in rest[:8] and not _JOINT.match(rest)


def _verbs_before(before: str) -> list[_Word]:
    groups = _groups(before)
    unknown = _UNKNOWN_VERB.search(before)
    if unknown and unknown[1] not in lexicon.AUXILIARIES and not _WORD.search(before, unknown.start(1) - 1):
        is_free = not groups or not _is_full(groups[-1][-1]) or unknown[0].startswith("并")
        if is_free and not (groups and groups[-1][-1].text in ("对", "将", "把")):
            return [_Word(unknown[1], *unknown.span(1))]
    for index in reversed(range(len(groups))):
        group = groups[index]
        rest = before[group[-1].end :]
        # In 删除已发布的帖子, 发布 only says which ones.
        describes = _MODIFIER.match(rest) or (
            index > 0 and "的" in rest and (_RELATIVE.search(before, 0, group[0].start) or not _is_full(group[0]))
        )
        if not describes:
            return group
    return []


def _tagged_verbs(text: str) -> list[_Word]:
    """The last resort, for verbs that no list has."""
    if len(text) < 2:
        return []
    return [
        _Word(word.text, *word.span)
        for word in split_words(text, "zh", quick=True)
        if word.part_of_speech == "v"
        and len(word.text) > 1
        and not (word.text in lexicon.AUXILIARIES or _WORD.fullmatch(word.text))
        and not (_NOUN_ENDING.match(text, word.span.end) or _MODIFIER.match(text, word.span.end))
    ]
