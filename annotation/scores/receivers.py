"""Keeps the scores of a review that closes."""

from typing import Any

from django.dispatch import receiver

from annotation.projects.models import Project
from annotation.review.signals import closure_changed, review_closing
from annotation.scores.figures import fix_figures
from annotation.scores.models import KeptScores


@receiver(review_closing)
def keep_scores(project: Project, **signal: Any) -> None:
    fix_figures(project)


@receiver(closure_changed)
def forget_scores(project: Project, **signal: Any) -> None:
    KeptScores.objects.filter(project=project).delete()
