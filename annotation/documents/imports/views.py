from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from annotation.accounts.endpoints import SignedIn
from annotation.documents.imports import services
from annotation.documents.models import Import, ImportState
from annotation.jobs.models import Job, JobState
from annotation.projects.endpoints import project_page
from annotation.projects.models import Project
from annotation.web.pages import Context, paged
from extraction.formats.limits import MAX_FILE_SIZE, MEGABYTE
from extraction.formats.source import ENCODINGS

UPLOAD_LIMITS = {"max_bytes": MAX_FILE_SIZE, "max_megabytes": MAX_FILE_SIZE // MEGABYTE}


@project_page("documents/imports/imports.html")
def import_list(request: SignedIn, project: Project) -> Context:
    uploads = services.list_imports(request.user, project).exclude(state=ImportState.UNDONE)
    return {"page": paged(request, uploads.defer("preview")), **UPLOAD_LIMITS}


@project_page("documents/imports/import.html")
def one_import(request: SignedIn, project: Project, import_id: int) -> Context:
    uploads = services.list_imports(request.user, project)
    # The job comes first. If it ends between the two readings, the page still waits for it.
    job = services.latest_jobs(project.pk, subject=import_id).get(str(import_id))
    upload = get_object_or_404(uploads, pk=import_id)
    chosen = options_to_show(upload, job)
    counts = (upload.preview or {}).get("counts", {})
    is_previewed = job is not None and (job.kind == "import" or job.state == JobState.DONE)
    has_rows = counts.get("rows") or counts.get("out_of_scope")
    columns = {
        "text_column": _("Text"),
        "title_column": _("Title"),
        "id_column": _("Id"),
        "names_column": _("DF names"),
    }
    return {
        "upload": upload,
        "job": job,
        "can_start": is_previewed and has_rows and not counts.get("errors"),
        "encodings": dict.fromkeys([chosen.get("encoding"), *ENCODINGS]),
        "preview": upload.preview,
        "options": chosen,
        "columns": [(name, label, chosen.get(name)) for name, label in columns.items()],
        "documents": project.documents.filter(imports__state=ImportState.DONE).distinct(),
        "has_work": services.has_work(upload),
        "has_choices": has_choices(upload, chosen),
        "asks_about_empty_labels": asks_about_empty_labels(counts, chosen),
    }


def has_choices(upload: Import, options: dict[str, Any]) -> bool:
    """Whether there is more than one way to read the file."""
    choices = (upload.preview or {}).get("choices", {})
    offers_any = any(choices.get(name) for name in ("sheets", "columns", "labels", "sections"))
    return offers_any or bool(options.get("encoding"))


def asks_about_empty_labels(counts: dict[str, int], options: dict[str, Any]) -> bool:
    """Whether only some rows have labels, or the expert has already said what the others mean."""
    if options.get("empty_means_no_df") is not None:
        return True
    return 0 < counts.get("labelled", 0) < counts.get("rows", 0)


def options_to_show(upload: Import, job: Job | None) -> dict[str, Any]:
    """How the file was read. A choice that made it unreadable shows, so that it can be set back."""
    previewed = (upload.preview or {}).get("options", {})
    if job and job.state != JobState.DONE:
        return without_unset(previewed) | without_unset(upload.options)
    return without_unset(upload.options) | without_unset(previewed)


def without_unset(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}
