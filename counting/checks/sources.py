"""The list against the requirements and against the application's baseline."""

from collections.abc import Iterator
from dataclasses import replace

from counting.checks.findings import Finding, Reason, Rule
from counting.checks.listing import CheckedList
from counting.functions import Change
from counting.matching import pair_up
from extraction.messages import gettext as _
from extraction.text import name_key


def missing_evidence(listing: CheckedList) -> Iterator[Finding]:
    """Finds functions that no requirement supports."""
    if listing.evidenced is None:
        return
    supported = set(map(name_key, listing.evidenced))
    for position, row in enumerate(listing.functions):
        if supported.isdisjoint(map(name_key, row.names)):
            message = _("No requirement was found for “%(name)s”.")
            finding = listing.flag(Rule.NO_EVIDENCE, message, position)
            yield listing.rejecting(finding, Reason.NO_EVIDENCE)


def types_against_requirements(listing: CheckedList) -> Iterator[Finding]:
    """Finds data functions that the requirements use as the other type."""
    for position, row in listing.data.items():
        kind = listing.used_as.get(row.name, row.kind)
        if kind is not row.kind:
            message = _(
                "“%(name)s” is listed as an %(listed)s, but the requirements use it as an %(used)s."
            )
            finding = listing.flag(Rule.WRONG_TYPE, message, position, listed=row.kind, used=kind)
            yield listing.retyping(finding, kind)


def baseline_conflicts(listing: CheckedList) -> Iterator[Finding]:
    """Finds functions whose kind of change does not fit what the application already has."""
    if listing.baseline is None:
        return
    for position, (row, known) in enumerate(pair_up(listing.functions, listing.baseline)):
        if known and row.change is Change.ADDED:
            message = _(
                "“%(name)s” is listed as added, but the application already has “%(known)s”."
            )
            finding = listing.flag(Rule.BASELINE, message, position, known=known.name)
            effect = -listing.rules.points(row)
            yield replace(finding, functions=(row.name, known.name), effect=effect)
        elif known and row.change in (Change.CHANGED, Change.DELETED):
            message = _(
                "“%(name)s” is listed as changed or deleted. "
                "If the requirements only use it, it is worth 0."
            )
            yield listing.flag(Rule.BASELINE, message, position)
        elif not known and row.change in (Change.CHANGED, Change.DELETED, Change.UNCHANGED):
            message = _("The application's baseline has no “%(name)s”.")
            yield listing.flag(Rule.BASELINE, message, position)
