"""Signing a count."""

from dataclasses import replace
from fractions import Fraction

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.accounts.events import Action, record
from annotation.accounts.models import User
from annotation.accounts.services import set_full_name
from annotation.batches import prepare_insert
from annotation.counts.access import begin_counting
from annotation.counts.baselines.delivering import lay_count, layer_of_count
from annotation.counts.baselines.layers import lock_baseline
from annotation.counts.models import CountTerms, EarlyFigure, SignedCount
from annotation.counts.terms import terms_of, with_notes
from annotation.counts.unsigned import UnsignedCount
from annotation.documents.models import ImportState
from annotation.errors import Conflict, Refused
from annotation.projects.access import require_role
from annotation.projects.applications import require_say_over_name, store_application_name
from annotation.projects.models import Project, Role
from annotation.projects.requests import request_comparison
from annotation.projects.services import change_project
from annotation.review.claims import claimed_size
from counting import counts
from counting.exact import shown
from counting.prices import with_preset_name
from counting.report.record import CountRecord
from counting.stored import to_json


def sign_count(
    *,
    expert: User,
    project: Project,
    baseline: int,
    fingerprint: str,
    analyst: str = "",
    project_name: str = "",
    application_name: str = "",
    **notes: str,
) -> SignedCount:
    """Stores the count as its next version, and lays its functions on the baseline.

    `baseline` and `fingerprint` are those of the draft that the expert looked at. The count is
    worked out with no lock, and the fingerprint shows that it is the one they saw.
    `notes`, such as its purpose, are saved with the signature, and so are the names for the cover.
    """
    require_role(expert, project, Role.EXPERT)
    imports = imports_in(project)
    draft = UnsignedCount(project)
    require_revision(draft.revision, baseline)
    is_as_seen = draft.fingerprint == fingerprint

    # What is given with the signature is a part of the count, and may be all that is new in it.
    notes_seen = draft.terms.notes
    draft.terms.notes = with_notes(notes_seen, notes)
    record_seen = draft.record
    draft.record = replace(
        record_seen,
        analyst=analyst or expert.report_name,
        project=project_name or record_seen.project,
        application=application_name or record_seen.application,
    )
    if draft.obstacle:
        raise Refused(draft.obstacle)
    if not is_as_seen:
        raise count_has_changed()
    if draft.record.application != record_seen.application:
        # This comes first, since the signature gives the application a baseline.
        require_say_over_name(expert, project.application)

    count = next_version(draft, expert)
    insert_count = prepare_insert([count])
    with layer_of_count(project, draft.functions) as layer, transaction.atomic():
        begin_counting(expert, project)
        locked = lock_baseline(project.application)
        require_revision(locked.revision, baseline)
        if imports_in(project) != imports or terms_of(project).notes != notes_seen:
            raise count_has_changed()
        if analyst and not expert.full_name:
            set_full_name(user=expert, full_name=analyst)
        save_corrected_names(expert, project, seen=record_seen, signed=draft.record)
        insert_count()
        save_notes(draft.terms)
        lay_count(locked, layer)
        request_comparison(project)
        after = [f"{shown(count.size)} FP"]
        record(Action.SIGN, by=expert, project=project, subject=f"v{count.number}", after=after)
    return project.counts.get(number=count.number)


def count_has_changed() -> Conflict:
    return Conflict(_("The count has changed. Load it again and check it before you sign."))


def save_notes(terms: CountTerms) -> None:
    """Saves the notes alone, or all the terms if the project has only inherited them so far."""
    CountTerms.objects.bulk_create(
        [terms], update_conflicts=True, unique_fields=["project"], update_fields=["notes"]
    )


def save_corrected_names(
    expert: User, project: Project, *, seen: CountRecord, signed: CountRecord
) -> None:
    """Renames the project and the application, if the expert corrected their names to sign."""
    if signed.project != seen.project:
        change_project(expert=expert, project=project, name=signed.project)
    if signed.application != seen.application:
        store_application_name(expert, project.application, signed.application)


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


def next_version(draft: UnsignedCount, expert: User) -> SignedCount:
    return SignedCount(
        project=draft.project,
        number=draft.latest.number + 1 if draft.latest else 1,
        revision=draft.revision + 1,
        signed_by=expert,
        rules=draft.rules.id,
        figures=main_figures(draft),
        notes=draft.terms.notes,
        content=to_json(draft.count),
        record=to_json(draft.record),
    )


def main_figures(draft: UnsignedCount) -> dict[str, str]:
    """Gives the figures that a list of counts shows, without those that do not apply."""
    figures: dict[str, object] = {
        "unadjusted": draft.totals.unadjusted,
        "by_early_rules": size_by_early_rules(draft),
        "claimed": claimed_size(draft.project, draft.rules),
    }
    if draft.totals.estimate:
        figures["cost"] = draft.totals.estimate.likely.cost
    if draft.count.cost:
        figures["currency"] = with_preset_name(draft.count.cost).currency
    return {name: str(value) for name, value in figures.items() if value is not None}


def size_by_early_rules(draft: UnsignedCount) -> Fraction | None:
    """Gives the size to compare with the early one, whose rule set the expert may have left."""
    early = EarlyFigure.objects.filter(project=draft.project).first()
    if early is None:
        return None
    return counts.total(counts.Count(early.rules, draft.count.functions)).unadjusted
