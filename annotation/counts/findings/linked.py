"""The checks that go by a function's links: to the baseline, to files and to evidence."""

from collections.abc import Iterable, Iterator, Sequence

from django.utils.translation import gettext as _

from annotation.batches import batches
from annotation.counts.findings.advice import Advice, Adviser, Flag
from annotation.review.functions.models import Function, Origin, Support, Use
from counting.checks import Reason, Rule
from counting.functions import Change, Kind


def baseline_flags(function: Function, adviser: Adviser) -> Iterator[Flag]:
    """Flags a function whose change does not fit what the baseline has."""

    def flag(message: str, advice: Advice | None = None) -> Flag:
        return Flag(function, Rule.BASELINE, message % {"name": function.name}, advice)

    change = Change(function.change)
    if function.baseline_id is None:
        message = _("The application's baseline has no “%(name)s”.")
        if change is Change.DELETED:
            yield flag(message, adviser.reject(function, Reason.NO_EVIDENCE))
        elif change in (Change.CHANGED, Change.UNCHANGED):
            yield flag(message, adviser.mark(function, Change.ADDED))
    elif change is Change.ADDED:
        message = _("“%(name)s” is added, but the application already has it.")
        yield flag(message, adviser.mark(function, Change.UNCHANGED))
    elif change is Change.UNCHANGED and has_other_elements(function):
        message = _("“%(name)s” is unchanged, but its DETs, RETs or FTRs are not the baseline's.")
        yield flag(message, adviser.mark(function, Change.CHANGED))
    elif change is Change.DELETED and function.is_file:
        yield flag(_("“%(name)s” is deleted. That is right only if nothing uses it any more."))


def has_other_elements(function: Function) -> bool:
    return function.dets != function.dets_before or function.refs != function.refs_before


def evidence_flags(function: Function, adviser: Adviser) -> Iterator[Flag]:
    """Flags a function that no passage asks for, unless it is worth nothing."""
    if function.support != Support.UNKNOWN or function.change == Change.UNCHANGED:
        return
    if function.origin == Origin.DEVELOPER and not function.verdict:
        message = _("No requirement was found for “%(name)s”.") % {"name": function.name}
        advice = adviser.reject(function, Reason.NO_EVIDENCE)
        yield Flag(function, Rule.NO_EVIDENCE, message, advice)
    else:
        message = _("“%(name)s” has no evidence. Attach the passage that asks for it.")
        yield Flag(function, Rule.NO_EVIDENCE, message % {"name": function.name})


def written_interface_flags(functions: Sequence[Function], adviser: Adviser) -> Iterator[Flag]:
    """Flags each EIF that a counted transaction writes, which makes it an ILF."""
    files = {function.pk: function for function in functions if function.kind == Kind.EIF}
    for file_id, writer in first_writers(files).items():
        file = files[file_id]
        message = _("“%(name)s” is an EIF, but “%(other)s” writes it.")
        message %= {"name": file.name, "other": writer.name}
        advice = adviser.retype(file, Kind.ILF)
        if file.change == Change.UNCHANGED:
            # A file of the baseline that changes its type is a changed function.
            advice = adviser.edit(file, advice.label, kind=Kind.ILF, change=Change.CHANGED)
        yield Flag(file, Rule.WRONG_TYPE, message, advice)


def first_writers(file_ids: Iterable[int]) -> dict[int, Function]:
    """Gives, by a file's id, the first counted transaction that writes it and is not deleted."""
    writers: dict[int, Function] = {}
    for ids in batches(file_ids):
        for use in Use.objects.filter(file__in=ids, writes=True).select_related("transaction"):
            if use.transaction.is_counted and use.transaction.change != Change.DELETED:
                writers.setdefault(use.file_id, use.transaction)
    return writers
