from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from annotation.accounts.endpoints import SignedIn
from annotation.documents.models import StoredPassage
from annotation.documents.passages import display
from annotation.documents.passages.queries import get_version, list_documents, passages_in
from annotation.projects.access import get_project, roles_of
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


@require_safe
def passage(request: SignedIn, project_id: int, passage_id: int) -> HttpResponse:
    """Opens the document at a passage. One of an earlier version is found by its requirement."""
    project = get_project(request.user, project_id)
    passages = StoredPassage.objects.filter(version__project=project).select_related("version")
    cited = get_object_or_404(passages, pk=passage_id)
    version = get_version(request.user, project, cited.version.document_id or 0)
    url = reverse("project-document", args=[project.pk, version.document_id])
    found: StoredPassage | None = cited
    if cited.version_id != version.pk:
        same = version.passages.exclude(requirement=None).filter(requirement=cited.requirement_id)
        found = same.first()
    if found is None:
        return redirect(url)
    offset = found.index - found.index % display.PASSAGES_PER_PAGE
    return redirect(f"{url}?offset={offset}#passage-{found.index}")
