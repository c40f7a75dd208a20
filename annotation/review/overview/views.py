from django.db.models import F

from annotation.accounts.endpoints import SignedIn
from annotation.documents.imports.views import UPLOAD_LIMITS
from annotation.jobs.queries import unfinished_jobs
from annotation.projects.access import applications_of, visible_projects
from annotation.projects.endpoints import project_page
from annotation.projects.jobs.services import jobs_to_show
from annotation.projects.models import Project, Role
from annotation.projects.services import may_create_projects
from annotation.review.overview.standings import standings
from annotation.web.pages import Context, page, paged


@page("review/home.html")
def home(request: SignedIn) -> Context:
    open_first = F("closed_at").desc(nulls_first=True)
    projects = paged(request, visible_projects(request.user).order_by(open_first, "-id"))
    return {
        "page": projects,
        "standings": standings(request.user, projects.rows),
        "may_create": may_create_projects(request.user),
        "applications": applications_of(request.user),
        "demo_jobs": unfinished_jobs(kind="demo"),
        **UPLOAD_LIMITS,
    }


@project_page("review/overview.html")
def project_overview(request: SignedIn, project: Project) -> Context:
    return {
        "standing": standings(request.user, [project])[0],
        "lists": project.handovers.count(),
        "has_developers": project.memberships.filter(role=Role.DEVELOPER).exists(),
        "jobs": jobs_to_show(project),
    }
