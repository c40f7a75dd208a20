"""The developers' suggestions."""

from django.db.models import Q
from django.shortcuts import get_object_or_404

from annotation.accounts.endpoints import SignedIn
from annotation.counts.board import listing
from annotation.counts.board.contexts import asked_lines, one_page, panel
from annotation.counts.board.listing import Listing
from annotation.projects.access import roles_of
from annotation.projects.endpoints import project_page
from annotation.projects.models import Project, Role
from annotation.review.functions.models import SET_ASIDE, FunctionQuerySet
from annotation.review.functions.queries import (
    visible_functions,
)
from annotation.review.functions.redrafting import drafting
from annotation.web.pages import Context
from counting.functions import Kind


@project_page("counts/board/suggestions.html")
def suggestions(request: SignedIn, project: Project) -> Context:
    view = suggestions_view(request, project)
    return view | one_page(request, view["listing"]) | drafting(project) | {"kinds": list(Kind)}


@project_page("counts/board/suggestion_rows.html")
def suggestion_rows(request: SignedIn, project: Project) -> Context:
    view = suggestions_view(request, project)
    return view | {"lines": asked_lines(request, view["listing"])}


@project_page("counts/board/panel.html")
def suggestion_panel(request: SignedIn, project: Project, function_id: int) -> Context:
    function = get_object_or_404(suggested_functions(request, project), pk=function_id)
    return panel(request, project, function)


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
