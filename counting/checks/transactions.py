"""Transactions whose names do not fit their types, or that are not one user action."""

import re
from collections.abc import Iterator
from dataclasses import replace

from counting.checks.findings import Finding, Reason, Rule
from counting.checks.listing import Listing
from counting.functions import Function, Kind
from counting.names import NOUN_LIKE, data_stem, step_key
from counting.verbs import DERIVED_DATA, Action
from extraction.messages import gettext as _
from extraction.text import fold, name_key

_FRAGMENT = re.compile(
    r"排序|分页|翻页|页签|选项卡|标签页|第[一二三四五\d]步|[上下]一[页步]"
    r"|\b(?:sort(?:ed|ing)?|paging|pagination|(?:next|previous) (?:page|step)|step \d|tab)\b"
)
_SHOWS = re.compile(r"(?:列表|详情|历史|\b(?:list|details?|history))$")


def types(listing: Listing) -> Iterator[Finding]:
    for at, row in listing.transactions.items():
        phrase = listing.phrase(at)
        is_derived = bool(DERIVED_DATA.search(fold(f"{row.name} {row.description} {row.remarks}")))
        if phrase.action is Action.LOG_IN:
            finding = listing.flag(
                Rule.LOG_IN, _("“%(name)s” is a log-in. Does it store anything?"), at
            )
            yield finding if row.kind is Kind.EQ else listing.retyping(finding, Kind.EQ)
        elif phrase.action is Action.OUTPUT and row.kind is not Kind.EI:
            likely = Kind.EO if is_derived else Kind.EQ
            finding = listing.flag(
                Rule.OUTPUT, _("Does “%(name)s” calculate or change anything?"), at
            )
            yield finding if row.kind is likely else listing.retyping(finding, likely)
        elif (kind := _likely_kind(listing, at, is_derived=is_derived)) not in (
            None,
            row.kind,
        ) and kind:
            message = _("“%(name)s” is listed as an %(listed)s, but its name suggests an %(kind)s.")
            yield listing.retyping(
                listing.flag(Rule.WRONG_TYPE, message, at, listed=row.kind, kind=kind), kind
            )


def _likely_kind(listing: Listing, at: int, *, is_derived: bool) -> Kind | None:
    row, phrase = listing.functions[at], listing.phrase(at)
    name = name_key(row.name)
    if phrase.action.writes:
        # "Generate sales report" and "Change history" open like an EI and are none.
        reads = DERIVED_DATA.search(name) or (
            _SHOWS.search(name) and phrase.action is not Action.DELETE
        )
        may_produce = (
            phrase.verb in ("generate", "生成", "issue", "make", "制作", "开具")
            or phrase.verb in NOUN_LIKE
        )
        return None if reads or may_produce else Kind.EI
    if phrase.action.kind is Kind.EQ:
        if row.kind is Kind.EI:
            return (
                None if phrase.verb in ("review", "check") else Kind.EO if is_derived else Kind.EQ
            )
        return Kind.EQ if not is_derived else None
    return (
        Kind.EO
        if phrase.action is Action.CALCULATE
        and not (row.kind is Kind.EI and phrase.verb in NOUN_LIKE)
        else None
    )


def elementary(listing: Listing) -> Iterator[Finding]:
    phrases = {at: listing.phrase(at) for at in listing.transactions}
    listed = {
        (step_key(phrase.verb, phrase.action), data_stem(phrase.data))
        for phrase in phrases.values()
    }
    for at, row in listing.transactions.items():
        phrase = phrases[at]
        if _FRAGMENT.search(name_key(row.name)):
            message = _(
                "“%(name)s” looks like a sort order, a tab or a step of another transaction."
            )
            yield listing.rejecting(
                listing.flag(Rule.NOT_ELEMENTARY, message, at), Reason.DUPLICATE
            )
        elif phrase.action is Action.MAINTAIN:
            missing = [
                part
                for part in phrase.action.parts
                if (part.value, data_stem(phrase.data)) not in listed
            ]
            split = sum(
                listing.rules.points(Function("", part.kind or Kind.EI, row.change))
                for part in missing
            )
            message = _(
                "“%(name)s” stands for several transactions: add, change, delete and query."
            )
            yield replace(
                listing.flag(Rule.NOT_ELEMENTARY, message, at),
                effect=split - listing.rules.points(row),
            )
