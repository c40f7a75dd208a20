"""What an application has: its last imported sheet, and then each project's latest signed count."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from django.db import transaction
from django.db.models import Max, Min
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from annotation.accounts.events import Action, record
from annotation.accounts.models import User
from annotation.batches import prepare_insert
from annotation.counts.baselines import models
from annotation.counts.baselines.access import require_keeper
from annotation.counts.models import Count
from annotation.errors import Refused
from annotation.projects.models import Application, Project
from annotation.projects.requests import request_redrafts
from counting.baseline import first_baseline, update_baseline
from counting.functions import Change, Function
from counting.matching import pair_up
from counting.sheets import CountSheet
from counting.stored import from_json, to_json

Functions = tuple[Function, ...]


def revision_of(application_id: int) -> int:
    return (
        models.Baseline.objects.filter(pk=application_id).values_list("revision", flat=True).first()
        or 0
    )


def has_baseline(application_id: int) -> bool:
    return models.BaselineFunction.objects.filter(application=application_id).exists()


def lock_baseline(application: Application) -> models.Baseline:
    return models.Baseline.objects.select_for_update().get_or_create(application=application)[0]


def current_baseline(application_id: int) -> Functions:
    rows = models.BaselineFunction.objects.filter(application=application_id).values_list(
        "name", "kind", "aliases", "details"
    )
    return tuple(
        from_json(Function, {"name": name, "kind": kind, "aliases": aliases, **details})
        for name, kind, aliases, details in rows
    )


def baseline_for(project: Project) -> Functions:
    """What the project is counted against.

    Once it has a signed count, that is the baseline as it found it, and what later projects have
    added: its own functions must not turn unchanged, and theirs must not be added a second time.
    """
    if (own := project.counts.aggregate(first=Min("revision"))["first"]) is None:
        return current_baseline(project.application_id)
    later = (count for place, count in latest_counts(project.application) if place > own)
    added = [row for count in later for row in count.signed.functions if row.change is Change.ADDED]
    functions = update_baseline(replayed(project.application, before=own), added)
    return tuple(map(without_requirements, functions))


def without_requirements(function: Function) -> Function:
    """Other projects' experts read the baseline, so nothing in it may tell of the requirements."""
    return replace(function, description="", reference="", remarks="")


def latest_counts(
    application: Application, signing: Count | None = None
) -> list[tuple[int, Count]]:
    """Each project's latest version, at the place of its first. `signing` is not stored yet."""
    counts = Count.objects.filter(project__application=application).order_by()
    places = dict(
        counts.values("project")
        .annotate(last=Max("pk"), first=Min("revision"))
        .values_list("last", "first")
    )
    latest = counts.filter(pk__in=places).defer("sources", "content")
    placed = {count.project_id: (places[count.pk], count) for count in latest}
    if signing:
        place, _earlier = placed.get(signing.project_id, (signing.revision, None))
        placed[signing.project_id] = (place, signing)
    return sorted(placed.values(), key=lambda pair: pair[0])


def replayed(application: Application, before: int, signing: Count | None = None) -> Functions:
    sheet = application.sheets.filter(revision__lt=before).last()
    functions = tuple(from_json(Function, row) for row in sheet.functions) if sheet else ()
    for place, count in latest_counts(application, signing):
        if (sheet.revision if sheet else 0) < place < before:
            functions = update_baseline(functions, count.signed.functions)
        elif sheet and place < sheet.revision < count.revision < before:
            # The sheet stands for the project as it was then, but knows nothing of its later
            # versions.
            earlier = Count.objects.filter(
                project=count.project_id, revision__lt=sheet.revision
            ).latest("pk")
            pairs = pair_up(count.signed.functions, earlier.signed.functions)
            functions = update_baseline(functions, (row for row, old in pairs if row != old))
    return functions


def prepare_functions(
    application: Application, *, before: int, signing: Count | None = None
) -> Callable[[], None]:
    """Works out the baseline's functions, and returns what stores them."""
    return prepare_insert(list(as_rows(application, replayed(application, before, signing))))


def move_baseline(baseline: models.Baseline, store: Callable[[], None] | None = None) -> None:
    """Call it with the baseline locked, once a count or a sheet has come or gone."""
    baseline.revision += 1
    baseline.save()
    application = baseline.application
    store = store or prepare_functions(application, before=baseline.revision + 1)
    application.functions.all().delete()
    store()
    request_redrafts(application)


def as_rows(application: Application, functions: Functions) -> Iterable[models.BaselineFunction]:
    for function in functions:
        details = to_json(without_requirements(function))
        columns = {
            "name": details.pop("name"),
            "kind": details.pop("kind"),
            "aliases": details.pop("aliases", []),
        }
        yield models.BaselineFunction(application=application, **columns, details=details)


def import_baseline(
    *, expert: User, application: Application, name: str, sheet: CountSheet
) -> models.BaselineSheet:
    require_keeper(expert, application)
    functions, repeated = first_baseline(sheet.functions)
    message = _("%(place)s lists “%(name)s” again. It counts once.")
    imported = models.BaselineSheet(
        application=application,
        name=name,
        by=expert,
        functions=[to_json(function) for function in functions],
        warnings=[
            *sheet.warnings,
            *(message % {"place": row.place, "name": row.name} for row in repeated),
        ],
    )
    # The latest sheet replaces all that came before it.
    store_functions = prepare_insert(list(as_rows(application, functions)))
    with transaction.atomic():
        baseline = lock_baseline(application)
        imported.revision = baseline.revision + 1
        imported.save()
        move_baseline(baseline, store_functions)
        record(Action.IMPORT_BASELINE, by=expert, subject=application.name)
    return imported


@transaction.atomic
def undo_baseline(*, expert: User, application: Application, sheet_id: int) -> None:
    require_keeper(expert, application)
    baseline = lock_baseline(application)
    sheet = get_object_or_404(application.sheets, pk=sheet_id)
    if Count.objects.filter(project__application=application, revision__gt=sheet.revision).exists():
        raise Refused(
            _(
                "A signed count rests on this baseline, so it cannot be undone."
                " Import a newer sheet."
            )
        )
    sheet.delete()
    move_baseline(baseline)
    record(Action.UNDO_BASELINE, by=expert, subject=application.name)
