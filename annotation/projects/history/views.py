from annotation.accounts.endpoints import SignedIn
from annotation.projects.endpoints import project_page
from annotation.projects.history import services
from annotation.projects.models import Project
from annotation.web.pages import Context, paged


@project_page("projects/history.html")
def history(request: SignedIn, project: Project) -> Context:
    return {"page": paged(request, services.project_events(request.user, project))}
