"""An expert says which function of the baseline a row is, or brings one into the project."""

from django.utils.translation import gettext as _

from annotation.accounts.events import Action
from annotation.counts.baselines.linking import claiming_entries, linked_columns, unlinked_columns
from annotation.counts.baselines.reading import KnownFunction, baseline_for
from annotation.errors import Gone, Refused
from annotation.projects.models import Role
from annotation.review.functions.editing import change_functions
from annotation.review.functions.journal import Journal
from annotation.review.functions.judging import confirm_although_judged
from annotation.review.functions.making import find_or_make_function
from annotation.review.functions.models import Function, Origin
from annotation.review.functions.steps import chosen_functions, undoable
from counting.functions import Kind


@undoable(Action.LINK, Role.EXPERT)
def set_baseline_link(journal: Journal, *, function: int, baseline: int | None) -> None:
    """Links a row to a function of the baseline.

    With no `baseline`, the row is a new function, and no link is proposed for it again.
    """
    (row,) = chosen_functions(journal, [function])
    if baseline is None and row.baseline_id:
        journal.touch([row], "baseline")
        entry = claiming_entries([row]).get(row.pk)
        journal.update([row], **unlinked_columns(row, entry))
    elif baseline and baseline != row.baseline_id:
        link_row(journal, row, known_function(journal, baseline))


@undoable(Action.SIZE, Role.EXPERT)
def bring_in(journal: Journal, *, baseline: int, change: str, anyway: bool = False) -> None:
    """Counts a function of the baseline as changed or deleted.

    If the project has no row for it, it gets one under the baseline's name.
    """
    known = known_function(journal, baseline)
    linked = journal.project.functions.filter(baseline=baseline, target=None)
    row = linked.counted().first() or linked.first()
    if row is None:
        named = {"name": known.name, "kind": known.kind, "modules": known.modules}
        row = find_or_make_function(journal, named, Origin.BASELINE)
        if row.baseline_id:
            message = _("This project's “%(name)s” is linked to another function of the baseline.")
            raise Refused(message % {"name": row.name})
        journal.update([row], module=row.module or known.module)
        link_row(journal, row, known)
    confirm_although_judged(journal, row, anyway=anyway)
    change_functions(journal, [row], {"change": change})
    journal.subjects.append(row.name)
    journal.outcome = [f"change={change}"]


def known_function(journal: Journal, function_id: int) -> KnownFunction:
    known = baseline_for(journal.project).with_id(function_id)
    if known is None:
        raise Gone(_("The baseline has no such function. Load the page again."))
    return known


def link_row(journal: Journal, row: Function, known: KnownFunction) -> None:
    if Kind(known.kind).is_data != row.is_file:
        raise Refused(_("A file cannot become a transaction, nor the other way round."))
    linked = journal.project.functions.counted().filter(baseline=known.function_id)
    other = linked.order_by("pk").first()
    if other and row.is_counted:
        message = _("“%(name)s” is that function already. Merge the two, or unlink it first.")
        raise Refused(message % {"name": other.name})
    journal.touch([row], "baseline")
    journal.update([row], **linked_columns(row, known))
