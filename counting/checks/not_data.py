"""Things listed as data functions that are none."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from counting.checks.findings import Finding, Reason, Rule
from counting.checks.listing import CheckedList
from counting.verbs import VerbAction
from extraction.messages import gettext as _
from extraction.messages import gettext_noop
from extraction.text import name_key
from extraction.text.actions import NOUN_LIKE, ends_as_data
from extraction.text.languages.lexicon import NotData
from extraction.text.not_data import wholes_of_attribute, wholes_of_subgroup, why_not_data


class Hint(NamedTuple):
    rule: Rule
    reason: Reason
    message: str


_HINTS: dict[NotData | None, Hint] = {
    NotData.CODE_DATA: Hint(
        Rule.CODE_DATA,
        Reason.CODE_DATA,
        gettext_noop(
            "“%(name)s” looks like code data: a list of codes, valid values or constants."
        ),
    ),
    NotData.TECHNICAL: Hint(
        Rule.TECHNICAL,
        Reason.TECHNICAL,
        gettext_noop("“%(name)s” looks like technical or temporary data."),
    ),
    NotData.LOG: Hint(
        Rule.AUDIT_LOG,
        Reason.TECHNICAL,
        gettext_noop("“%(name)s” is a log. Did the user ask for it?"),
    ),
    NotData.SCREEN_OR_REPORT: Hint(
        Rule.NOT_DATA,
        Reason.NOT_DATA,
        gettext_noop("“%(name)s” looks like a screen, a message or a computed report."),
    ),
    NotData.PROCESS_OR_SYSTEM: Hint(
        Rule.NOT_DATA,
        Reason.NOT_DATA,
        gettext_noop("“%(name)s” names a process, not data."),
    ),
}
_STEPS = (
    VerbAction.ADD,
    VerbAction.CHANGE,
    VerbAction.DELETE,
    VerbAction.QUERY,
    VerbAction.OUTPUT,
    VerbAction.IMPORT,
)


def hinted(listing: CheckedList) -> Iterator[Finding]:
    """Finds data functions whose names say that they are something else."""
    for at, row in listing.data.items():
        hint = _HINTS.get(_sure_reason(row.name))
        if hint is None and _is_step_on_listed_data(listing, at):
            hint = _HINTS[NotData.PROCESS_OR_SYSTEM]
        if hint:
            yield listing.rejecting(listing.flag(hint.rule, _(hint.message), at), hint.reason)


def code_data_upkeep(listing: CheckedList) -> Iterator[Finding]:
    for at, row in listing.transactions.items():
        used = row.uses or [listing.phrase(at).data]
        if all(_sure_reason(name) is NotData.CODE_DATA for name in used):
            message = _("“%(name)s” only looks after code data.")
            yield listing.rejecting(listing.flag(Rule.CODE_DATA, message, at), Reason.CODE_DATA)


def parts(listing: CheckedList) -> Iterator[Finding]:
    """Finds data functions that are a subgroup or a field of another."""
    for at, row in listing.data.items():
        parent = _first_listed(listing, wholes_of_subgroup(row.name))
        owner = _first_listed(listing, wholes_of_attribute(row.name))
        if parent is not None:
            yield _subgroup(listing, at, parent)
        elif owner is not None:
            message = _("“%(name)s” looks like a field of “%(other)s”.")
            finding = listing.flag(Rule.ATTRIBUTE, message, at, owner)
            yield listing.rejecting(finding, Reason.ATTRIBUTE)
        elif _sure_reason(row.name) is NotData.ATTRIBUTE:
            finding = listing.flag(Rule.ATTRIBUTE, _("“%(name)s” looks like a field."), at)
            yield listing.rejecting(finding, Reason.ATTRIBUTE)


def _sure_reason(name: str) -> NotData | None:
    doubt = why_not_data(name)
    return doubt.reason if doubt and doubt.is_sure else None


def _is_step_on_listed_data(listing: CheckedList, at: int) -> bool:
    phrase = listing.phrase(at)
    if not phrase.leads or phrase.action not in _STEPS or phrase.verb in NOUN_LIKE:
        return False
    acts_on_listed = listing.by_stem.get(phrase.stem, at) != at
    return acts_on_listed and not ends_as_data(name_key(listing.functions[at].name))


def _first_listed(listing: CheckedList, stems: list[str]) -> int | None:
    for stem in stems:
        if stem in listing.by_stem:
            return listing.by_stem[stem]
    return None


def _subgroup(listing: CheckedList, at: int, parent: int) -> Finding:
    message = _("“%(name)s” looks like a subgroup (RET) of “%(other)s”.")
    finding = listing.rejecting(listing.flag(Rule.SUBGROUP, message, at, parent), Reason.SUBGROUP)
    part = listing.functions[at]
    whole = listing.functions[parent]
    gain = Fraction(0)
    if whole.dets is not None and whole.refs is not None:
        merged = replace(whole, dets=whole.dets + (part.dets or 0), refs=whole.refs + 1)
        gain = listing.gain(whole, merged)
    return replace(finding, effect=finding.effect + gain)
