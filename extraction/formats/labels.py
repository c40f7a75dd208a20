"""From the labels in a file to checked spans, and back to the state that an export records."""

import re
from collections.abc import Callable, Collection, Iterator

from extraction.formats.headers import header_key
from extraction.formats.options import Problem
from extraction.formats.rows import Row
from extraction.messages import gettext as _
from extraction.records import Record, Span
from extraction.text import spans_from_names

DF = "DF"
STATE_KEY = "df_state"
LABELLED = "labelled"
NO_DF = "no DF"
UNLABELLED = "unlabelled"
_DF_KIND = re.compile(r"dfs?|ilf|eif|elf|datafunctions?|数据功能|内部逻辑文件|外部(接口|逻辑)文件")
_NAMED_ENTITY = re.compile(
    "per(?:son)?|org(?:ani[sz]ation)?|company|loc(?:ation)?|gpe|geo|fac|norp|misc|date|time|money"
    "|percent|quantity|cardinal|ordinal|event|workofart|law|language|product|nr|ns|nt"
    "|人名|人物|地名|地点|机构名?|组织(?:机构)?名?|时间|日期"
)


def is_df_kind(kind: str) -> bool:
    return _DF_KIND.fullmatch(header_key(kind)) is not None


def are_named_entities(kinds: Collection[str]) -> bool:
    """Says whether the labels are all of people, places and the like, which are never DFs."""
    return bool(kinds) and all(_NAMED_ENTITY.fullmatch(header_key(kind)) for kind in kinds)


def state_of(record: Record) -> str:
    if record.spans is None:
        return UNLABELLED
    return LABELLED if record.spans else NO_DF


def find_spans(row: Row, means_df: Callable[[str], bool]) -> tuple[tuple[Span, ...], list[Problem]]:
    """Gives the row's DFs in order, trimmed, and what was wrong with its labels."""
    text = row.text
    problems = []
    spans = []
    for start, end, kind in row.labels:
        if kind and not means_df(kind):
            continue
        if not 0 <= start < end <= len(text):
            message = _(
                "The span %(start)s–%(end)s does not fit the text, which has %(length)s characters."
            )
            details = {"start": start, "end": end, "length": len(text)}
            problems.append(Problem(row.place, message % details, is_error=True))
        elif text[start:end].strip():
            spans.append(Span(start, end).trimmed(text))
        else:
            message = _("The span %(start)s–%(end)s holds only white space and was left out.")
            problems.append(Problem(row.place, message % {"start": start, "end": end}))
    if row.names:
        found = spans_from_names(text, row.names)
        spans.extend(found)
        problems.extend(_missing_names(row, found))
    return _without_overlaps(sorted(set(spans)), row, problems), problems


def _missing_names(row: Row, found: tuple[Span, ...]) -> Iterator[Problem]:
    exact = {span.of(row.text) for span in found}
    for name in row.names:
        if name not in exact and not spans_from_names(row.text, [name]):
            message = _("The DF “%(name)s” is not in the text and was left out.")
            yield Problem(row.place, message % {"name": name[:80]})


def _length(span: Span) -> int:
    return span.end - span.start


def _without_overlaps(spans: list[Span], row: Row, problems: list[Problem]) -> tuple[Span, ...]:
    kept: list[Span] = []
    for span in spans:
        if kept and kept[-1].overlaps(span):
            longer, shorter = sorted([kept.pop(), span], key=_length, reverse=True)
            kept.append(longer)
            message = _("The spans “%(kept)s” and “%(dropped)s” overlap; the longer one was kept.")
            names = {"kept": longer.of(row.text)[:80], "dropped": shorter.of(row.text)[:80]}
            problems.append(Problem(row.place, message % names))
        else:
            kept.append(span)
    return tuple(kept)
