"""Jobs that follow from a change.

They are asked for by name, so whoever asks need not import what they do.
"""

from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from annotation.jobs.models import Job, JobState
from annotation.jobs.services import enqueue
from annotation.projects.models import Application, Project

QUIET_SPELL = timedelta(seconds=4)
# A draft reads the whole project, so a larger one rests longer between two.
REST_PER_ROW = timedelta(seconds=0.1)
LONGEST_REST = timedelta(minutes=15)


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
    """Brings the project's proposed transactions up to date."""
    return enqueue("usage", project.pk, project=project)


def request_scores(project: Project) -> None:
    enqueue("score", project.pk, project=project, after_quiet=QUIET_SPELL, language="en")


def request_early_size(project: Project) -> None:
    if not has_verdicts(project):
        schedule_early_size(project)


def request_early_sizes(application: Application) -> None:
    projects = Project.objects.filter(application=application, closed_at=None)
    for project in projects.filter(documents__isnull=False, counts=None).distinct():
        request_early_size(project)


def has_verdicts(project: Project) -> bool:
    return project.items.exclude(verdict="").exists()


@transaction.atomic
def schedule_early_size(project: Project) -> None:
    """Asks for a draft as soon as the project has rested from its last one."""
    drafts = Job.objects.filter(kind="early", project=project)
    # As in `enqueue`, the lock keeps a waiting job from starting before this change is committed.
    last = drafts.select_for_update().first()
    if last and last.state == JobState.QUEUED and not last.attempt:
        return
    wait = timedelta()
    if last:
        now = timezone.now()
        rest = min(project.requirements.current().count() * REST_PER_ROW, LONGEST_REST)
        wait = max((last.finished_at or now) + rest - now, wait)
    enqueue(
        "early", project.pk, project=project, after_quiet=wait, longest_delay=wait, language="en"
    )
