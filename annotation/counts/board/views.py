"""Each list is a page, a fragment with the rows that a step wrote, and a panel for one row."""

from collections.abc import Sequence

from django.db.models import Q
from django.shortcuts import get_object_or_404
from rest_framework import serializers

from annotation.accounts.endpoints import SignedIn
from annotation.counts.baselines.access import keeps_application
from annotation.counts.baselines.reading import Known, baseline_for
from annotation.counts.board import listing
from annotation.counts.board.lines import Line, lines_of
from annotation.counts.board.listing import Listing
from annotation.counts.board.quotations import quotations_of
from annotation.counts.board.targets import targets_for
from annotation.counts.findings.checking import findings_of
from annotation.jobs.models import Job, JobState
from annotation.projects.access import require_member, require_reader, require_role, roles_of
from annotation.projects.comments.services import list_comments
from annotation.projects.endpoints import project_page
from annotation.projects.models import Project, Role
from annotation.review.functions.models import SET_ASIDE, Function, FunctionQuerySet
from annotation.review.functions.queries import (
    details_of,
    last_step,
    sees_blind_rows,
    visible_functions,
)
from annotation.review.functions.redrafting import drafting
from annotation.review.models import NameRole
from annotation.web.fields import Id
from annotation.web.pages import Context, paged
from annotation.web.paging import page_of
from annotation.web.validation import validated
from counting.checks import Reason
from counting.functions import Kind
from extraction.records import MAX_NAME_LENGTH

MOST_ROWS = 200
MOST_USERS_SHOWN = 12
FILE_REASONS = (Reason.NOT_USED, Reason.ATTRIBUTE, Reason.SUBGROUP)
# In the order of their keys, from 2. The first depends on whether a file is rejected.
REASONS = (
    *(Reason.CODE_DATA, Reason.TECHNICAL, Reason.OUT_OF_SCOPE, Reason.NO_EVIDENCE),
    *(Reason.DUPLICATE, *FILE_REASONS),
)
CHOICES = {"kinds": list(Kind), "reasons": REASONS, "file_reasons": FILE_REASONS}


def words() -> serializers.CharField:
    return serializers.CharField(max_length=2 * MAX_NAME_LENGTH, allow_blank=True, default="")


class ListQuery(serializers.Serializer):
    show = words()
    q = words()
    order = words()
    function = Id(default=0)


class RowsQuery(serializers.Serializer):
    functions = serializers.ListField(child=Id(), max_length=MOST_ROWS, default=list)


class TargetsQuery(RowsQuery):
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


def failed_import(project: Project) -> Job | None:
    """Whoever starts a project from a file arrives here, and must learn if that went wrong."""
    last = Job.objects.filter(project=project, kind="import").first()
    return last if last and last.state == JobState.FAILED else None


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


@project_page("counts/board/suggestions.html")
def suggestions(request: SignedIn, project: Project) -> Context:
    view = suggestions_view(request, project)
    return view | one_page(request, view["listing"]) | drafting(project) | CHOICES


@project_page("counts/board/suggestion_rows.html")
def suggestion_rows(request: SignedIn, project: Project) -> Context:
    view = suggestions_view(request, project)
    return view | {"lines": asked_lines(request, view["listing"])}


def suggestions_view(request: SignedIn, project: Project) -> Context:
    tabs = (listing.ALL, listing.UNDECIDED, listing.CLAIMED, listing.DECLINED)
    rows = Listing(suggested_functions(request, project), tabs, listing.UNDECIDED)
    is_developer = Role.DEVELOPER in roles_of(request.user, project)
    return {
        "listing": rows,
        "sizes": rows.sizes(),
        "may_act": is_developer and not project.closed_at,
    }


def suggested_functions(request: SignedIn, project: Project) -> FunctionQuerySet:
    """The model's and the developers' own. An expert's additions are no suggestions."""
    is_suggested = ~Q(drafted_name="") & ~Q(support__in=SET_ASIDE)
    is_theirs = Q(is_listed=True) | ~Q(decision="")
    return visible_functions(request.user, project).filter(is_suggested | is_theirs)


def one_page(request: SignedIn, rows: Listing, *, in_reading_order: bool = False) -> Context:
    """The page that the address asks for, by its offset or by a function on it."""
    query = validated(ListQuery, request.GET)
    in_reading_order = in_reading_order or query["order"] == "reading"
    ordered = rows.rows(show=query["show"], q=query["q"], in_reading_order=in_reading_order)
    ids = ordered.values_list("pk", flat=True)
    if query["function"] and "offset" not in request.GET:
        page = page_of(ids, offset=listing.offset_of(ordered, query["function"]))
    else:
        page = paged(request, ids)
    return {"query": query, "page": page, "lines": lines_of(rows.read(page.rows))}


def asked_lines(request: SignedIn, rows: Listing) -> list[Line]:
    return lines_of(rows.read(validated(RowsQuery, request.GET)["functions"]))


@project_page("counts/board/review_panel.html")
def review_panel(request: SignedIn, project: Project, function_id: int) -> Context:
    require_reader(request.user, project)
    function = get_object_or_404(visible_functions(request.user, project), pk=function_id)
    is_expert = Role.EXPERT in roles_of(request.user, project)
    return panel(request, project, function) | {
        "flags": findings_of(project, [function]).get(function.pk, ()),
        "known_as": known_as(request, project, function),
        "shows_sides": request.GET.get("sides") != "hidden",
        "may_move": is_expert and not project.closed_at,
    }


def known_as(request: SignedIn, project: Project, function: Function) -> Known | None:
    """The function as the baseline has it, for those who may read the baseline's names."""
    if function.baseline_id and keeps_application(request.user, project.application):
        return baseline_for(project).with_ids([function.baseline_id]).get(function.baseline_id)
    return None


@project_page("counts/board/panel.html")
def suggestion_panel(request: SignedIn, project: Project, function_id: int) -> Context:
    function = get_object_or_404(suggested_functions(request, project), pk=function_id)
    return panel(request, project, function)


def panel(request: SignedIn, project: Project, function: Function) -> Context:
    (details,) = details_of([function], with_blind=sees_blind_rows(request.user, project))
    users = visible_functions(request.user, project).counted().filter(uses__file=function)
    placed = {name.text for name in details.names}
    return {
        "function": function,
        "line": lines_of([function])[0],
        "names": [name for name in details.names if name.role != NameRole.NAME],
        "fields": [text for text in function.fields if text not in placed],
        "uses": details.uses,
        "users": page_of(users, limit=MOST_USERS_SHOWN) if function.is_file else None,
        "quotations": quotations_of(details),
        "comments": list_comments(request.user, project, function=function.pk),
        "topic": {"function": function.pk},
    }


@project_page("counts/board/targets.html")
def targets(request: SignedIn, project: Project) -> Context:
    """Where the functions could be merged, or where a name of theirs that is `like` could go."""
    require_role(request.user, project, Role.EXPERT)
    query = validated(TargetsQuery, request.GET)
    functions = visible_functions(request.user, project)
    chosen = list(functions.filter(pk__in=query["functions"]))
    if not chosen:
        return {}
    like = query["like"] or chosen[0].name
    own = bool(query["like"]) or len(chosen) > 1
    return {"targets": targets_for(functions, chosen=chosen, like=like, words=query["q"], own=own)}


@project_page("review/last_step.html")
def undo_line(request: SignedIn, project: Project) -> Context:
    require_member(request.user, project)
    return {"step": last_step(request.user, project)}
