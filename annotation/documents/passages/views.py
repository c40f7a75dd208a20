from annotation.accounts.endpoints import SignedIn
from annotation.documents.passages.queries import list_documents
from annotation.projects.endpoints import project_page
from annotation.projects.models import Project
from annotation.web.pages import Context, paged


@project_page("documents/documents.html")
def documents(request: SignedIn, project: Project) -> Context:
    return {"page": paged(request, list_documents(request.user, project))}
