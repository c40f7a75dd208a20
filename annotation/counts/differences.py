"""Says in words what differs between a signed version and a later count."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotation.counts import models
from annotation.review.functions import parts
from counting.counts import Count
from counting.differences import DescribedDifference, RowDifference, compare
from counting.exact import written_exactly
from counting.factors import FACTORS
from counting.functions import Kind
from counting.report.record import NOTES, CountRecord
from counting.vaf import Vaf

FIELD_LABELS = {
    **parts.FIELD_LABELS,
    **parts.LIST_LABELS,
    "dets_before": gettext_lazy("DET before"),
    "refs_before": gettext_lazy("RET/FTR before"),
}


def described(
    before: models.SignedCount | None, count: Count, record: CountRecord, notes: Mapping[str, str]
) -> list[DescribedDifference]:
    """Lists what differs. It is empty only if a new version would say the same as `before`."""
    if before is None:
        return []
    found = [
        *_of_count(before.signed, count),
        *_of_notes(before.notes, notes),
        *_of_record(before.recorded, record),
    ]
    # A count from before release 0.3 has no grounds, and kept too little to tell more.
    if found or not before.recorded.grounds:
        return found
    if before.recorded.merges is None:
        record = replace(record, merges=None)  # That a version did not keep them is no change.
    if before.signed == count and before.recorded == record:
        return []
    details = _("Descriptions, modules, lists, sources, rejected items or the claim")
    return [DescribedDifference(details, _("Changed"))]


def _of_count(before: Count, after: Count) -> Iterator[DescribedDifference]:
    if before == after:
        return  # Pairing the functions up would take many times as long.
    labels = {
        "rules": _("Rule set"),
        "vaf": "VAF",
        "vaf_before": _("VAF before"),
        "prices": _("Prices"),
        **{factor.key: factor.label for factor in FACTORS},
    }
    differences = compare(before, after)
    for parameter in differences.parameters:
        yield DescribedDifference(labels[parameter.key], _arrow(parameter.before, parameter.after))
    yield from map(_of_function, differences.rows)


def _of_notes(before: Mapping[str, str], after: Mapping[str, str]) -> Iterator[DescribedDifference]:
    for key, label in NOTES.items():
        if before.get(key, "") != after.get(key, ""):
            yield DescribedDifference(_(label), _("Reworded"))


def _of_function(difference: RowDifference) -> DescribedDifference:
    before, after, fields, effect = difference
    if before and after:
        changes = (
            f"{FIELD_LABELS[name]}: {_arrow(getattr(before, name), getattr(after, name))}"
            for name in fields
        )
        return DescribedDifference(after.name, "; ".join(changes) or _("Another weight"), effect)
    if after:
        return DescribedDifference(after.name, _("New in this version"), effect)
    assert before
    return DescribedDifference(before.name, _("No longer counted"), effect)


def _of_record(before: CountRecord, after: CountRecord) -> Iterator[DescribedDifference]:
    if before.project != after.project:
        yield DescribedDifference(_("Project"), _arrow(before.project, after.project))
    if before.application != after.application:
        yield DescribedDifference(_("Application"), _arrow(before.application, after.application))
    if before.grounds and before.questions != after.questions:
        yield DescribedDifference(_("Open questions"), _("Changed"))
    for document in after.documents:
        if before.documents and document not in before.documents:
            yield DescribedDifference(document.name, _("Another version, or another scope"))


def _arrow(before: Any, after: Any) -> str:
    return f"{_written(before)} → {_written(after)}"


def _written(value: Any) -> str:
    if isinstance(value, Vaf):
        value = value.value
    if isinstance(value, Fraction):
        return written_exactly(value)
    if value is None or value == "":
        return "–"
    if isinstance(value, Kind):
        return value.value
    return str(getattr(value, "label", value))
