from annotation.accounts.endpoints import SignedIn
from annotation.projects.access import require_member
from annotation.projects.endpoints import project_page
from annotation.projects.models import Project
from annotation.review.functions.queries import last_step
from annotation.web.pages import Context


@project_page("review/last_step.html")
def undo_line(request: SignedIn, project: Project) -> Context:
    require_member(request.user, project)
    return {"step": last_step(request.user, project)}
