"""What one requirement says about each data function that it names."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import mode

from counting.functions import Function
from counting.names import data_stem
from counting.proposals.fields import listed_fields
from extraction.operations import locate_operations
from extraction.records import Span, Suggestion
from extraction.text import fold, name_key, split_sentences

_NEARBY = 80
_DENIAL = re.compile(
    r"(?:不能|不可以?|不得|不允许|不会|无法|无权|禁止|不支持|不做?)[^,;。]{0,4}$"
    r"|\b(?:not|never|cannot|\w+n't|prevent\w*\s[\w ]{1,30}\sfrom)\s+(?:be\s+)?(?:(?:able|allowed|permitted)\s+to\s+)?$"
)
# Between a verb and a name, these show that the verb's object is something else: "add a note to an order".
_INDIRECT = re.compile(r"\b(?:to|on|in|into|from|with|by|for|of|via|at|under|against)\b|至|到")
# 删除后的订单 says which orders, and asks for no deleting.
_DESCRIBES = re.compile("(?:过|之?后)?的")
_ENGLISH_SYSTEM = r"(?:[\w-]+ ){0,3}?(?:system|service|platform|application|api|gateway|provider|registry|erp|crm)\b"
_SOURCE_BEFORE = re.compile(
    r"(?:从|调用|来自|对接|由)((?![本该此])[^,;。、从\s]{2,12}?(?:系统|平台|接口|服务|中心))|(外部|第三方)"
)
_SOURCE_AFTER = re.compile(
    r"^[^,;。]{0,3}?(?:来自|来源于|取自|由)((?![本该此])[^,;。、\s]{2,12}?(?:系统|平台|服务|中心))"
    r"|^[^,;.]{0,40}?\b(?:from|(?:provided|maintained|owned|supplied) by|(?:held|kept) (?:in|by)) "
    rf"(?:the |an? )?(?!the |this |our |system\b|application\b|platform\b|service\b)({_ENGLISH_SYSTEM})"
)


@dataclass(frozen=True, slots=True)
class Mention:
    """A name in a requirement, once for each verb that acts on it. The spans point into that requirement."""

    name: str
    verb: str  # as written; empty where none acts on the name
    sentence: str
    span: Span
    sentence_span: Span
    requirement: str = ""  # the caller's own key
    source: str = ""  # another system that the sentence says the data comes from
    fields: tuple[str, ...] = ()


def find_mentions(
    text: str, spans: Iterable[Span | Suggestion], requirement: str = ""
) -> list[Mention]:
    """They do not depend on the verb lists, so they can be kept for as long as the text and the spans are."""
    names = sorted({Span(span[0], span[1]) for span in spans})
    sentences, folded = split_sentences(text), fold(text)
    if not sentences:
        return []
    verbs = defaultdict(list)
    last_object: dict[Span, Span] = {}
    for verb, name, _ in locate_operations(text, names):
        earlier = last_object.get(verb)
        if (
            earlier
            and verb.end <= earlier.start
            and _INDIRECT.search(folded, earlier.end, name.start)
        ):
            continue
        last_object[verb] = name
        is_denied = _DENIAL.search(folded[max(verb.start - _NEARBY, 0) : verb.start])
        if not is_denied and not (verb.end <= name.start and _DESCRIBES.match(folded, verb.end)):
            verbs[name].append(verb.of(text))
    mentions = []
    for name in names:
        sentence = sentences[max(bisect_right(sentences, (name.start, len(text))) - 1, 0)]
        source, fields = _source(text, folded, name, sentence), listed_fields(text, name.end)
        for written in verbs[name] or [""]:
            mentions.append(
                Mention(
                    name.of(text),
                    written,
                    sentence.of(text),
                    name,
                    sentence,
                    requirement,
                    source,
                    fields,
                )
            )
    return mentions


def _source(text: str, folded: str, name: Span, sentence: Span) -> str:
    start = max(name.start - _NEARBY, sentence.start)
    start += max(folded[start : name.start].rfind(",") + 1, 0)
    for pattern, at, end in (
        (_SOURCE_AFTER, name.end, name.end + 2 * _NEARBY),
        (_SOURCE_BEFORE, start, name.start),
    ):
        if found := pattern.search(folded[at : min(end, sentence.end)]):
            first, last = found.span(found.lastindex or 0)
            return text[at + first : at + last]
    return ""


def by_data_function(
    mentions: Iterable[Mention], known: Iterable[Function] = ()
) -> dict[str, list[Mention]]:
    """Grouped under the name of the `known` function that they mean, or else under their commonest spelling."""
    data = [function for function in known if function.kind.is_data]
    exact = {
        name_key(name): function.name for function in reversed(data) for name in function.names
    }
    alike = {
        data_stem(name): function.name for function in reversed(data) for name in function.names
    }
    groups: dict[tuple[str | None, str], list[Mention]] = defaultdict(list)
    for mention in mentions:
        stem = data_stem(mention.name)
        listed = exact.get(name_key(mention.name)) or alike.get(stem)
        groups[listed, "" if listed else stem].append(mention)
    return {listed or mode(m.name for m in group): group for (listed, _), group in groups.items()}
