"""Gives stems to the rows that a migration has made, since no migration may use the live rules."""

from django.db import transaction

from annotation.batches import batches, update_columns
from annotation.counts.baselines.models import BaselineEntry, BaselineName
from annotation.review.functions.models import Function, split_module
from annotation.review.functions.values import function_stem


def fill_in_stems() -> None:
    fill_in_function_stems()
    fill_in_baseline_stems()


def fill_in_function_stems() -> None:
    functions = Function.objects.filter(stem="").order_by()
    stems = {}
    for pk, name, kind, module in functions.values_list("pk", "name", "kind", "module"):
        stems[pk] = [function_stem(name, kind, split_module(module))]
    with transaction.atomic():
        update_columns(Function, ["stem"], stems)


def fill_in_baseline_stems() -> None:
    stems = {}
    names = BaselineName.objects.filter(stem="").values_list("pk", "text", "function")
    for batch in batches(names):
        function_ids = [function_id for _pk, _text, function_id in batch]
        entries = BaselineEntry.objects.filter(function__in=function_ids)
        by_function = {entry.function_id: entry for entry in entries}
        for pk, text, function_id in batch:
            entry = by_function[function_id]
            stems[pk] = [function_stem(text, entry.kind, split_module(entry.module))]
    with transaction.atomic():
        update_columns(BaselineName, ["stem"], stems)
