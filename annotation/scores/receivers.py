"""Keeps the scores of a review that closes."""

from typing import Any

from django.dispatch import receiver

from annotation.projects.models import Project
from annotation.review.signals import review_closing
from annotation.scores.figures import fix_figures


@receiver(review_closing)
def keep_scores(project: Project, **signal: Any) -> None:
    fix_figures(project)
