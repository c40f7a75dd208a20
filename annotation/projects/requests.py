"""Jobs that follow from a change.

They are asked for by name, so whoever asks need not import what they do.
"""

from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from annotation.jobs.models import Job, JobState
from annotation.jobs.queries import unfinished_jobs
from annotation.jobs.services import enqueue
from annotation.projects.access import lock
from annotation.projects.models import Application, DraftState, Project

QUIET_SPELL = timedelta(seconds=4)
# A draft reads the whole project, so a larger one rests longer between two.
REST_PER_ROW = timedelta(seconds=0.1)
LONGEST_REST = timedelta(minutes=15)
# After this long a draft starts without the suggestions, which may have failed.
WAIT_FOR_SUGGESTIONS = timedelta(minutes=5)


def request_retrain(languages: Iterable[str], *, after_quiet: timedelta = QUIET_SPELL) -> list[Job]:
    # Many people watch these jobs, so their steps are stored in English and translated when shown.
    return [
        enqueue("retrain", language, after_quiet=after_quiet, language="en")
        for language in sorted(languages)
    ]


def request_suggestions(projects: Iterable[Project]) -> None:
    for project in projects:
        enqueue("suggest", project.pk, project=project, language="en")


def request_scores(project: Project) -> None:
    enqueue("score", project.pk, project=project, after_quiet=QUIET_SPELL, language="en")


def request_comparison(project: Project) -> None:
    enqueue("compare", project.pk, project=project, after_quiet=QUIET_SPELL, language="en")


@transaction.atomic
def request_draft(project: Project) -> None:
    """Asks for a draft of new documents or a new scope. Closing and signing wait for it."""
    stored = Project.objects.filter(pk=project.pk)
    if not with_live_draft(stored).update(draft_state=DraftState.DUE):
        return
    # It reads the same sentences as the suggestions do, and takes their vectors if it comes second.
    is_suggesting = unfinished_jobs(kind="suggest", project=project).exists()
    enqueue_draft(project, WAIT_FOR_SUGGESTIONS if is_suggesting else timedelta())


def enqueue_draft(project: Project, wait: timedelta) -> None:
    enqueue(
        "draft", project.pk, project=project, after_quiet=wait, longest_delay=wait, language="en"
    )


def follow_suggestions(project: Project) -> None:
    """Starts the draft that waited for them, or asks for one that has the new model."""
    # Without the lock, an import that ends now could wait for suggestions that have just ended.
    lock(project)
    if Project.objects.filter(pk=project.pk, draft_state=DraftState.DUE).exists():
        request_draft(project)
    else:
        request_redraft(project)


@transaction.atomic
def request_redraft(project: Project) -> None:
    """Asks for a draft with new labels, models or verbs, after a rest from the last one."""
    drafts = Job.objects.filter(kind="draft", project=project)
    # As in `enqueue`, the lock keeps a waiting job from starting before this change is committed.
    last = drafts.select_for_update().first()
    is_waiting = last and last.state == JobState.QUEUED and not last.attempt
    if is_waiting:
        return
    if not with_live_draft(Project.objects.filter(pk=project.pk, counts=None)).exists():
        return
    enqueue_draft(project, rest_left(project, last) if last else timedelta())


def rest_left(project: Project, last_draft: Job) -> timedelta:
    """How much longer the project rests after its last draft."""
    rest = min(project.requirements.current().count() * REST_PER_ROW, LONGEST_REST)
    if last_draft.finished_at is None:
        return rest
    rested = timezone.now() - last_draft.finished_at
    return max(rest - rested, timedelta())


def request_redrafts(application: Application) -> None:
    projects = Project.objects.filter(application=application, documents__isnull=False)
    for project in projects.distinct():
        request_redraft(project)


def request_links(projects: Iterable[Project]) -> None:
    """Asks to link projects to a baseline that has moved. Signing waits for it."""
    for project in projects:
        enqueue("link", project.pk, project=project, language="en")


def with_live_draft(projects: QuerySet[Project]) -> QuerySet[Project]:
    """Keeps the projects whose draft follows changes."""
    return projects.filter(closed_at=None).exclude(draft_state=DraftState.ON_REQUEST)


def has_verdicts(project: Project) -> bool:
    return project.functions.filter(verdict__gt="").exists()
