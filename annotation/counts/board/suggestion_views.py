"""The developers' suggestions."""

from django.db.models import Q
from django.shortcuts import get_object_or_404

from annotation.accounts.endpoints import SignedIn
from annotation.counts.board.contexts import list_page, panel_context, requested_rows
from annotation.counts.board.listing import ALL, CLAIMED, DECLINED, IS_DRAFTED, UNDECIDED, Listing
from annotation.projects.access import roles_of
from annotation.projects.endpoints import project_page
from annotation.projects.models import Project, Role
from annotation.review.functions.models import SET_ASIDE, FunctionQuerySet
from annotation.review.functions.queries import visible_functions
from annotation.review.functions.redrafting import drafting
from annotation.web.pages import Context
from counting.functions import Kind


@project_page("counts/board/suggestions.html")
def suggestions(request: SignedIn, project: Project) -> Context:
    context = suggestions_context(request, project)
    context |= list_page(request, context["listing"])
    return context | drafting(project) | {"kinds": list(Kind)}


@project_page("counts/board/suggestion_rows.html")
def suggestion_rows(request: SignedIn, project: Project) -> Context:
    context = suggestions_context(request, project)
    return context | {"rows": requested_rows(request, context["listing"])}


@project_page("counts/board/panel.html")
def suggestion_panel(request: SignedIn, project: Project, function_id: int) -> Context:
    function = get_object_or_404(suggested_functions(request, project), pk=function_id)
    return panel_context(request, project, function)


def suggestions_context(request: SignedIn, project: Project) -> Context:
    """What the page and its rows share."""
    tabs = (ALL, UNDECIDED, CLAIMED, DECLINED)
    listing = Listing(suggested_functions(request, project), tabs, waiting=UNDECIDED)
    is_developer = Role.DEVELOPER in roles_of(request.user, project)
    return {
        "listing": listing,
        "sizes": listing.sizes(),
        "may_act": is_developer and not project.closed_at,
    }


def suggested_functions(request: SignedIn, project: Project) -> FunctionQuerySet:
    """The model's and the developers' own. An expert's additions are no suggestions."""
    is_suggested = IS_DRAFTED & ~Q(support__in=SET_ASIDE)
    is_the_developers = Q(is_listed=True) | ~Q(decision="")
    return visible_functions(request.user, project).filter(is_suggested | is_the_developers)
