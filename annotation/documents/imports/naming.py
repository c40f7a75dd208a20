"""Names a project that was made by dropping a file."""

from pathlib import PurePath

from annotation.documents.models import Import
from annotation.documents.passages.store import as_passages
from annotation.jobs.running import Run
from annotation.projects.applications import has_only, own_application
from annotation.projects.jobs.batching import one_batch
from annotation.projects.models import Project
from extraction.formats.document.title import LONGEST_FRONT, subject_of

LONGEST_PROJECT_NAME = 200


def name_from_file(file_name: str) -> str:
    return PurePath(file_name).stem.strip()[:LONGEST_PROJECT_NAME] or file_name


def name_after_title(run: Run, upload: Import) -> None:
    """Names the project and its application as the stored document's cover does.

    If an expert has renamed or moved the project meanwhile, their choice stays.
    """
    front = upload.passages.select_related("requirement")[:LONGEST_FRONT]
    title = subject_of(list(as_passages(list(front))))
    first_name = name_from_file(upload.name)
    if not title or title.casefold() == first_name.casefold():
        return
    with one_batch(run):
        project = Project.objects.select_related("application").get(pk=upload.project_id)
        if project.name != first_name:
            return
        project.name = title
        first_application = project.application
        is_as_made = first_application.name.startswith(first_name)
        if is_as_made and has_only(first_application, project):
            project.application = own_application(upload.by, title)
        project.save(update_fields=["name", "application"])
        if project.application != first_application:
            first_application.delete()
