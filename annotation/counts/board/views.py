"""The Review page."""

from collections.abc import Sequence

from django.shortcuts import get_list_or_404, get_object_or_404
from rest_framework import serializers

from annotation.accounts.endpoints import SignedIn
from annotation.counts.baselines.access import keeps_application
from annotation.counts.baselines.reading import KnownFunction, baseline_for
from annotation.counts.board.contexts import (
    MOST_ROWS_ASKED_FOR,
    list_page,
    optional_words,
    panel_context,
    requested_rows,
)
from annotation.counts.board.listing import ALL, DIFFERING, FILES, TRANSACTIONS, WAITING, Listing
from annotation.counts.board.rows import BoardRow
from annotation.counts.board.targets import targets_for
from annotation.counts.findings.checking import findings_of
from annotation.jobs.models import Job, JobState
from annotation.projects.access import require_member, require_reader, require_role, roles_of
from annotation.projects.endpoints import project_page
from annotation.projects.models import Project, Role
from annotation.review.functions.models import Function
from annotation.review.functions.queries import last_step, visible_functions
from annotation.review.functions.redrafting import drafting
from annotation.web.fields import Id
from annotation.web.pages import Context
from annotation.web.validation import validated
from counting.checks import Reason
from counting.functions import Kind

FILE_REASONS = (Reason.NOT_USED, Reason.ATTRIBUTE, Reason.SUBGROUP)
# The keys 2 to 9 reject for these. Key 1 is "not data" or "not a process", as suits the row.
REASONS = (
    Reason.CODE_DATA,
    Reason.TECHNICAL,
    Reason.OUT_OF_SCOPE,
    Reason.NO_EVIDENCE,
    Reason.DUPLICATE,
    *FILE_REASONS,
)
DIALOG_CHOICES = {"kinds": list(Kind), "reasons": REASONS, "file_reasons": FILE_REASONS}


class TargetsQuery(serializers.Serializer):
    functions = serializers.ListField(child=Id(), min_length=1, max_length=MOST_ROWS_ASKED_FOR)
    q = optional_words()
    like = optional_words()


@project_page("counts/board/review.html")
def review(request: SignedIn, project: Project) -> Context:
    context = review_context(request, project)
    # The order of likelihood would give the model's side away.
    context |= list_page(request, context["listing"], in_reading_order=context["hides_sides"])
    add_flags(project, context["rows"])
    if not context["sizes"]["total"]:
        context["failed_import"] = failed_import(project)
    return context | drafting(project) | DIALOG_CHOICES


@project_page("counts/board/review_rows.html")
def review_rows(request: SignedIn, project: Project) -> Context:
    context = review_context(request, project)
    rows = requested_rows(request, context["listing"])
    add_flags(project, rows)
    return context | {"rows": rows}


def review_context(request: SignedIn, project: Project) -> Context:
    """What the page and its rows share."""
    require_reader(request.user, project)
    has_list = project.handovers.exists()
    shows_sides = has_list and not hides_sides(request)
    tabs = [ALL, WAITING, FILES, TRANSACTIONS]
    if shows_sides:
        tabs.append(DIFFERING)
    listing = Listing(visible_functions(request.user, project), tuple(tabs), waiting=WAITING)
    return {
        "listing": listing,
        "sizes": listing.sizes(),
        "has_list": has_list,
        "hides_sides": hides_sides(request),
        "shows_sides": shows_sides,
        "may_act": Role.EXPERT in roles_of(request.user, project),
    }


def hides_sides(request: SignedIn) -> bool:
    """Whether the expert has chosen not to see which side put a function forward."""
    return request.GET.get("sides") == "hidden"


def add_flags(project: Project, rows: Sequence[BoardRow]) -> None:
    flags = findings_of(project, [row.function for row in rows])
    for row in rows:
        row.flags = flags.get(row.function.pk, ())


def failed_import(project: Project) -> Job | None:
    """The last import, if it failed. Whoever starts a project from a file arrives on this page."""
    last = Job.objects.filter(project=project, kind="import").first()
    return last if last and last.state == JobState.FAILED else None


@project_page("counts/board/review_panel.html")
def review_panel(request: SignedIn, project: Project, function_id: int) -> Context:
    require_reader(request.user, project)
    functions = visible_functions(request.user, project)
    function = get_object_or_404(functions, pk=function_id)
    # Some findings are about two functions whose names are alike.
    alike = targets_for(functions, chosen=[function], like=function.name)
    is_expert = Role.EXPERT in roles_of(request.user, project)
    return panel_context(request, project, function) | {
        "flags": findings_of(project, [function, *alike]).get(function.pk, ()),
        "known_as": known_as(request, project, function),
        "shows_sides": not hides_sides(request),
        "may_move": is_expert and not project.closed_at,
    }


def known_as(request: SignedIn, project: Project, function: Function) -> KnownFunction | None:
    """The function as the baseline has it, for those who may read the baseline's names."""
    if function.baseline_id and keeps_application(request.user, project.application):
        return baseline_for(project).with_ids([function.baseline_id]).get(function.baseline_id)
    return None


@project_page("counts/board/targets.html")
def targets(request: SignedIn, project: Project) -> Context:
    """Where the functions could be merged, or where a name of theirs that is `like` could go."""
    require_role(request.user, project, Role.EXPERT)
    query = validated(TargetsQuery, request.GET)
    functions = visible_functions(request.user, project)
    chosen = get_list_or_404(functions, pk__in=query["functions"])
    is_moving_a_name = bool(query["like"])
    found = targets_for(
        functions,
        chosen=chosen,
        like=query["like"] or chosen[0].name,
        words=query["q"],
        # A name may stay with its file in another role. Several rows may merge into one of them.
        offers_chosen=is_moving_a_name or len(chosen) > 1,
    )
    return {"targets": found}


@project_page("review/last_step.html")
def undo_line(request: SignedIn, project: Project) -> Context:
    """The line that offers to undo the reader's last step."""
    require_member(request.user, project)
    return {"step": last_step(request.user, project)}
