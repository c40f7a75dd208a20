"""Keeps the review in step with what happens to documents and their requirements."""

from collections.abc import Collection, Mapping
from typing import Any

from django.dispatch import receiver

from annotation.documents.labels.store import Labels
from annotation.documents.models import Requirement, RequirementQuerySet
from annotation.documents.signals import documents_switched, rows_switched, spans_changed
from annotation.jobs.running import Run
from annotation.projects.jobs.batching import project_of
from annotation.projects.models import Project
from annotation.projects.requests import request_draft
from annotation.review.functions.tracing import follow_documents
from annotation.review.mentions import gather_mentions, regather


@receiver(spans_changed)
def gather_from_changed_spans(
    project: Project, rows: Collection[Requirement], labels: Mapping[int, Labels], **signal: Any
) -> None:
    gather_mentions(project, rows, labels)


@receiver(rows_switched)
def gather_from_switched_rows(project: Project, rows: RequirementQuerySet, **signal: Any) -> None:
    regather(project, rows)


@receiver(documents_switched)
def follow_passages(run: Run, **signal: Any) -> None:
    follow_documents(run)
    request_draft(project_of(run))
