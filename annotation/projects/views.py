from django.db.models import F

from annotation.jobs.queries import jobs_to_show, unfinished_jobs
from annotation.projects.access import applications_of, may_organise, require_role, visible_projects
from annotation.projects.deleting import KEEP_DELETED
from annotation.projects.models import Project, Role
from annotation.projects.queries import standings
from annotation.projects.services import may_create_projects
from annotation.projects.team import list_members
from annotation.web.pages import Context, SignedIn, page, paged


@page("projects/home.html")
def home(request: SignedIn) -> Context:
    open_first = visible_projects(request.user).order_by(
        F("closed_at").desc(nulls_first=True), "-id"
    )
    projects = paged(request, open_first)
    return {
        "page": projects,
        "standings": standings(request.user, projects.rows),
        "may_create": may_create_projects(request.user),
        "applications": applications_of(request.user),
        "demo_jobs": unfinished_jobs(kind="demo"),
    }


@page("projects/overview.html")
def overview(request: SignedIn, project: Project) -> Context:
    return {
        "standing": standings(request.user, [project])[0],
        "lists": project.handovers.count(),
        "jobs": jobs_to_show(project),
    }


@page("projects/team.html")
def team(request: SignedIn, project: Project) -> Context:
    return {
        "members": list_members(request.user, project),
        "may_organise": may_organise(request.user, project),
        "all_roles": Role.choices,
        "invitations": project.invitations.select_related("by"),
    }


@page("projects/settings.html")
def settings(request: SignedIn, project: Project) -> Context:
    require_role(request.user, project, Role.EXPERT)
    return {"days": KEEP_DELETED.days, "applications": applications_of(request.user)}
