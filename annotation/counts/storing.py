"""Keeps what people say about the lines of a worksheet."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from annotation.batches import batches
from annotation.counts.lines import Line
from annotation.counts.models import CountItem
from annotation.errors import Conflict
from annotation.projects.models import Project
from counting.functions import Function, Wording
from counting.stored import to_json


def chosen_lines(lines: Sequence[Line], keys: Sequence[str]) -> list[Line]:
    by_key = {line.key: line for line in lines}
    if not by_key.keys() >= set(keys):
        raise Conflict(_("The list of functions has changed. Load the page again."))
    return [by_key[key] for key in dict.fromkeys(keys)]


def store(project: Project, lines: Sequence[Line], **fields: Any) -> None:
    """From here on a proposal has a row, so that what people said outlives a change of model or
    verbs.
    """
    for batch in batches([line.stored.pk for line in lines if line.stored]):
        CountItem.objects.filter(pk__in=batch).update(**fields)
    CountItem.objects.bulk_create(
        CountItem(project=project, **identity_of(line) | fields)
        for line in lines
        if not line.stored
    )


def identity_of(line: Line) -> dict[str, Any]:
    if line.item:
        return {"item_key": line.item.key}
    function = Function(line.offered.name, line.proposed.kind, uses=line.proposed.uses)
    if function.name != line.proposed.name:
        function = replace(function, baseline_wording=Wording(line.proposed.name))
    return {"function": to_json(function)}
