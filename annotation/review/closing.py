"""Closing a review turns its verdicts into labels and dictionary entries."""

from dataclasses import replace

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from annotation.accounts.models import User
from annotation.activity.models import Action
from annotation.activity.services import record
from annotation.counts.requests import request_usage
from annotation.errors import Refused
from annotation.jobs.queries import unfinished_jobs
from annotation.labelling.services import apply_labels
from annotation.labelling.spans import is_free
from annotation.labelling.store import Labels
from annotation.projects.access import begin_work, lock, require_role
from annotation.projects.models import Project, Role
from annotation.reports.queries import forget_scores, keep_scores
from annotation.requirements.models import State
from annotation.review.outcome import Outcome, outcomes
from annotation.training.dictionary import replace_reviewed_names
from annotation.training.services import request_suggestions
from extraction.text import NameMatcher


def labels_from(outcome: Outcome, confirmed: NameMatcher) -> Labels:
    row, labels = outcome.row, outcome.labels
    if row.is_double or row.state == State.DISPUTED or not (labels.done or outcome.is_decisive):
        return labels
    # Nobody has said whether such a mention is data or, say, an actor; finishing the row would teach that it is not.
    has_unjudged_mention = any(is_free(span, (*outcome.spans, *labels.dismissed)) for span in confirmed.find(row.text))
    return replace(labels, spans=outcome.spans, done=labels.done or not has_unjudged_mention)


@transaction.atomic
def close_review(*, expert: User, project: Project) -> None:
    begin_work(expert, project, Role.EXPERT)
    if unfinished_jobs(project=project, kind__in=["import", "gather", "discard"]).exists():
        raise Refused(_("An import is still running. Close the review when it has finished."))
    items = project.items.in_bulk()
    if not items:
        raise Refused(_("There is nothing to review yet."))
    if waiting := sum(not item.verdict for item in items.values()):
        message = ngettext("%(count)s name has no verdict yet.", "%(count)s names have no verdict yet.", waiting)
        raise Refused(message % {"count": waiting})

    keep_scores(project)
    confirmed = [item.name for item in items.values() if item.counts_as]
    matcher = NameMatcher(confirmed)
    for batch in outcomes(project, items):
        edits = {each.row: labels for each in batch if (labels := labels_from(each, matcher)) != each.labels}
        apply_labels(project, edits, author=expert)
    replace_reviewed_names(project, confirmed)
    project.closed_at = timezone.now()
    project.save(update_fields=["closed_at"])
    request_usage(project)
    record(Action.CLOSE, by=expert, project=project)


@transaction.atomic
def reopen_review(*, expert: User, project: Project) -> None:
    """The labels that closing made stay; closing again brings them in line with the new verdicts."""
    require_role(expert, project, Role.EXPERT)
    lock(project)
    if not project.closed_at:
        raise Refused(_("This review is open."))
    project.closed_at = None
    project.save(update_fields=["closed_at"])
    forget_scores(project)
    request_suggestions([project])
    record(Action.REOPEN, by=expert, project=project)
