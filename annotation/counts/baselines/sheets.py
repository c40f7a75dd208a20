"""Imports a count sheet as an application's baseline, and undoes that."""

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from annotation.accounts.events import Action, record
from annotation.accounts.models import User
from annotation.counts.baselines.access import require_keeper
from annotation.counts.baselines.layers import (
    NO_ID,
    PendingEntry,
    entry_name,
    lay,
    lock_baseline,
    take_off,
    unseen_layer,
)
from annotation.counts.baselines.models import BaselineLayer, BaselineSheet
from annotation.counts.baselines.reading import BaselineSearch, KnownFunction, current_baseline
from annotation.counts.models import SignedCount
from annotation.errors import Refused
from annotation.projects.models import Application
from annotation.review.functions.values import module_text
from counting.baseline import first_baseline
from counting.functions import Function
from counting.matching import pair_up
from counting.sheets import CountSheet


def import_baseline(
    *, expert: User, application: Application, name: str, sheet: CountSheet
) -> BaselineSheet:
    """Replaces the baseline with the sheet's functions.

    A function that the application already has keeps its id, and so its links.
    """
    require_keeper(expert, application)
    functions, repeated = first_baseline(sheet.functions)
    warnings = list(sheet.warnings)
    message = _("%(place)s lists “%(name)s” again. It counts once.")
    warnings += [message % {"place": row.place, "name": row.name} for row in repeated]

    earlier = BaselineSearch(current_baseline(application.pk))[:]
    entries = [entry_of_sheet_row(row, before) for row, before in pair_up(functions, earlier)]
    layer = BaselineLayer(application=application)
    with unseen_layer(layer, entries), transaction.atomic():
        baseline = lock_baseline(application)
        lay(baseline, layer, place=baseline.revision + 1)
        record(Action.IMPORT_BASELINE, by=expert, subject=application.name)
        return application.sheets.create(
            revision=layer.revision, name=name, by=expert, warnings=warnings
        )


def entry_of_sheet_row(row: Function, before: Function | None) -> PendingEntry:
    """`before` is the function of the baseline that the row is, if any."""
    known = KnownFunction(
        function_id=int(before.id) if before else NO_ID,
        name=row.name,
        kind=row.kind.value,
        module=module_text(row.modules),
        complexity=row.complexity.value if row.complexity else "",
        dets=row.dets,
        refs=row.refs,
        owner=row.owner,
    )
    return PendingEntry(known, [entry_name(text, known) for text in row.names])


@transaction.atomic
def undo_baseline(*, expert: User, application: Application, sheet_id: int) -> None:
    """Takes an imported sheet off the baseline, unless a count has been signed since."""
    require_keeper(expert, application)
    baseline = lock_baseline(application)
    sheet = get_object_or_404(application.sheets, pk=sheet_id)
    if SignedCount.objects.filter(
        project__application=application, revision__gt=sheet.revision
    ).exists():
        raise Refused(
            _(
                "A signed count rests on this baseline, so it cannot be undone."
                " Import a newer sheet."
            )
        )
    sheet.delete()
    take_off(baseline, place=sheet.revision, project_id=None)
    record(Action.UNDO_BASELINE, by=expert, subject=application.name)
