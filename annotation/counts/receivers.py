"""Keeps a project's functions linked to its application's baseline."""

from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from annotation.counts.baselines.linking import link_functions
from annotation.projects.models import Project
from annotation.review.functions.journal import Journal
from annotation.review.signals import functions_named


@receiver(functions_named)
def follow_names(
    project: Project, function_ids: Sequence[int], journal: Journal | None = None, **signal: Any
) -> None:
    link_functions(project, function_ids, journal)
