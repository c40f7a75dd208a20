"""What people edit in a project, its team and its application."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from annotation.projects.models import Application, Project, Role
from annotation.web.revisions import EditablePart, Parts


def project_parts(project: Project) -> Parts:
    application = project.application
    return {
        "name": EditablePart(_("Name"), project.name),
        "trains": EditablePart(_("Models may learn from this project"), project.trains),
        "double_share": EditablePart(_("Share to label twice, per cent"), project.double_share),
        "application": EditablePart(_("Application"), application.pk, application.name),
    }


def guide_parts(project: Project) -> Parts:
    return {"guide": EditablePart(_("Labelling guide"), project.guide)}


def application_parts(application: Application) -> Parts:
    return {"name": EditablePart(_("Application"), application.name)}


def role_parts(roles: Collection[str]) -> Parts:
    return {role.value: EditablePart(role.label, role in roles) for role in Role}
