"""The job that drafts a project's count, and keeps its size as the project's early size.

It loads the models, so no page may import this module.
"""

import time
from dataclasses import replace
from functools import partial

from django.utils import timezone

from annotation.counts.baselines.services import baseline_for
from annotation.counts.baselines.verbs import verbs_of
from annotation.counts.draft import terms_of
from annotation.counts.models import EarlyFigure
from annotation.documents.passages.store import stored_documents
from annotation.jobs.models import Job, JobState
from annotation.jobs.running import REPORT_EVERY_SECONDS, Run
from annotation.projects.jobs.batching import one_batch, project_of
from annotation.projects.models import Project
from annotation.projects.requests import has_verdicts, schedule_early_size
from annotation.training.suggesting import live_model
from counting.baseline import against_baseline
from counting.counts import total
from counting.draft import draft_count
from counting.exact import rounded
from extraction.progress import Progress


class RetrainIsDue(Exception):
    """The worker is needed for the model that fresh suggestions wait for."""


def keep_early_size(run: Run) -> None:
    project = project_of(run)
    if is_settled(project):
        return
    try:
        figure = drafted_figure(project, partial(report_or_give_way, run))
    except RetrainIsDue:
        with one_batch(run):
            run.finish()
            schedule_early_size(project)
        return
    with one_batch(run):
        run.finish()
        if is_settled(project):
            return
        if figure:
            figure.save()
        else:
            EarlyFigure.objects.filter(project=project).delete()


def is_settled(project: Project) -> bool:
    """Whether the early size stays as it is. A quick first verdict does not leave it with none."""
    if project.closed_at or project.counts.exists():
        return True
    return has_verdicts(project) and EarlyFigure.objects.filter(project=project).exists()


def report_or_give_way(run: Run, step: str, done: float) -> None:
    if time.monotonic() - run.reported < REPORT_EVERY_SECONDS:
        return
    if Job.objects.filter(kind="retrain", state=JobState.QUEUED, due_at__lte=timezone.now()):
        raise RetrainIsDue
    run.progress(step, done)


def drafted_figure(project: Project, progress: Progress) -> EarlyFigure | None:
    """Gives the size and range of the draft, or None if it has no functions."""
    draft = draft_count(
        [stored.passages for stored in stored_documents(project)],
        live_model(project),
        rules=terms_of(project).rules,
        verbs=verbs_of(project.application_id),
        progress=progress,
    )
    if not draft.functions:
        return None
    functions = against_baseline(draft.count.functions, baseline_for(project))
    size = total(replace(draft.count, functions=functions)).unadjusted
    low, high = draft.spread
    return EarlyFigure(
        project=project,
        rules=draft.rules,
        size=rounded(size),
        low=round(size * low),
        high=round(size * high),
    )
