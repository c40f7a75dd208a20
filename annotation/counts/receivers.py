"""Settles a new project's rule set, and keeps its functions linked to the baseline."""

from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from annotation.counts.baselines.linking import link_functions
from annotation.counts.terms import settle_starting_rules
from annotation.documents.signals import rows_shown
from annotation.projects.models import Project
from annotation.review.functions.journal import Journal
from annotation.review.signals import functions_named


@receiver(rows_shown)
def follow_first_document(project: Project, **signal: Any) -> None:
    settle_starting_rules(project)


@receiver(functions_named)
def follow_names(
    project: Project, function_ids: Sequence[int], journal: Journal | None = None, **signal: Any
) -> None:
    link_functions(project, function_ids, journal)
