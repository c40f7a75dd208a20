"""The job that drafts a project's count, stores its functions, and keeps its early size.

It loads the models, so no page may import this module.
"""

import time
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial

from django.utils import timezone

from annotation.counts.baselines.verbs import verbs_of
from annotation.counts.lessons import lessons_for
from annotation.counts.models import EarlyFigure
from annotation.counts.terms import terms_of
from annotation.documents.labels.models import Annotation
from annotation.documents.passages.store import stored_documents
from annotation.jobs.models import Job, JobState
from annotation.jobs.running import REPORT_EVERY_SECONDS, Run
from annotation.projects.jobs.batching import one_batch, project_of
from annotation.projects.models import DraftState, Project
from annotation.projects.requests import has_verdicts, request_redraft, request_scores
from annotation.review.functions.drafted.batch import Drafting, SourcePassage
from annotation.review.functions.drafted.storing import store_draft
from annotation.review.functions.values import sizes_only
from annotation.training.suggesting import live_model
from counting.counts import Count, total
from counting.draft import Draft, draft_count
from counting.exact import rounded
from extraction.formats import Passage


class RetrainIsDue(Exception):
    """The worker is needed for the model that fresh suggestions wait for."""


def draft_project(run: Run) -> None:
    project = project_of(run)
    with one_batch(run):
        is_due = begin(project)
    if project.closed_at or (project.counts.exists() and not is_due):
        return
    began = timezone.now()
    has_labels = Annotation.objects.filter(requirement__project=project).exists()
    is_scored = may_be_scored(project, has_labels=has_labels)
    documents, sources = read_documents(project)
    if is_scored and has_labels:
        documents = [without_labels(passages) for passages in documents]
    try:
        drafted = draft_count(
            documents,
            live_model(project),
            rules=terms_of(project).rules,
            verbs=verbs_of(project.application_id),
            lessons=lessons_for(project),
            progress=run.progress if is_due else partial(report_or_give_way, run),
        )
    except RetrainIsDue:
        with one_batch(run):
            run.finish()
            request_redraft(project)
        return

    is_finished = has_verdicts(project) and not project.functions.waiting().exists()
    drafting = Drafting(project, sources, is_scored, adds_perhaps_only=is_finished and not is_due)
    store_draft(run, drafting, drafted)
    with one_batch(run):
        run.finish()
        end(project, drafted, scored_at=began if is_scored else None)
        if is_scored and has_labels:
            request_redraft(project)


def begin(project: Project) -> bool:
    """Notes that the documents are being read as they now are. True if they had changed."""
    changed = Project.objects.filter(
        pk=project.pk, draft_state__in=[DraftState.DUE, DraftState.RUNNING]
    )
    return bool(changed.update(draft_state=DraftState.RUNNING))


def end(project: Project, drafted: Draft, *, scored_at: datetime | None) -> None:
    stored = Project.objects.filter(pk=project.pk)
    stored.filter(draft_state=DraftState.RUNNING).update(draft_state=DraftState.CURRENT)
    if project.closed_at:
        return
    if scored_at:
        stored.update(scored_draft_at=scored_at)
    keep_early_size(project, drafted)
    if has_verdicts(project):
        request_scores(project)


def may_be_scored(project: Project, *, has_labels: bool) -> bool:
    """Whether this draft can show what the model finds by itself.

    If labels come before the first draft, that draft leaves them out, and the next takes them in.
    """
    if has_verdicts(project):
        return False
    if not has_labels:
        return True
    has_taught_the_model = project.model_versions.filter(is_live=True).exists()
    return project.scored_draft_at is None and not has_taught_the_model


def read_documents(project: Project) -> tuple[list[list[Passage]], list[SourcePassage]]:
    documents = []
    sources: list[SourcePassage] = []
    for stored in stored_documents(project):
        documents.append(stored.passages)
        sources += map(SourcePassage, stored.passage_ids, (each.text for each in stored.passages))
    return documents, sources


def without_labels(passages: Sequence[Passage]) -> list[Passage]:
    return [
        replace(each, record=replace(each.record, spans=None)) if each.record else each
        for each in passages
    ]


def report_or_give_way(run: Run, step: str, done: float) -> None:
    if time.monotonic() - run.reported < REPORT_EVERY_SECONDS:
        return
    if Job.objects.filter(kind="retrain", state=JobState.QUEUED, due_at__lte=timezone.now()):
        raise RetrainIsDue
    run.progress(step, done)


def keep_early_size(project: Project, drafted: Draft) -> None:
    """It stays as it was at the first verdict, unless that came before any draft."""
    kept = EarlyFigure.objects.filter(project=project)
    if project.counts.exists() or (has_verdicts(project) and kept.exists()):
        return
    functions = sizes_only(project.functions.counted().exclude(drafted_name=""))
    if not functions:
        kept.delete()
        return
    size = total(Count(drafted.rules, tuple(functions))).unadjusted
    low, high = drafted.spread
    EarlyFigure(
        project=project,
        rules=drafted.rules,
        size=rounded(size),
        low=round(size * low),
        high=round(size * high),
    ).save()
