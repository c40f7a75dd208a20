"""Closing a review turns its verdicts into labels and dictionary entries."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.accounts.events import Action, record
from annotation.accounts.models import User
from annotation.documents.labels.store import Labels
from annotation.documents.models import Requirement
from annotation.errors import Conflict, Refused
from annotation.jobs.models import Job
from annotation.jobs.queries import unfinished_jobs
from annotation.jobs.running import Run
from annotation.labelling.models import BulkAction, UndoStep
from annotation.labelling.store import store_shared
from annotation.labelling.undoing import undo_steps
from annotation.projects.access import begin_work, lock, require_role
from annotation.projects.jobs.batching import do_or_enqueue, in_batches, one_batch, project_of
from annotation.projects.jobs.services import why_busy
from annotation.projects.models import Project, Role
from annotation.projects.requests import request_suggestions
from annotation.review.outcome import Outcome, names_of, outcomes
from annotation.review.readiness import why_unreviewed
from annotation.review.signals import closure_changed, review_closing
from annotation.training.dictionary import add_reviewed_names, remove_reviewed_names
from extraction.text import NameMatcher


def labels_from(outcome: Outcome, confirmed: NameMatcher) -> Labels:
    """The labels that the verdicts give one requirement."""
    row = outcome.row
    labels = outcome.labels
    if not (labels.done or outcome.is_decisive):
        # The row stays unfinished, but what the verdicts do say of it is kept.
        vouched_for = outcome.confirmed.union(labels.spans)
        return replace(labels, spans=tuple(span for span in outcome.spans if span in vouched_for))
    # A confirmed name may stand here unmarked. Nobody has said whether it is data here or, say, an
    # actor, and finishing the row would teach that it is not.
    judged = (*outcome.spans, *labels.dismissed)
    has_unjudged_mention = any(span.is_clear_of(judged) for span in confirmed.find(row.text))
    return replace(labels, spans=outcome.spans, done=labels.done or not has_unjudged_mention)


@transaction.atomic
def close_review(*, expert: User, project: Project) -> Job | None:
    """Closes the review at once. In a large project, a job then makes the labels."""
    begin_work(expert, project, Role.EXPERT)
    if obstacle := why_unreviewed(project):
        raise Refused(obstacle)
    if not project.functions.exists():
        raise Refused(_("There is nothing to review yet."))
    set_closed_at(project, timezone.now())
    record(Action.CLOSE, by=expert, project=project)
    edit = project.bulk_edits.create(by=expert, action=BulkAction.CLOSE)
    return do_or_enqueue("close", edit.pk, project=project, size=project.names.count())


def set_closed_at(project: Project, moment: datetime | None) -> None:
    project.closed_at = moment
    project.save(update_fields=["closed_at"])
    closure_changed.send(Project, project=project)


def close(run: Run) -> None:
    """The job that keeps the scores, and then makes the labels and the dictionary entries."""
    project = project_of(run)
    edit = project.bulk_edits.select_related("by").get(pk=run.job.subject)
    review_closing.send(Project, project=project)
    names = names_of(project)
    confirmed = [name.text for name in names.values() if name.counts_as]
    matcher = NameMatcher(confirmed)
    # An earlier attempt may have stored some rows.
    written = set(edit.steps.values_list("requirement", flat=True))
    # Nothing else changes a closed project's labels, so they are worked out with no lock.
    changes = {}
    for batch in outcomes(project, names):
        for outcome in batch:
            labels = labels_from(outcome, matcher)
            if labels != outcome.labels and outcome.row.pk not in written:
                changes[outcome.row] = (outcome.labels, labels)

    def store(rows: Sequence[Requirement]) -> None:
        store_shared(project, {row: changes[row] for row in rows}, author=edit.by, edit=edit)

    in_batches(run, list(changes), store)
    in_batches(run, confirmed, lambda some: add_reviewed_names(project, some))


@transaction.atomic
def reopen_review(*, expert: User, project: Project) -> Job | None:
    """Takes back what closing made, so that a verdict can be reversed with nothing lost.

    In a large project a job does that, and the review is open when it ends.
    """
    require_role(expert, project, Role.EXPERT)
    lock(project)
    if not project.closed_at:
        raise Refused(_("This review is open."))
    if busy := why_busy(project):
        raise Conflict(busy)
    record(Action.REOPEN, by=expert, project=project)
    return do_or_enqueue("reopen", project.pk, project=project)


def reopen(run: Run) -> None:
    """The job that takes back the labels and the dictionary entries, and opens the review."""
    project = project_of(run)
    edits = project.bulk_edits.filter(action=BulkAction.CLOSE)
    steps = list(UndoStep.objects.filter(edit__in=edits))
    in_batches(run, steps, lambda some: undo_steps(project, some))
    with one_batch(run):
        edits.delete()
        remove_reviewed_names(project)
        set_closed_at(project, None)
        # A model that learned from the closing knows the answers, and would move the scores.
        # The retrain that replaces it asks for suggestions itself.
        if not (project.trains and unfinished_jobs(kind="retrain").exists()):
            request_suggestions([project])
        run.finish()
