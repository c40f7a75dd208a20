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
        documents_changed = begin_draft(project)
    if project.closed_at or (project.counts.exists() and not documents_changed):
        return

    began = timezone.now()
    has_labels = Annotation.objects.filter(requirement__project=project).exists()
    is_scored = may_be_scored(project, has_labels=has_labels)
    ignores_labels = is_scored and has_labels
    documents, sources = read_documents(project)
    if ignores_labels:
        documents = [without_labels(passages) for passages in documents]
    # People wait for the draft of new documents, so that one gives way to nothing.
    progress = run.progress if documents_changed else partial(report_or_give_way, run)
    try:
        drafted = draft_count(
            documents,
            live_model(project),
            rules=terms_of(project).rules,
            verbs=verbs_of(project.application_id),
            lessons=lessons_for(project),
            progress=progress,
        )
    except RetrainIsDue:
        with one_batch(run):
            run.finish()
            request_redraft(project)
        return

    is_reviewed = has_verdicts(project) and not project.functions.waiting().exists()
    adds_perhaps_only = is_reviewed and not documents_changed
    drafting = Drafting(project, sources, is_scored, adds_perhaps_only=adds_perhaps_only)
    store_draft(run, drafting, drafted)
    with one_batch(run):
        run.finish()
        end_draft(project, drafted, scored_at=began if is_scored else None)
        if ignores_labels:
            request_redraft(project)


def begin_draft(project: Project) -> bool:
    """Marks the draft as running, and says whether the documents changed since the last one."""
    changed = Project.objects.filter(
        pk=project.pk, draft_state__in=[DraftState.DUE, DraftState.RUNNING]
    )
    return bool(changed.update(draft_state=DraftState.RUNNING))


def end_draft(project: Project, drafted: Draft, *, scored_at: datetime | None) -> None:
    """Marks the draft as current, and updates the figures that follow from it."""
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
    """Says whether this draft can show what the model finds by itself.

    If labels come before the first draft, that draft leaves them out, and the next takes them in.
    """
    if has_verdicts(project):
        return False
    if not has_labels:
        return True
    has_taught_the_model = project.model_versions.filter(is_live=True).exists()
    return project.scored_draft_at is None and not has_taught_the_model


def read_documents(project: Project) -> tuple[list[list[Passage]], list[SourcePassage]]:
    """Gives the passages of each document, and the stored passage behind each of them."""
    documents = []
    sources: list[SourcePassage] = []
    for stored in stored_documents(project):
        documents.append(stored.passages)
        texts = [passage.text for passage in stored.passages]
        sources += map(SourcePassage, stored.passage_ids, texts)
    return documents, sources


def without_labels(passages: Sequence[Passage]) -> list[Passage]:
    unlabelled = []
    for passage in passages:
        if passage.record and passage.record.spans is not None:
            passage = replace(passage, record=replace(passage.record, spans=None))
        unlabelled.append(passage)
    return unlabelled


def report_or_give_way(run: Run, step: str, done: float) -> None:
    """Reports a job's progress, or raises `RetrainIsDue` if a retrain waits for the worker."""
    if time.monotonic() - run.reported < REPORT_EVERY_SECONDS:
        return
    retrains = Job.objects.filter(kind="retrain", state=JobState.QUEUED)
    if retrains.filter(due_at__lte=timezone.now()).exists():
        raise RetrainIsDue
    run.progress(step, done)


def keep_early_size(project: Project, drafted: Draft) -> None:
    """Stores the size of the drafted functions, with its range.

    It stays as it was at the first verdict, unless that came before any draft.
    """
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
