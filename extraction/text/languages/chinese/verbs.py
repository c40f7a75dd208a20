"""Chinese puts the verb before its object.

It comes after with 对, 将 and 被, and in headings such as 订单查询.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from extraction.records import Span
from extraction.text.folding import fold
from extraction.text.languages.chinese import lexicon
from extraction.text.languages.chinese.words import tagged_words

# Folding has removed control characters, so these are free to stand in.
_NAME = "\x01"
_ASIDE = "\x02"
_FRONTING = ("对", "将", "把")
_KNOWN = {*lexicon.VERBS, *lexicon.LIGHT_VERBS, *lexicon.BARRIERS, *lexicon.NOT_VERBS, *_FRONTING}
_WORD = re.compile("|".join(sorted(_KNOWN, key=len, reverse=True)))
_BRACKETS = re.compile(r"\([^()]*\)")
_LIST_NUMBER = re.compile(r"(?<=\s\d)[.、]")
_CLAUSE = re.compile(r"[^,;:。!?()]*")
_NOUN_ENDING = re.compile(lexicon.NOUN_ENDINGS)
_MODIFIER = re.compile("(?:过|好|了|到|出|后|之后|完)?的")
_RELATIVE = re.compile("(?:要|待|已|已经|未|所|被|不|可)$")
_JOINT = re.compile("(?:[、/和或及与并 ]|以及|或者|并且)+")
_OTHER_NAMES = re.compile(f"{_ASIDE}|(?:{_JOINT.pattern}){_NAME}+")
_PASSIVE = re.compile("被|由|可|能|已|应|须|需|无法|会|自动")
_NEXT_STEP = re.compile("后|则|时|并|再|来|以")
_ANY_VERB = rf"(?:(?!的|{lexicon.DETERMINERS})\w){{2}}"
_CUED_VERB = re.compile(rf"(?:{lexicon.BEFORE_VERB})({_ANY_VERB})(?:{lexicon.DETERMINERS})*$")
_CARRIED_OUT = re.compile(r"进行(?:批量|统一)?((?:(?!的)\w){2})(?:操作|$)")
# How many characters may stand between a name and its verb. It also keeps the time linear.
_REACH = 60
_REACH_OF_OBJECT = 8
_LONGEST_CLOSE_GAP = 3


class _Word(NamedTuple):
    text: str
    start: int
    end: int

    @property
    def is_full_verb(self) -> bool:
        return (
            len(self.text) > 1
            and self.text not in lexicon.LIGHT_VERBS
            and self.text not in lexicon.BARRIERS
        )


_Group = list[_Word]  # 新增或修改 is one group of two verbs.


def find_verbs(sentence: str, names: Sequence[Span]) -> list[list[Span]]:
    """Finds the verbs that govern each name of a folded sentence."""
    characters = list(_LIST_NUMBER.sub(":", sentence))
    for start, end in names:
        characters[start:end] = _NAME * (end - start)
    with_asides = "".join(characters)
    without_asides = _BRACKETS.sub(lambda aside: _ASIDE * len(aside[0]), with_asides)
    found = []
    for name in names:
        is_in_aside = name.of(without_asides).startswith(_ASIDE)
        text = with_asides if is_in_aside else without_asides
        before = _last_clause(text[max(name.start - _REACH, 0) : name.start])
        after = _first_clause(text[name.end : name.end + _REACH])
        left, right = _governors(before, after)
        origin = name.end if right else name.start - len(before)
        found.append([Span(origin + verb.start, origin + verb.end) for verb in right or left])
    return found


def _first_clause(text: str) -> str:
    return _CLAUSE.findall(text)[0]


def _last_clause(text: str) -> str:
    return _first_clause(text[::-1])[::-1]


def _groups(text: str) -> list[_Group]:
    """Finds the listed words of a clause, with the verbs that are joined in one group."""
    groups: list[_Group] = []
    for match in _WORD.finditer(text):
        if match[0] in lexicon.NOT_VERBS or _NOUN_ENDING.match(text, match.end()):
            continue
        word = _Word(match[0], *match.span())
        if groups and _are_joined(groups[-1][-1], word, text):
            groups[-1].append(word)
        else:
            groups.append([word])
    return groups


def _are_joined(first: _Word, second: _Word, text: str) -> bool:
    are_verbs = first.is_full_verb and second.is_full_verb
    return are_verbs and bool(_JOINT.fullmatch(text, first.end, second.start))


def _governors(before: str, after: str) -> tuple[_Group, _Group]:
    """Gives the verbs before the name and those after it. One of the two groups is empty."""
    groups = _groups(before)
    left = _cued_verb(before, groups)
    if not left:
        left = _nearest_main_verb(before, groups, is_listed=after.startswith("列表"))
    head = left[-1].text if left else ""
    if not left or not left[-1].is_full_verb or head in lexicon.SOMETIMES_LIGHT:
        if right := _verb_after(after, is_fronted=head in _FRONTING, is_subject=not left):
            return [], right
        if head in _FRONTING or head in lexicon.BARRIERS:
            return [], []
    if left:
        return left, []
    modifiers = [group for group in groups if group[0].is_full_verb]
    if modifiers:
        return modifiers[-1], []
    return _tagged_verbs(before)[-1:], []


def _cued_verb(before: str, groups: list[_Group]) -> _Group:
    """Finds a verb that no list has, by its place between 可以 and the name."""
    cued = _CUED_VERB.search(before)
    if not cued or cued[1] in lexicon.AUXILIARIES or _WORD.search(before, cued.start(1) - 1):
        return []
    if groups:
        last = groups[-1][-1]
        if last.text in _FRONTING or (last.is_full_verb and not cued[0].startswith("并")):
            return []
    return [_Word(cued[1], *cued.span(1))]


def _nearest_main_verb(before: str, groups: list[_Group], *, is_listed: bool) -> _Group:
    """Passes over the verbs that only say which ones.

    Such are 发布 in 删除已发布的帖子, and 新增 in 显示新增账户列表.
    """
    for index, group in reversed(list(enumerate(groups))):
        rest = before[group[-1].end :]
        is_relative = bool(_RELATIVE.search(before, 0, group[0].start)) or not group[0].is_full_verb
        shown_by_last = is_listed and index > 0 and groups[index - 1][-1].text in lexicon.SHOWING
        in_relative_clause = index > 0 and is_relative and "的" in rest
        if not (_MODIFIER.match(rest) or shown_by_last or in_relative_clause):
            return group
    return []


def _verb_after(after: str, *, is_fronted: bool, is_subject: bool) -> _Group:
    """Finds the verbs after a name that 对 or 将 has fronted, or that has no verb before it."""
    groups = [group for group in _groups(after) if group[0].is_full_verb]
    carried_out = _carried_out(after, groups)
    if is_fronted:
        if carried_out:
            return carried_out
        return groups[0] if groups else _tagged_verbs(after)[:1]
    if carried_out and _NAME not in _OTHER_NAMES.sub("", after[: carried_out[0].start]):
        return carried_out
    if not groups:
        return []
    gap = _OTHER_NAMES.sub("", after[: groups[0][0].start])
    rest = after[groups[0][-1].end :]
    if _NAME in rest[:_REACH_OF_OBJECT] and not _JOINT.match(rest):
        return []  # That verb has an object of its own.
    is_close = len(gap) <= _LONGEST_CLOSE_GAP and not _NEXT_STEP.search(gap)
    is_passive = is_subject and _PASSIVE.search(gap)
    return groups[0] if is_close or is_passive else []


def _carried_out(after: str, groups: list[_Group]) -> _Group:
    """Finds the verbs after 进行, listed or not."""
    for group in groups:
        if "进行" in after[: group[0].start]:
            return group
    if unlisted := _CARRIED_OUT.search(after):
        return [_Word(unlisted[1], *unlisted.span(1))]
    return []


def _tagged_verbs(text: str) -> _Group:
    """Finds verbs that no list has, by their part of speech. It is the last resort."""
    if len(text) < 2:
        return []
    folded = fold(text)
    verbs = []
    for span, part_of_speech in tagged_words(text, ()):
        word = span.of(folded)
        if part_of_speech not in ("v", "vn") or len(word) < 2:
            continue
        is_listed = word in lexicon.AUXILIARIES or word in _KNOWN
        modifies_noun = _NOUN_ENDING.match(text, span.end) or _MODIFIER.match(text, span.end)
        if not is_listed and not modifies_noun:
            verbs.append(_Word(word, *span))
    return verbs
