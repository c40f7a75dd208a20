"""Transactions whose names do not fit their types, or that are not one user action."""

from collections.abc import Iterator
from dataclasses import replace

from counting.checks.findings import Finding, Reason, Rule
from counting.checks.listing import CheckedList
from counting.exact import exact_sum
from counting.functions import Function, Kind
from counting.names import VerbPhrase, step_key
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


def types_against_names(listing: CheckedList) -> Iterator[Finding]:
    """Finds transactions whose verbs suggest another type, or leave the type in doubt."""
    for position, row in listing.transactions.items():
        phrase = listing.phrase(position)
        is_derived = has_derived_data(fold(f"{row.name} {row.description} {row.remarks}"))
        if phrase.action is VerbAction.LOG_IN:
            message = _("“%(name)s” is a log-in. Does it store anything?")
            yield _question(listing, Rule.LOG_IN, message, position, likely=Kind.EQ)
        elif phrase.action is VerbAction.OUTPUT and row.kind is not Kind.EI:
            message = _("Does “%(name)s” calculate or change anything?")
            likely = Kind.EO if is_derived else Kind.EQ
            yield _question(listing, Rule.OUTPUT, message, position, likely=likely)
        else:
            kind = _likely_kind(row, phrase, is_derived=is_derived)
            if kind and kind is not row.kind:
                yield _wrong_type(listing, position, kind)


def _question(
    listing: CheckedList, rule: Rule, message: str, position: int, *, likely: Kind
) -> Finding:
    """Asks about a transaction, and suggests the likely type if it has another."""
    finding = listing.flag(rule, message, position)
    if listing.functions[position].kind is likely:
        return finding
    return listing.retyping(finding, likely)


def _wrong_type(listing: CheckedList, position: int, kind: Kind) -> Finding:
    message = _("“%(name)s” is listed as an %(listed)s, but its name suggests an %(kind)s.")
    listed = listing.functions[position].kind
    finding = listing.flag(Rule.WRONG_TYPE, message, position, listed=listed, kind=kind)
    return listing.retyping(finding, kind)


def _likely_kind(row: Function, phrase: VerbPhrase, *, is_derived: bool) -> Kind | None:
    """Gives the type that a transaction's verb suggests, or None if it could well be another."""
    name = name_key(row.name)
    if phrase.action.writes:
        # "Generate sales report" and "Change history" open like an EI and are none.
        shows = ends_as_shown(name) and phrase.action is not VerbAction.DELETE
        may_produce = phrase.verb in PRODUCING or phrase.verb in NOUN_LIKE
        if shows or may_produce or has_derived_data(name):
            return None
        return Kind.EI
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


def not_elementary(listing: CheckedList) -> Iterator[Finding]:
    """Finds transactions that are only a step of another, or that stand for several."""
    phrases = {position: listing.phrase(position) for position in listing.transactions}
    listed = {(step_key(phrase.verb, phrase.action), phrase.stem) for phrase in phrases.values()}
    for position, row in listing.transactions.items():
        phrase = phrases[position]
        if is_fragment(name_key(row.name)):
            message = _(
                "“%(name)s” looks like a sort order, a tab or a step of another transaction."
            )
            finding = listing.flag(Rule.NOT_ELEMENTARY, message, position)
            yield listing.rejecting(finding, Reason.DUPLICATE)
        elif phrase.action is VerbAction.MAINTAIN:
            parts = phrase.action.parts
            missing = [part for part in parts if (part.value, phrase.stem) not in listed]
            yield _stands_for_several(listing, position, missing)


def _stands_for_several(listing: CheckedList, position: int, missing: list[VerbAction]) -> Finding:
    """Suggests replacing a transaction by those of its parts that the list lacks."""
    row = listing.functions[position]
    parts = [Function("", part.kind or Kind.EI, row.change) for part in missing]
    effect = exact_sum(map(listing.rules.points, parts)) - listing.rules.points(row)
    message = _("“%(name)s” stands for several transactions: add, change, delete and query.")
    return replace(listing.flag(Rule.NOT_ELEMENTARY, message, position), effect=effect)
