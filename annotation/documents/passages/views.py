from annotation.accounts.endpoints import SignedIn
from annotation.documents.passages import display
from annotation.documents.passages.queries import get_version, list_documents, passages_in
from annotation.projects.access import roles_of
from annotation.projects.endpoints import project_page
from annotation.projects.models import Project, Role
from annotation.web.pages import Context, paged


@project_page("documents/documents.html")
def documents(request: SignedIn, project: Project) -> Context:
    return {"page": paged(request, list_documents(request.user, project))}


@project_page("documents/document.html")
def document(request: SignedIn, project: Project, document_id: int) -> Context:
    version = get_version(request.user, project, document_id)
    shown = paged(request, passages_in(version), display.PASSAGES_PER_PAGE)
    offset = shown.rows[0].index if shown.rows else 0
    return {
        "version": version,
        "page": shown,
        "outline": display.outline_of(version, display.main_sections(version, offset)),
        "continued": version.sections.filter(first__lt=offset, last__gte=offset),
        "blocks": display.as_blocks(version, shown.rows),
        "may_mark": Role.EXPERT in roles_of(request.user, project) and not project.closed_at,
    }
