from annotation.history import services
from annotation.projects.models import Project
from annotation.web.pages import Context, SignedIn, page, paged


@page("history/history.html")
def history(request: SignedIn, project: Project) -> Context:
    return {"page": paged(request, services.history(request.user, project))}
