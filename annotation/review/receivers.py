"""Keeps the review in step with what happens to requirements."""

from collections.abc import Collection, Mapping
from typing import Any

from django.dispatch import receiver

from annotation.documents.labels.store import Labels
from annotation.documents.models import Requirement, RequirementQuerySet
from annotation.documents.signals import rows_switched, spans_changed
from annotation.projects.models import Project
from annotation.review.evidence import gather_evidence, regather


@receiver(spans_changed)
def follow_spans(
    project: Project, rows: Collection[Requirement], labels: Mapping[int, Labels], **signal: Any
) -> None:
    gather_evidence(project, rows, labels)


@receiver(rows_switched)
def follow_rows(project: Project, rows: RequirementQuerySet, **signal: Any) -> None:
    regather(project, rows)
