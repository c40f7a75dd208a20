"""The checks that go by a function's links: to the baseline, to files and to evidence."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from annotation.batches import batches
from annotation.counts.findings.advice import Adviser, Flag
from annotation.review.functions.models import Function, Origin, Support, Use
from counting.checks import Reason, Rule
from counting.functions import Change, Kind


def baseline_flags(function: Function, adviser: Adviser) -> Iterator[Flag]:
    def flag(message: str, change: Change | None = None) -> Flag:
        advice = adviser.mark(function, change) if change else None
        return Flag(function, Rule.BASELINE, message % {"name": function.name}, advice)

    change = Change(function.change)
    if function.baseline_id is None:
        message = _("The application's baseline has no “%(name)s”.")
        if change is Change.DELETED:
            advice = adviser.reject(function, Reason.NO_EVIDENCE)
            yield Flag(function, Rule.BASELINE, message % {"name": function.name}, advice)
        elif change in (Change.CHANGED, Change.UNCHANGED):
            yield flag(message, Change.ADDED)
    elif change is Change.ADDED:
        yield flag(_("“%(name)s” is added, but the application already has it."), Change.UNCHANGED)
    elif change is Change.UNCHANGED and has_other_elements(function):
        message = _("“%(name)s” is unchanged, but its DETs, RETs or FTRs are not the baseline's.")
        yield flag(message, Change.CHANGED)
    elif change is Change.DELETED and function.is_file:
        yield flag(_("“%(name)s” is deleted. That is right only if nothing uses it any more."))


def has_other_elements(function: Function) -> bool:
    return (function.dets, function.refs) != (function.dets_before, function.refs_before)


def without_evidence(function: Function, adviser: Adviser) -> Iterator[Flag]:
    if function.support != Support.UNKNOWN or function.change == Change.UNCHANGED:
        return
    if function.origin == Origin.DEVELOPER and not function.verdict:
        message = _("No requirement was found for “%(name)s”.") % {"name": function.name}
        advice = adviser.reject(function, Reason.NO_EVIDENCE)
        yield Flag(function, Rule.NO_EVIDENCE, message, advice)
    else:
        message = _("“%(name)s” has no evidence. Attach the passage that asks for it.")
        yield Flag(function, Rule.NO_EVIDENCE, message % {"name": function.name})


def written_interfaces(functions: Sequence[Function], adviser: Adviser) -> Iterator[Flag]:
    """An EIF that a counted transaction writes is an ILF."""
    files = {function.pk: function for function in functions if function.kind == Kind.EIF}
    for ids in batches(files):
        uses = Use.objects.filter(file__in=ids, writes=True).select_related("transaction")
        writers = {
            use.file_id: use.transaction
            for use in uses.reverse()
            if use.transaction.is_counted and use.transaction.change != Change.DELETED
        }
        for pk, writer in writers.items():
            file = files[pk]
            message = _("“%(name)s” is an EIF, but “%(other)s” writes it.")
            message %= {"name": file.name, "other": writer.name}
            advice = adviser.retype(file, Kind.ILF)
            if file.change == Change.UNCHANGED:
                # A file of the baseline that changes its type is a changed function.
                advice = adviser.edit(file, advice.label, kind=Kind.ILF, change=Change.CHANGED)
            yield Flag(file, Rule.WRONG_TYPE, message, advice)
