from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from annotation.jobs.models import JobState
from annotation.jobs.queries import unfinished_jobs
from annotation.labelling.queries import RowList
from annotation.projects.models import Project, Role
from annotation.requirements import imports
from annotation.requirements.filters import filters_in
from annotation.requirements.models import ImportState
from annotation.requirements.queries import CONFIDENCES, STATES, find_requirements
from annotation.review.access import sees_suggestions
from annotation.web.pages import Context, SignedIn, page, paged
from extraction.formats import WRITERS
from extraction.formats.limits import MAX_FILE_SIZE, MEGABYTE
from extraction.formats.source import ENCODINGS

ROWS_PER_PAGE = 20


def found_rows(request: SignedIn, project: Project) -> Context:
    filters = filters_in(request)
    rows = RowList(request.user, project, find_requirements(request.user, project, **filters))
    return {
        "page": paged(request, rows, ROWS_PER_PAGE),
        "filters": filters,
        "has_sight": sees_suggestions(request.user, project),
        "workbench": f"{reverse('project-label', args=[project.pk])}?{urlencode(filters)}",
    }


results = page("requirements/results.html")(found_rows)


@page("requirements/list.html")
def requirement_list(request: SignedIn, project: Project) -> Context:
    experts = project.memberships.filter(role=Role.EXPERT).order_by("user__username")
    return found_rows(request, project) | {
        "states": [(name, label) for name, (label, _condition) in STATES.items()],
        "confidences": [(name, label) for name, (label, _condition) in CONFIDENCES.items()],
        "experts": experts.values_list("user__username", flat=True),
        "writers": WRITERS,
        "jobs": unfinished_jobs(project=project),
    }


@page("requirements/imports.html")
def import_list(request: SignedIn, project: Project) -> Context:
    uploads = imports.list_imports(request.user, project).exclude(state=ImportState.UNDONE).defer("preview")
    return {"page": paged(request, uploads), "max_bytes": MAX_FILE_SIZE, "max_megabytes": MAX_FILE_SIZE // MEGABYTE}


@page("requirements/import.html")
def one_import(request: SignedIn, project: Project, import_id: int) -> Context:
    upload = get_object_or_404(imports.list_imports(request.user, project), pk=import_id)
    chosen = (upload.preview or {}).get("options", {})
    counts, job = (upload.preview or {}).get("counts", {}), imports.job_of(upload)
    is_previewed = job is not None and (job.kind == "import" or job.state == JobState.DONE)
    columns = {
        "text_column": _("Text"),
        "title_column": _("Title"),
        "id_column": _("Id"),
        "names_column": _("DF names"),
    }
    return {
        "upload": upload,
        "job": job,
        "can_start": is_previewed and counts.get("rows") and not counts.get("errors"),
        "encodings": dict.fromkeys([chosen.get("encoding"), *ENCODINGS]),
        "preview": upload.preview,
        "columns": [(name, label, chosen.get(name)) for name, label in columns.items()],
        "documents": project.documents.filter(imports__state=ImportState.DONE).distinct(),
        "has_work": imports.has_work(upload),
    }
