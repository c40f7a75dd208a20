"""Transactions whose names do not fit their types, or that are not one user action."""

from collections.abc import Iterator
from dataclasses import replace

from counting.checks.findings import Finding, Reason, Rule
from counting.checks.listing import CheckedList
from counting.functions import Function, Kind
from counting.names import step_key
from counting.verbs import VerbAction
from extraction.messages import gettext as _
from extraction.text import fold, name_key
from extraction.text.actions import (
    INSPECTING,
    NOUN_LIKE,
    PRODUCING,
    ends_as_shown,
    has_derived_data,
    is_fragment,
)


def types(listing: CheckedList) -> Iterator[Finding]:
    for at, row in listing.transactions.items():
        phrase = listing.phrase(at)
        is_derived = has_derived_data(fold(f"{row.name} {row.description} {row.remarks}"))
        if phrase.action is VerbAction.LOG_IN:
            finding = listing.flag(
                Rule.LOG_IN, _("“%(name)s” is a log-in. Does it store anything?"), at
            )
            yield finding if row.kind is Kind.EQ else listing.retyping(finding, Kind.EQ)
        elif phrase.action is VerbAction.OUTPUT and row.kind is not Kind.EI:
            likely = Kind.EO if is_derived else Kind.EQ
            finding = listing.flag(
                Rule.OUTPUT, _("Does “%(name)s” calculate or change anything?"), at
            )
            yield finding if row.kind is likely else listing.retyping(finding, likely)
        elif (kind := _likely_kind(listing, at, is_derived=is_derived)) and kind is not row.kind:
            message = _("“%(name)s” is listed as an %(listed)s, but its name suggests an %(kind)s.")
            finding = listing.flag(Rule.WRONG_TYPE, message, at, listed=row.kind, kind=kind)
            yield listing.retyping(finding, kind)


def _likely_kind(listing: CheckedList, at: int, *, is_derived: bool) -> Kind | None:
    row = listing.functions[at]
    phrase = listing.phrase(at)
    name = name_key(row.name)
    if phrase.action.writes:
        # "Generate sales report" and "Change history" open like an EI and are none.
        shows = ends_as_shown(name) and phrase.action is not VerbAction.DELETE
        may_produce = phrase.verb in PRODUCING or phrase.verb in NOUN_LIKE
        return None if has_derived_data(name) or shows or may_produce else Kind.EI
    if phrase.action.kind is Kind.EQ:
        if row.kind is not Kind.EI:
            return None if is_derived else Kind.EQ
        if phrase.verb in INSPECTING:
            return None
        return Kind.EO if is_derived else Kind.EQ
    if phrase.action is VerbAction.CALCULATE:
        may_be_input = row.kind is Kind.EI and phrase.verb in NOUN_LIKE
        return None if may_be_input else Kind.EO
    return None


def elementary(listing: CheckedList) -> Iterator[Finding]:
    """Finds transactions that are only a step of another, or that stand for several."""
    phrases = {at: listing.phrase(at) for at in listing.transactions}
    listed = {(step_key(phrase.verb, phrase.action), phrase.stem) for phrase in phrases.values()}
    for at, row in listing.transactions.items():
        phrase = phrases[at]
        if is_fragment(name_key(row.name)):
            message = _(
                "“%(name)s” looks like a sort order, a tab or a step of another transaction."
            )
            finding = listing.flag(Rule.NOT_ELEMENTARY, message, at)
            yield listing.rejecting(finding, Reason.DUPLICATE)
        elif phrase.action is VerbAction.MAINTAIN:
            missing = [
                part for part in phrase.action.parts if (part.value, phrase.stem) not in listed
            ]
            split = sum(
                listing.rules.points(Function("", part.kind or Kind.EI, row.change))
                for part in missing
            )
            message = _(
                "“%(name)s” stands for several transactions: add, change, delete and query."
            )
            finding = listing.flag(Rule.NOT_ELEMENTARY, message, at)
            yield replace(finding, effect=split - listing.rules.points(row))
