"""What people edit in a project, its team and its application."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from annotation.projects.models import Application, Project, Role
from annotation.web.revisions import Part, Parts


def project_parts(project: Project) -> Parts:
    application = project.application
    return {
        "name": Part(_("Name"), project.name),
        "trains": Part(_("Models may learn from this project"), project.trains),
        "double_share": Part(_("Share to label twice, per cent"), project.double_share),
        "application": Part(_("Application"), application.pk, application.name),
    }


def guide_parts(project: Project) -> Parts:
    return {"guide": Part(_("Labelling guide"), project.guide)}


def application_parts(application: Application) -> Parts:
    return {"name": Part(_("Application"), application.name)}


def role_parts(roles: Collection[str]) -> Parts:
    return {role.value: Part(role.label, role in roles) for role in Role}
