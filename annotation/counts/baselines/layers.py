"""Writes a layer of a baseline unseen, and lays it on the pile at one stroke."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from annotation.batches import batches, insert_rows
from annotation.counts.baselines.models import (
    Baseline,
    BaselineEntry,
    BaselineFunction,
    BaselineLayer,
    BaselineName,
)
from annotation.counts.baselines.reading import KnownFunction
from annotation.projects.models import Application
from annotation.projects.requests import request_links
from annotation.review.functions.models import Function
from annotation.review.functions.values import function_stem
from extraction.text import name_key

# The `function_id` of one that the application does not have yet.
NO_ID = 0
ROWS_PER_WRITE = 2000
ABANDONED_AFTER = timedelta(days=1)


@dataclass
class PendingEntry:
    """What a layer says of one function."""

    known: KnownFunction
    names: Sequence[str]
    source_id: int | None = None
    is_new: bool = False
    is_gone: bool = False
    is_mention: bool = False
    """It leaves the function as it is, and gives it only the names."""


def lock_baseline(application: Application) -> Baseline:
    return Baseline.objects.select_for_update().get_or_create(application=application)[0]


@contextmanager
def written(layer: BaselineLayer, statements: Sequence[PendingEntry]) -> Iterator[BaselineLayer]:
    """Stores the layer unseen. It is removed again if the block fails to lay it."""
    layer.save()
    try:
        for batch in batches(statements, ROWS_PER_WRITE):
            names = [name_rows(statement) for statement in batch]
            with transaction.atomic():
                write(layer, batch, names)
        yield layer
    except Exception:
        remove([layer.pk])
        raise


def name_rows(statement: PendingEntry) -> list[tuple[str, str, str]]:
    known = statement.known
    return [
        (text, name_key(text), function_stem(text, known.kind, known.modules))
        for text in dict.fromkeys(statement.names)
    ]


def write(
    layer: BaselineLayer,
    statements: Sequence[PendingEntry],
    names: Sequence[Sequence[tuple[str, str, str]]],
) -> None:
    new = [each for each in statements if each.known.function_id == NO_ID]
    made = [BaselineFunction(application_id=layer.application_id) for _each in new]
    for statement, function in zip(new, BaselineFunction.objects.bulk_create(made), strict=True):
        statement.known = statement.known._replace(function_id=function.pk)

    entries = []
    texts = []
    for each, own_names in zip(statements, names, strict=True):
        if not each.is_mention:
            entries.append((layer.pk, each.source_id, each.is_new, each.is_gone, *each.known))
        texts += [(layer.pk, each.known.function_id, *name) for name in own_names]
    columns = ["layer", "source", "is_new", "is_gone", "function", *KnownFunction._fields[1:]]
    insert_rows(BaselineEntry, columns, entries)
    insert_rows(BaselineName, ["layer", "function", "text", "key", "stem"], texts)


def lay(baseline: Baseline, layer: BaselineLayer, *, place: int) -> None:
    """Call it with the baseline locked. The layer replaces its project's earlier one there."""
    take_off(baseline, place=place, project_id=layer.project_id)
    layer.place = place
    layer.revision = baseline.revision
    layer.save()


def take_off(baseline: Baseline, *, place: int, project_id: int | None) -> None:
    """Moves the baseline on by one revision, without the layer at this place."""
    application = baseline.application
    layers = application.layers.filter(place=place, project=project_id)
    ids = list(layers.values_list("pk", flat=True))
    layers.update(place=None)
    transaction.on_commit(lambda: remove(ids), robust=True)
    baseline.revision += 1
    baseline.save()

    has_functions = Exists(Function.objects.filter(project=OuterRef("pk")))
    projects = application.projects.filter(has_functions)
    # A signed project is counted against no later sheet.
    request_links(projects.exclude(pk=project_id) if project_id else projects.filter(counts=None))


def remove(layer_ids: Sequence[int]) -> None:
    """Deletes layers that are not on the pile, a batch at a time."""
    for model in (BaselineName, BaselineEntry):
        rows = model.objects.filter(layer__in=layer_ids)
        for ids in batches(list(rows.values_list("pk", flat=True)), ROWS_PER_WRITE):
            with transaction.atomic():
                model.objects.filter(pk__in=ids).delete()
    BaselineLayer.objects.filter(pk__in=layer_ids).delete()


def remove_abandoned_layers() -> None:
    """A process that is killed while it writes or deletes a layer leaves some of it behind."""
    old = BaselineLayer.objects.filter(place=None, begun_at__lt=timezone.now() - ABANDONED_AFTER)
    remove(list(old.values_list("pk", flat=True)))
