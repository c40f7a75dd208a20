from django.urls import reverse
from django.utils.http import urlencode

from annotation.accounts.endpoints import SignedIn
from annotation.documents.filters import filters_in
from annotation.documents.queries import CONFIDENCES, STATES, find_requirements
from annotation.labelling.queries import RowList
from annotation.projects.endpoints import project_page
from annotation.projects.jobs.services import jobs_to_show
from annotation.projects.models import Project, Role
from annotation.projects.sight import sees_suggestions
from annotation.web.pages import Context, paged
from extraction.formats import WRITERS

ROWS_PER_PAGE = 20


def found_rows(request: SignedIn, project: Project) -> Context:
    filters = filters_in(request)
    rows = RowList(request.user, project, find_requirements(request.user, project, **filters))
    return {
        "page": paged(request, rows, ROWS_PER_PAGE),
        "filters": filters,
        "has_sight": sees_suggestions(request.user, project),
        "workbench": f"{reverse('project-label', args=[project.pk])}?{urlencode(filters)}",
    }


results = project_page("labelling/results.html")(found_rows)


@project_page("labelling/search.html")
def requirement_list(request: SignedIn, project: Project) -> Context:
    experts = project.memberships.filter(role=Role.EXPERT).order_by("user__username")
    return found_rows(request, project) | {
        "states": [(name, label) for name, (label, _condition) in STATES.items()],
        "confidences": [(name, label) for name, (label, _condition) in CONFIDENCES.items()],
        "experts": experts.values_list("user__username", flat=True),
        "writers": WRITERS,
        "jobs": jobs_to_show(project),
    }
