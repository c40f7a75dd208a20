"""The Review page."""

from collections.abc import Sequence

from django.shortcuts import get_list_or_404, get_object_or_404
from rest_framework import serializers

from annotation.accounts.endpoints import SignedIn
from annotation.counts.baselines.access import keeps_application
from annotation.counts.baselines.reading import KnownFunction, baseline_for
from annotation.counts.board import listing
from annotation.counts.board.contexts import MOST_ROWS, asked_lines, one_page, panel, words
from annotation.counts.board.lines import Line
from annotation.counts.board.listing import Listing
from annotation.counts.board.targets import targets_for
from annotation.counts.findings.checking import findings_of
from annotation.jobs.models import Job, JobState
from annotation.projects.access import require_member, require_reader, require_role, roles_of
from annotation.projects.endpoints import project_page
from annotation.projects.models import Project, Role
from annotation.review.functions.models import Function
from annotation.review.functions.queries import (
    last_step,
    visible_functions,
)
from annotation.review.functions.redrafting import drafting
from annotation.web.fields import Id
from annotation.web.pages import Context
from annotation.web.validation import validated
from counting.checks import Reason
from counting.functions import Kind

FILE_REASONS = (Reason.NOT_USED, Reason.ATTRIBUTE, Reason.SUBGROUP)
# In the order of their keys, from 2. The first depends on whether a file is rejected.
REASONS = (
    *(Reason.CODE_DATA, Reason.TECHNICAL, Reason.OUT_OF_SCOPE, Reason.NO_EVIDENCE),
    *(Reason.DUPLICATE, *FILE_REASONS),
)
CHOICES = {"kinds": list(Kind), "reasons": REASONS, "file_reasons": FILE_REASONS}


class TargetsQuery(serializers.Serializer):
    functions = serializers.ListField(child=Id(), min_length=1, max_length=MOST_ROWS)
    q = words()
    like = words()


@project_page("counts/board/review.html")
def review(request: SignedIn, project: Project) -> Context:
    view = review_view(request, project)
    shown = one_page(request, view["listing"], in_reading_order=view["hides_sides"])
    add_flags(project, shown["lines"])
    if not view["sizes"]["total"]:
        view["failed_import"] = failed_import(project)
    return view | shown | drafting(project) | CHOICES


@project_page("counts/board/review_rows.html")
def review_rows(request: SignedIn, project: Project) -> Context:
    view = review_view(request, project)
    lines = asked_lines(request, view["listing"])
    add_flags(project, lines)
    return view | {"lines": lines}


def review_view(request: SignedIn, project: Project) -> Context:
    """What the page and its rows share."""
    require_reader(request.user, project)
    has_list = project.handovers.exists()
    hides_sides = request.GET.get("sides") == "hidden"
    shows_sides = has_list and not hides_sides
    tabs = [listing.ALL, listing.WAITING, listing.FILES, listing.TRANSACTIONS]
    if shows_sides:
        tabs.append(listing.DIFFERING)
    rows = Listing(visible_functions(request.user, project), tuple(tabs), listing.WAITING)
    return {
        "listing": rows,
        "sizes": rows.sizes(),
        "has_list": has_list,
        "hides_sides": hides_sides,
        "shows_sides": shows_sides,
        "may_act": Role.EXPERT in roles_of(request.user, project),
    }


def add_flags(project: Project, lines: Sequence[Line]) -> None:
    flags = findings_of(project, [line.function for line in lines])
    for line in lines:
        line.flags = flags.get(line.function.pk, ())


def failed_import(project: Project) -> Job | None:
    """Whoever starts a project from a file arrives here, and must learn if that went wrong."""
    last = Job.objects.filter(project=project, kind="import").first()
    return last if last and last.state == JobState.FAILED else None


@project_page("counts/board/review_panel.html")
def review_panel(request: SignedIn, project: Project, function_id: int) -> Context:
    require_reader(request.user, project)
    functions = visible_functions(request.user, project)
    function = get_object_or_404(functions, pk=function_id)
    # Some findings are about two functions whose names are alike.
    alike = targets_for(functions, chosen=[function], like=function.name, words="", own=False)
    is_expert = Role.EXPERT in roles_of(request.user, project)
    return panel(request, project, function) | {
        "flags": findings_of(project, [function, *alike]).get(function.pk, ()),
        "known_as": known_as(request, project, function),
        "shows_sides": request.GET.get("sides") != "hidden",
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
    like = query["like"] or chosen[0].name
    own = bool(query["like"]) or len(chosen) > 1
    return {"targets": targets_for(functions, chosen=chosen, like=like, words=query["q"], own=own)}


@project_page("review/last_step.html")
def undo_line(request: SignedIn, project: Project) -> Context:
    require_member(request.user, project)
    return {"step": last_step(request.user, project)}
