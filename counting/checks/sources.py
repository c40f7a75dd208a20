"""The list against the requirements and against the application's baseline."""

from collections.abc import Iterator
from dataclasses import replace

from counting.checks.findings import Finding, Reason, Rule
from counting.checks.listing import CheckedList
from counting.functions import Change
from counting.matching import pair_up
from extraction.messages import gettext as _
from extraction.text import name_key


def evidence(listing: CheckedList) -> Iterator[Finding]:
    if listing.evidenced is None:
        return
    supported = set(map(name_key, listing.evidenced))
    for at, row in enumerate(listing.functions):
        if supported.isdisjoint(map(name_key, row.names)):
            message = _("No requirement was found for “%(name)s”.")
            yield listing.rejecting(listing.flag(Rule.NO_EVIDENCE, message, at), Reason.NO_EVIDENCE)


def types(listing: CheckedList) -> Iterator[Finding]:
    for at, row in listing.data.items():
        if (kind := listing.used_as.get(row.name, row.kind)) is not row.kind:
            message = _(
                "“%(name)s” is listed as an %(listed)s, but the requirements use it as an %(used)s."
            )
            finding = listing.flag(Rule.WRONG_TYPE, message, at, listed=row.kind, used=kind)
            yield listing.retyping(finding, kind)


def baseline(listing: CheckedList) -> Iterator[Finding]:
    if listing.baseline is None:
        return
    for at, (row, known) in enumerate(pair_up(listing.functions, listing.baseline)):
        if known and row.change is Change.ADDED:
            message = _(
                "“%(name)s” is listed as added, but the application already has “%(known)s”."
            )
            finding = listing.flag(Rule.BASELINE, message, at, known=known.name)
            yield replace(
                finding, functions=(row.name, known.name), effect=-listing.rules.points(row)
            )
        elif known and row.change in (Change.CHANGED, Change.DELETED):
            message = _(
                "“%(name)s” is listed as changed or deleted. "
                "If the requirements only use it, it is worth 0."
            )
            yield listing.flag(Rule.BASELINE, message, at)
        elif not known and row.change in (Change.CHANGED, Change.DELETED, Change.UNCHANGED):
            yield listing.flag(
                Rule.BASELINE, _("The application's baseline has no “%(name)s”."), at
            )
