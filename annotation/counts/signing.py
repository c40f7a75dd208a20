"""Signing a count, and taking it away as a workbook."""

from fractions import Fraction

from django.db import transaction
from django.db.models import QuerySet
from django.http import FileResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from annotation.accounts.events import Action, record
from annotation.accounts.models import User
from annotation.batches import prepare_insert
from annotation.counts.access import begin_counting
from annotation.counts.baselines.services import lock_baseline, move_baseline, prepare_functions
from annotation.counts.draft import NOTES, Draft
from annotation.counts.models import Count, CountTerms, EarlyFigure
from annotation.documents.models import ImportState
from annotation.errors import Conflict, Refused
from annotation.projects.access import require_reader, require_role
from annotation.projects.downloads import download
from annotation.projects.models import Project, Role
from annotation.review.claims import claimed_size
from counting import counts
from counting.exact import shown
from counting.sheets import write_workbook
from counting.stored import to_json


def draft_of(user: User, project: Project) -> Draft:
    require_reader(user, project)
    return Draft(project)


def signed_counts(user: User, project: Project) -> QuerySet[Count]:
    require_reader(user, project)
    return project.counts.select_related("signed_by").defer("content", "sources")


def sign_count(*, expert: User, project: Project, baseline: int, fingerprint: str) -> Count:
    """`baseline` and `fingerprint` are those of the draft that the expert looked at.

    The count is worked out with no lock, and the fingerprint shows that it is the one they saw.
    """
    require_role(expert, project, Role.EXPERT)
    imports = imports_in(project)
    draft = Draft(project)
    require_revision(draft.revision, baseline)
    if draft.obstacle:
        raise Refused(draft.obstacle)
    changed = Conflict(_("The count has changed. Load it again and check it before you sign."))
    if draft.fingerprint != fingerprint:
        raise changed
    count = count_from(draft, expert)
    insert_count = prepare_insert([count])
    store_functions = prepare_functions(project.application, before=baseline + 2, signing=count)
    with transaction.atomic():
        begin_counting(expert, project)
        locked = lock_baseline(project.application)
        require_revision(locked.revision, baseline)
        if imports_in(project) != imports:
            raise changed
        insert_count()
        if draft.terms._state.adding:
            CountTerms.objects.bulk_create([draft.terms], ignore_conflicts=True)
        move_baseline(locked, store_functions)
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


def count_from(draft: Draft, expert: User) -> Count:
    project = draft.project
    figures = {
        "unadjusted": draft.totals.unadjusted,
        "by_early_rules": size_by_early_rules(draft),
        "claimed": claimed_size(project, draft.rules),
        "cost": draft.totals.estimate and draft.totals.estimate.likely.cost,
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
        sources=[ids for _function, ids in draft.sourced],
    )


def size_by_early_rules(draft: Draft) -> Fraction | None:
    """Gives the size to compare with the early one, whose rule set the expert may have left."""
    early = EarlyFigure.objects.filter(project=draft.project).first()
    if early is None:
        return None
    return counts.total(counts.Count(early.rules, draft.count.functions)).unadjusted


def export_count(user: User, project: Project, number: int | None = None) -> FileResponse:
    """A signed version, or with no `number` the draft."""
    about = {_("Application"): project.application.name, _("Project"): project.name}
    if number is None:
        draft = draft_of(user, project)
        count, notes, version = draft.count, draft.terms.notes, _("draft")
        about[_("Version")] = _("A draft, not signed")
    else:
        signed = get_object_or_404(signed_counts(user, project), number=number)
        count, notes, version = signed.signed, signed.notes, f"v{number}"
        about |= {_("Version"): str(number), _("Signed by"): str(signed.signed_by)}
        about[_("Date")] = f"{timezone.localtime(signed.signed_at):%Y-%m-%d}"
    about |= {str(label): notes[key] for key, label in NOTES.items() if notes.get(key)}
    name = "-".join([project.name, _("count"), version]) + ".xlsx"
    language = get_language() or "en"
    return download(
        user,
        project,
        name,
        lambda stream: write_workbook(count, stream, language=language, notes=about),
    )
