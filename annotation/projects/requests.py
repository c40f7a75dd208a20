"""Jobs that follow from a change.

They are asked for by name, so whoever asks need not import what they do.
"""

from collections.abc import Iterable
from datetime import timedelta

from annotation.jobs.models import Job
from annotation.jobs.services import enqueue
from annotation.projects.models import Application, Project

QUIET_SPELL = timedelta(seconds=4)


def request_retrain(languages: Iterable[str], *, after_quiet: timedelta = QUIET_SPELL) -> list[Job]:
    # Many people watch these jobs, so their steps are stored in English and translated when shown.
    return [
        enqueue("retrain", language, after_quiet=after_quiet, language="en")
        for language in sorted(languages)
    ]


def request_suggestions(projects: Iterable[Project]) -> None:
    for project in projects:
        enqueue("suggest", project.pk, project=project, language="en")


def request_usage(project: Project) -> Job:
    """Brings the project's proposed transactions and its early size up to date."""
    return enqueue("usage", project.pk, project=project)


def request_scores(project: Project) -> None:
    enqueue("score", project.pk, project=project, after_quiet=QUIET_SPELL, language="en")


def request_early_sizes(application: Application) -> None:
    projects = Project.objects.filter(application=application, closed_at=None)
    for project in projects.filter(early_figure__isnull=False, counts=None):
        request_usage(project)
