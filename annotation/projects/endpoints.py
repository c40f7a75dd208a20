"""The bases of the routes and pages of one project."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from rest_framework.request import Request

from annotation.accounts.endpoints import Endpoint, SignedIn
from annotation.projects.access import get_project, lock, roles_of
from annotation.projects.models import Project
from annotation.projects.parts import guide_parts, project_parts
from annotation.web.pages import Context, View, page
from annotation.web.revisions import Parts


class ProjectEndpoint(Endpoint):
    """A route under `/projects/{project_id}/`. To outsiders the project does not exist."""

    project: Project

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.project = get_project(self.user, kwargs["project_id"])

    def stored_settings(self, **given: Any) -> Parts:
        lock(self.project)
        self.project.refresh_from_db()
        return {**project_parts(self.project), **guide_parts(self.project)}


def project_page(template: str) -> Callable[[Callable[..., Context]], View]:
    """Renders a page of the project that the path names. The view gets that project."""

    def decorate(view: Callable[..., Context]) -> View:
        @page(template)
        @wraps(view)
        def show(request: SignedIn, project_id: int, **path: Any) -> Context:
            project = get_project(request.user, project_id)
            around = {"project": project, "roles": roles_of(request.user, project)}
            return around | view(request, project, **path)

        return show

    return decorate
