"""Signing a count."""

from dataclasses import replace
from fractions import Fraction

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from annotation.accounts.events import Action, record
from annotation.accounts.models import User
from annotation.batches import prepare_insert
from annotation.counts.access import begin_counting
from annotation.counts.baselines.delivering import lay_count, layer_of_count
from annotation.counts.baselines.layers import lock_baseline
from annotation.counts.models import LARGE_COLUMNS, Count, CountTerms, EarlyFigure
from annotation.counts.terms import terms_of, with_notes
from annotation.counts.unsigned import UnsignedCount
from annotation.documents.models import ImportState
from annotation.errors import Conflict, Refused
from annotation.projects.access import require_reader, require_role
from annotation.projects.models import Project, Role
from annotation.projects.requests import request_comparison
from annotation.review.claims import claimed_size
from counting import counts
from counting.exact import shown
from counting.prices import labelled
from counting.stored import to_json


def unsigned_count(user: User, project: Project) -> UnsignedCount:
    require_reader(user, project)
    return UnsignedCount(project)


def signed_counts(user: User, project: Project) -> QuerySet[Count]:
    require_reader(user, project)
    return project.counts.select_related("signed_by").defer(*LARGE_COLUMNS)


def sign_count(
    *, expert: User, project: Project, baseline: int, fingerprint: str, **notes: str
) -> Count:
    """`baseline` and `fingerprint` are those of the draft that the expert looked at.

    The count is worked out with no lock, and the fingerprint shows that it is the one they saw.
    `notes`, such as its purpose, are saved with the signature.
    """
    require_role(expert, project, Role.EXPERT)
    imports = imports_in(project)
    draft = UnsignedCount(project)
    require_revision(draft.revision, baseline)
    is_as_seen = draft.fingerprint == fingerprint
    notes_seen = draft.terms.notes
    draft.terms.notes = with_notes(notes_seen, notes)
    if draft.obstacle:
        raise Refused(draft.obstacle)
    changed = Conflict(_("The count has changed. Load it again and check it before you sign."))
    if not is_as_seen:
        raise changed
    count = count_from(draft, expert)
    insert_count = prepare_insert([count])
    with layer_of_count(project, draft.functions) as layer, transaction.atomic():
        begin_counting(expert, project)
        locked = lock_baseline(project.application)
        require_revision(locked.revision, baseline)
        if imports_in(project) != imports or terms_of(project).notes != notes_seen:
            raise changed
        insert_count()
        CountTerms.objects.bulk_create(
            [draft.terms], update_conflicts=True, unique_fields=["project"], update_fields=["notes"]
        )
        lay_count(locked, layer)
        request_comparison(project)
        after = [f"{shown(count.size)} FP"]
        record(Action.SIGN, by=expert, project=project, subject=f"v{count.number}", after=after)
    return project.counts.get(number=count.number)


def imports_in(project: Project) -> list[int]:
    return list(project.imports.filter(state=ImportState.DONE).values_list("pk", flat=True))


def require_revision(revision: int, seen: int) -> None:
    if revision != seen:
        raise Conflict(
            _(
                "The application's baseline has moved."
                " Load the count again and check it before you sign."
            )
        )


def count_from(draft: UnsignedCount, expert: User) -> Count:
    project = draft.project
    figures = {
        "unadjusted": draft.totals.unadjusted,
        "by_early_rules": size_by_early_rules(draft),
        "claimed": claimed_size(project, draft.rules),
        "cost": draft.totals.estimate and draft.totals.estimate.likely.cost,
        "currency": draft.count.cost and labelled(draft.count.cost).currency,
    }
    return Count(
        project=project,
        number=draft.latest.number + 1 if draft.latest else 1,
        revision=draft.revision + 1,
        signed_by=expert,
        rules=draft.rules.id,
        figures={name: str(value) for name, value in figures.items() if value is not None},
        notes=draft.terms.notes,
        content=to_json(draft.count),
        record=to_json(replace(draft.record, analyst=str(expert))),
    )


def size_by_early_rules(draft: UnsignedCount) -> Fraction | None:
    """Gives the size to compare with the early one, whose rule set the expert may have left."""
    early = EarlyFigure.objects.filter(project=draft.project).first()
    if early is None:
        return None
    return counts.total(counts.Count(early.rules, draft.count.functions)).unadjusted
