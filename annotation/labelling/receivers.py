"""What labelling does when requirements come in, and when their spans change."""

from collections.abc import Collection, Mapping
from typing import Any

from django.dispatch import receiver

from annotation.documents.labels.store import Labels, read_labels
from annotation.documents.models import Requirement, RequirementQuerySet
from annotation.documents.signals import rows_shown, rows_switched, spans_changed
from annotation.labelling.double import choose_double_rows
from annotation.labelling.precedents import keep_precedents
from annotation.projects.models import Project


@receiver(rows_shown)
def choose_among_new_rows(project: Project, **signal: Any) -> None:
    if project.double_share:
        choose_double_rows(project)


@receiver(spans_changed)
def follow_spans(
    project: Project, rows: Collection[Requirement], labels: Mapping[int, Labels], **signal: Any
) -> None:
    keep_precedents(project, rows, labels)


@receiver(rows_switched)
def follow_rows(project: Project, rows: RequirementQuerySet, **signal: Any) -> None:
    touched = list(rows.filter(is_touched=True).select_related("suggestions"))
    keep_precedents(project, touched, read_labels(touched))
