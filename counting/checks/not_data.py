"""Things listed as data functions that are none."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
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
    """What to report about a name that suggests one sort of thing that is not data."""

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


def names_of_other_things(listing: CheckedList) -> Iterator[Finding]:
    """Finds data functions whose names say that they are something else."""
    for position, row in listing.data.items():
        hint = _HINTS.get(_sure_reason(row.name))
        if hint is None and _is_step_on_listed_data(listing, position):
            hint = _HINTS[NotData.PROCESS_OR_SYSTEM]
        if hint:
            finding = listing.flag(hint.rule, _(hint.message), position)
            yield listing.rejecting(finding, hint.reason)


def code_data_upkeep(listing: CheckedList) -> Iterator[Finding]:
    """Finds transactions that use nothing but code data."""
    for position, row in listing.transactions.items():
        used = row.uses or [listing.phrase(position).data]
        if all(_sure_reason(name) is NotData.CODE_DATA for name in used):
            message = _("“%(name)s” only looks after code data.")
            finding = listing.flag(Rule.CODE_DATA, message, position)
            yield listing.rejecting(finding, Reason.CODE_DATA)


def parts_of_files(listing: CheckedList) -> Iterator[Finding]:
    """Finds data functions that are a subgroup or a field of another."""
    for position, row in listing.data.items():
        parent = _first_listed(listing, wholes_of_subgroup(row.name))
        owner = _first_listed(listing, wholes_of_attribute(row.name))
        if parent is not None:
            yield _subgroup(listing, position, parent)
        elif owner is not None:
            message = _("“%(name)s” looks like a field of “%(other)s”.")
            finding = listing.flag(Rule.ATTRIBUTE, message, position, owner)
            yield listing.rejecting(finding, Reason.ATTRIBUTE)
        elif _sure_reason(row.name) is NotData.ATTRIBUTE:
            finding = listing.flag(Rule.ATTRIBUTE, _("“%(name)s” looks like a field."), position)
            yield listing.rejecting(finding, Reason.ATTRIBUTE)


@lru_cache(maxsize=50_000)
def _sure_reason(name: str) -> NotData | None:
    doubt = why_not_data(name)
    return doubt.reason if doubt and doubt.is_sure else None


def _is_step_on_listed_data(listing: CheckedList, position: int) -> bool:
    """Says whether a name is an action on another listed file, as "Add order" is on "Order"."""
    phrase = listing.phrase(position)
    if not phrase.leads or phrase.action not in _STEPS or phrase.verb in NOUN_LIKE:
        return False
    acts_on_another = listing.by_stem.get(phrase.stem) not in (None, position)
    return acts_on_another and not ends_as_data(name_key(listing.functions[position].name))


def _first_listed(listing: CheckedList, stems: list[str]) -> int | None:
    for stem in stems:
        if stem in listing.by_stem:
            return listing.by_stem[stem]
    return None


def _subgroup(listing: CheckedList, position: int, parent: int) -> Finding:
    """Suggests merging a file into its parent, which may then weigh more."""
    message = _("“%(name)s” looks like a subgroup (RET) of “%(other)s”.")
    finding = listing.flag(Rule.SUBGROUP, message, position, parent)
    finding = listing.rejecting(finding, Reason.SUBGROUP)
    part = listing.functions[position]
    whole = listing.functions[parent]
    if whole.dets is None or whole.refs is None:
        return finding
    merged = replace(whole, dets=whole.dets + (part.dets or 0), refs=whole.refs + 1)
    return replace(finding, effect=finding.effect + listing.gain(whole, merged))
