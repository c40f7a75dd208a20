"""Writes a layer of a baseline unseen, and lays it on the pile at one stroke."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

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
from annotation.projects.models import Application, Project
from annotation.projects.requests import request_links
from annotation.review.functions.models import Function
from annotation.review.functions.values import function_stem
from extraction.text import name_key

# The `function_id` of one that the application does not have yet.
NO_ID = 0
ROWS_PER_WRITE = 2000
ABANDONED_AFTER = timedelta(days=1)


class EntryName(NamedTuple):
    text: str
    key: str
    stem: str


@dataclass
class PendingEntry:
    """What a layer that is being written says of one function."""

    known: KnownFunction
    names: Sequence[EntryName]
    source_id: int | None = None
    is_new: bool = False
    is_gone: bool = False
    is_mention: bool = False
    """It leaves the function as it is, and gives it only the names."""


def entry_name(text: str, known: KnownFunction) -> EntryName:
    return EntryName(text, name_key(text), function_stem(text, known.kind, known.modules))


def lock_baseline(application: Application) -> Baseline:
    baseline, _is_new = Baseline.objects.select_for_update().get_or_create(application=application)
    return baseline


@contextmanager
def unseen_layer(layer: BaselineLayer, entries: Sequence[PendingEntry]) -> Iterator[BaselineLayer]:
    """Stores the layer unseen, for the block to lay. It is removed again if the block fails."""
    layer.save()
    try:
        for batch in batches(entries, ROWS_PER_WRITE):
            with transaction.atomic():
                add_new_functions(layer.application_id, batch)
                write_entries(layer, batch)
        yield layer
    except Exception:
        remove_layers([layer.pk])
        raise


def add_new_functions(application_id: int, entries: Sequence[PendingEntry]) -> None:
    """Gives an id to each function that the application does not have yet."""
    new_entries = [entry for entry in entries if entry.known.function_id == NO_ID]
    functions = [BaselineFunction(application_id=application_id) for _entry in new_entries]
    BaselineFunction.objects.bulk_create(functions)
    for entry, function in zip(new_entries, functions, strict=True):
        entry.known = entry.known._replace(function_id=function.pk)


def write_entries(layer: BaselineLayer, entries: Sequence[PendingEntry]) -> None:
    layer_id = layer.pk
    entry_rows = []
    name_rows = []
    for entry in entries:
        known = entry.known
        if not entry.is_mention:
            entry_rows.append((layer_id, entry.source_id, entry.is_new, entry.is_gone, *known))
        for name in dict.fromkeys(entry.names):
            name_rows.append((layer_id, known.function_id, *name))
    entry_fields = ["layer", "source", "is_new", "is_gone", "function", *KnownFunction._fields[1:]]
    insert_rows(BaselineEntry, entry_fields, entry_rows)
    insert_rows(BaselineName, ["layer", "function", *EntryName._fields], name_rows)


def lay(baseline: Baseline, layer: BaselineLayer, *, place: int) -> None:
    """Lays a layer on the pile, in place of its project's earlier one there.

    Call it with the baseline locked.
    """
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
    transaction.on_commit(lambda: remove_layers(ids), robust=True)
    baseline.revision += 1
    baseline.save()

    has_functions = Exists(Function.objects.filter(project=OuterRef("pk")))
    projects = Project.objects.filter(has_functions, application=application)
    if project_id:
        request_links(projects.exclude(pk=project_id))
    else:
        # A signed project is counted against no later sheet.
        request_links(projects.filter(counts=None))


def remove_layers(layer_ids: Sequence[int]) -> None:
    """Deletes layers that are not on the pile, a batch at a time."""
    for model in (BaselineName, BaselineEntry):
        rows = model.objects.filter(layer__in=layer_ids)
        for ids in batches(list(rows.values_list("pk", flat=True)), ROWS_PER_WRITE):
            with transaction.atomic():
                model.objects.filter(pk__in=ids).delete()
    BaselineLayer.objects.filter(pk__in=layer_ids).delete()


def remove_abandoned_layers() -> None:
    """Deletes what a process left behind, if it was killed while it wrote or deleted a layer."""
    old = BaselineLayer.objects.filter(place=None, begun_at__lt=timezone.now() - ABANDONED_AFTER)
    remove_layers(list(old.values_list("pk", flat=True)))
