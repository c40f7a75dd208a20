"""Gives stems to the rows that a migration has made, since no migration may use the live rules."""

from django.db import transaction

from annotation.batches import batches, update_columns
from annotation.counts.baselines.models import BaselineEntry, BaselineName
from annotation.review.functions.models import MODULE_SEPARATOR, Function
from annotation.review.functions.values import function_stem


def fill_in_stems() -> None:
    functions = Function.objects.filter(stem="").order_by()
    stems = {}
    for pk, *words in functions.values_list("pk", "name", "kind", "module"):
        stems[pk] = [stem_in(*words)]
    with transaction.atomic():
        update_columns(Function, ["stem"], stems)

    stems = {}
    names = BaselineName.objects.filter(stem="").values_list("pk", "text", "function")
    for batch in batches(names):
        entries = BaselineEntry.objects.filter(function__in=[name[2] for name in batch])
        places = {pk: place for pk, *place in entries.values_list("function", "kind", "module")}
        for pk, text, function_id in batch:
            stems[pk] = [stem_in(text, *places[function_id])]
    with transaction.atomic():
        update_columns(BaselineName, ["stem"], stems)


def stem_in(name: str, kind: str, module: str) -> str:
    return function_stem(name, kind, module.split(MODULE_SEPARATOR) if module else ())
