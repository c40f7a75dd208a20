from annotation.accounts.endpoints import SignedIn
from annotation.projects.access import applications_of, may_organise, require_role
from annotation.projects.applications import may_rename
from annotation.projects.deleting import KEEP_DELETED
from annotation.projects.endpoints import project_page
from annotation.projects.models import Project, Role
from annotation.projects.team import list_members
from annotation.web.pages import Context


@project_page("projects/team.html")
def team(request: SignedIn, project: Project) -> Context:
    return {
        "members": list_members(request.user, project),
        "may_organise": may_organise(request.user, project),
        "all_roles": Role.choices,
        "invitations": project.invitations.select_related("by"),
    }


@project_page("projects/settings.html")
def settings(request: SignedIn, project: Project) -> Context:
    """An administrator who is not one of its experts can only delete the project here."""
    if not request.user.is_admin:
        require_role(request.user, project, Role.EXPERT)
    return {
        "days": KEEP_DELETED.days,
        "applications": applications_of(request.user),
        "may_rename_application": may_rename(request.user, project.application),
    }
