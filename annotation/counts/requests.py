"""Kept apart from the job itself, so that any capability can ask for it."""

from annotation.jobs.models import Job
from annotation.jobs.services import enqueue
from annotation.projects.models import Application, Project


def request_usage(project: Project) -> Job:
    """Brings the project's proposed transactions and its early size up to date."""
    return enqueue("usage", project.pk, project=project)


def request_early_sizes(application: Application) -> None:
    projects = Project.objects.filter(application=application, closed_at=None)
    for project in projects.filter(early_figure__isnull=False, counts=None):
        request_usage(project)
