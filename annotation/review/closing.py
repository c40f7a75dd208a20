"""Closing a review turns its verdicts into labels and dictionary entries."""

from dataclasses import replace

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.accounts.events import Action, record
from annotation.accounts.models import User
from annotation.batches import batches
from annotation.documents.labels.store import Labels, as_spans, read_labels
from annotation.errors import Refused
from annotation.labelling.store import store_shared
from annotation.projects.access import begin_work, lock, require_role
from annotation.projects.models import Project, Role
from annotation.projects.requests import request_suggestions
from annotation.review.judging import why_unreviewed
from annotation.review.models import Closure
from annotation.review.outcome import Outcome, outcomes
from annotation.review.signals import review_closing
from annotation.training.dictionary import replace_reviewed_names
from extraction.text import NameMatcher


def labels_from(outcome: Outcome, confirmed: NameMatcher) -> Labels:
    row, labels = outcome.row, outcome.labels
    if not (labels.done or outcome.is_decisive):
        return labels
    # Nobody has said whether such a mention is data or, say, an actor; finishing the row would
    # teach that it is not.
    judged = (*outcome.spans, *labels.dismissed)
    has_unjudged_mention = any(span.is_clear_of(judged) for span in confirmed.find(row.text))
    return replace(labels, spans=outcome.spans, done=labels.done or not has_unjudged_mention)


@transaction.atomic
def close_review(*, expert: User, project: Project) -> None:
    begin_work(expert, project, Role.EXPERT)
    if obstacle := why_unreviewed(project):
        raise Refused(obstacle)
    items = project.items.in_bulk()
    if not items:
        raise Refused(_("There is nothing to review yet."))

    review_closing.send(Closure, project=project)
    confirmed = [item.name for item in items.values() if item.counts_as]
    matcher = NameMatcher(confirmed)
    before: dict[int, list[object]] = {}
    for batch in outcomes(project, items):
        edits = {
            each.row: labels
            for each in batch
            if (labels := labels_from(each, matcher)) != each.labels
        }
        before |= {
            each.row.pk: [each.labels.spans, each.labels.done]
            for each in batch
            if each.row in edits
        }
        store_shared(project, edits, author=expert)
    Closure.objects.create(project=project, labels_before=before)
    replace_reviewed_names(project, confirmed)
    project.closed_at = timezone.now()
    project.save(update_fields=["closed_at"])
    record(Action.CLOSE, by=expert, project=project)


@transaction.atomic
def reopen_review(*, expert: User, project: Project) -> None:
    """Takes back what closing made, so that a verdict can be reversed with nothing lost."""
    require_role(expert, project, Role.EXPERT)
    lock(project)
    if not project.closed_at:
        raise Refused(_("This review is open."))
    project.closed_at = None
    project.save(update_fields=["closed_at"])
    closure = Closure.objects.get(project=project)
    before = closure.labels_before
    for ids in batches(before):
        rows = list(project.requirements.filter(pk__in=ids))
        labels = read_labels(rows)
        edits = {
            row: replace(labels[row.pk], spans=as_spans(spans), done=done)
            for row in rows
            for spans, done in [before[str(row.pk)]]
        }
        store_shared(project, edits, author=expert)
    closure.delete()
    replace_reviewed_names(project, [])
    request_suggestions([project])
    record(Action.REOPEN, by=expert, project=project)
