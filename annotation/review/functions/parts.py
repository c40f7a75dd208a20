"""What experts and developers say about a function, for revisions."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotation.review.functions.models import Function
from annotation.review.functions.queries import Details
from annotation.review.models import Name
from annotation.web.revisions import EditablePart, Parts
from counting.functions import Change, Complexity, Reuse

# What can be edited, by its name in the API.
FIELD_LABELS = {
    "name": gettext_lazy("Name"),
    "kind": gettext_lazy("Type"),
    "description": gettext_lazy("Description"),
    "modules": gettext_lazy("Module"),
    "change": gettext_lazy("Change"),
    "reuse": gettext_lazy("Reuse"),
    "complexity": gettext_lazy("Complexity"),
    "dets": "DET",
    "refs": "RET/FTR",
    "fields": gettext_lazy("Fields"),
    "owner": gettext_lazy("Owning system"),
    "remarks": gettext_lazy("Remarks"),
}
LIST_LABELS = {"subgroups": gettext_lazy("Subgroups"), "uses": gettext_lazy("Files used")}
CHOICES: dict[str, Any] = {"change": Change, "reuse": Reuse, "complexity": Complexity}


def verdict_in_words(function: Function) -> str:
    """Such as "Rejected · Not data · An actor": the verdict, its reason and the note."""
    words = [function.verdict_label, function.reason_label, function.note]
    return " · ".join(filter(None, words))


def verdict_parts(function: Function) -> Parts:
    key = f"{function.pk}:verdict"
    if not function.verdict:
        return {key: EditablePart(function.name, None, _("No verdict"))}
    value = [function.verdict, function.reason, function.note, function.target_id]
    return {key: EditablePart(function.name, value, verdict_in_words(function))}


def decision_parts(function: Function) -> Parts:
    key = f"{function.pk}:decision"
    if not function.decision:
        return {key: EditablePart(function.name, None, _("No decision"))}
    wording = " → ".join(filter(None, [function.decision_label, function.decided_name]))
    value = [function.decision, function.decided_name]
    return {key: EditablePart(function.name, value, wording)}


def link_parts(function: Function) -> Parts:
    wording = _("In the baseline") if function.baseline_id else _("Not in the baseline")
    return {f"{function.pk}:baseline": EditablePart(function.name, function.baseline_id, wording)}


class FieldLabel(NamedTuple):
    """The label of a function's field, translated only when it is shown, which few are."""

    function: str
    field: str

    def __str__(self) -> str:
        return f"{self.function}: {FIELD_LABELS[self.field]}"


class FieldWords(NamedTuple):
    """The value of a function's field, put into words only when it is shown."""

    field: str
    value: Any

    def __str__(self) -> str:
        return field_in_words(self.field, self.value)


def field_parts(function: Function, fields: Iterable[str] = FIELD_LABELS) -> Parts:
    parts = {}
    for name in fields:
        value = getattr(function, name)
        label = FieldLabel(function.name, name)
        parts[f"{function.pk}:{name}"] = EditablePart(label, value, FieldWords(name, value))
    return parts


def field_in_words(field: str, value: Any) -> str:
    if value in (None, "", [], ()):
        return "–"
    if field in CHOICES:
        return CHOICES[field](value).label
    return " / ".join(value) if isinstance(value, list | tuple) else str(value)


def list_parts(details: Details) -> Parts:
    """A file's subgroups, or the files that a transaction uses."""
    function = details.function
    if function.is_file:
        name = "subgroups"
        shown = [subgroup.text for subgroup in details.subgroups]
        value: list[Any] = sorted(shown)
    else:
        name = "uses"
        shown = [use.file.name for use in details.uses]
        value = sorted((use.file_id, use.writes) for use in details.uses)
    label = f"{function.name}: {LIST_LABELS[name]}"
    return {f"{function.pk}:{name}": EditablePart(label, value, field_in_words(name, shown))}


def place_parts(name: Name) -> Parts:
    """The file and the role that an expert has given a name."""
    value = [name.file_id, name.role] if name.is_placed else None
    return {f"name {name.pk}": EditablePart(name.text, value, name.get_role_display())}


def function_parts(details: Details) -> Parts:
    """All the parts of a function. A page that edits only some sends the revision of those."""
    function = details.function
    parts = {**verdict_parts(function), **decision_parts(function), **link_parts(function)}
    return {**parts, **field_parts(function), **list_parts(details)}
