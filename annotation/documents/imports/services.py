"""What experts do with a file: upload it, adjust how it is read, import it, and undo that."""

from typing import Any

from django.core.files import File
from django.core.files.base import ContentFile
from django.db import transaction
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.accounts.events import Action, record
from annotation.accounts.models import User
from annotation.documents.imports.naming import name_from_file
from annotation.documents.imports.switching import prepare_switch_back
from annotation.documents.imports.versions import latest_version
from annotation.documents.models import Document, Import, ImportState
from annotation.errors import Conflict, Refused
from annotation.jobs.models import Job
from annotation.jobs.queries import unfinished_jobs
from annotation.jobs.services import enqueue
from annotation.projects.access import begin_work, require_role
from annotation.projects.jobs.services import why_busy
from annotation.projects.models import Project, Role
from annotation.projects.services import create_project
from extraction.formats.limits import MAX_FILE_SIZE, check_size

COLUMNS = [
    "text_column",
    "title_column",
    "id_column",
    "project_column",
    "module_columns",
    "names_column",
]
# Choosing the first makes earlier choices of the others meaningless.
RESETS = {
    "sheet": ["header_row", *COLUMNS],
    "header_row": COLUMNS,
    "delimiter": COLUMNS,
    "encoding": COLUMNS,
}


def list_imports(expert: User, project: Project) -> QuerySet[Import]:
    require_role(expert, project, Role.EXPERT)
    return project.imports.select_related("by").defer("moves")


def latest_jobs(project_id: int, **conditions: Any) -> dict[str, Job]:
    """The last job that read or stored each import, by the import's id as text."""
    jobs = Job.objects.filter(project=project_id, kind__in=["preview", "import"], **conditions)
    return {job.subject: job for job in jobs.order_by("pk")}


def job_of(upload: Import) -> Job | None:
    return latest_jobs(upload.project_id, subject=upload.pk).get(str(upload.pk))


def chosen_document(project: Project, document_id: int | None) -> Document | None:
    return get_object_or_404(project.documents, pk=document_id) if document_id else None


def upload_requirements(
    *,
    expert: User,
    project: Project,
    file: File | None = None,
    text: str = "",
    document: int | None = None,
    at_once: bool = False,
    names_project: bool = False,
) -> Import:
    """Stores the file and starts its preview, or with `at_once` its import."""
    require_role(expert, project, Role.EXPERT)
    if file:
        check_size(file.size, MAX_FILE_SIZE)
    upload = Import(project=project, by=expert, document=chosen_document(project, document))
    upload.names_project = names_project
    upload.name = str(file.name) if file else _("Pasted text")
    upload.file.save("", file or ContentFile(text.encode()), save=False)
    try:
        with transaction.atomic():
            begin_work(expert, project, Role.EXPERT)
            upload.save()
            enqueue("import" if at_once else "preview", upload.pk, project=project)
    except Exception:
        upload.file.delete(save=False)
        raise
    return upload


def start_project(*, expert: User, file: File) -> Project:
    """Makes a project of a file, and imports the file with no preview.

    The project has the file's name until the import has found the document's title.
    """
    check_size(file.size, MAX_FILE_SIZE)
    project = create_project(expert=expert, name=name_from_file(str(file.name)))
    upload_requirements(expert=expert, project=project, file=file, at_once=True, names_project=True)
    return project


def idle_draft(expert: User, project: Project, import_id: int) -> Import:
    """Locks the project, and gives the upload if it is neither imported nor being imported."""
    begin_work(expert, project, Role.EXPERT)
    upload = get_object_or_404(project.imports, pk=import_id)
    job = job_of(upload)
    is_being_imported = job and job.kind == "import" and job.is_unfinished
    if upload.state != ImportState.DRAFT or is_being_imported:
        raise Conflict(_("This file has been imported, or is being imported now."))
    return upload


@transaction.atomic
def change_reading(*, expert: User, project: Project, import_id: int, **choices: Any) -> Import:
    """Changes how a draft is read, or its `document`, and asks for a new preview."""
    upload = idle_draft(expert, project, import_id)
    if "document" in choices:
        upload.document = chosen_document(project, choices.pop("document"))
    options = dict(upload.options)
    for name in choices.keys() & RESETS.keys():
        for outdated in RESETS[name]:
            options.pop(outdated, None)
    mark_sections(options, choices.pop("include", []), into="include", out_of="exclude")
    mark_sections(options, choices.pop("exclude", []), into="exclude", out_of="include")
    upload.options = options | choices
    upload.save(update_fields=["options", "document"])
    enqueue("preview", upload.pk, project=project)
    return upload


def mark_sections(options: dict[str, Any], sections: list[str], *, into: str, out_of: str) -> None:
    """Moves sections from one of the options' two lists to the other."""
    if sections:
        options[into] = list(dict.fromkeys([*options.get(into, []), *sections]))
        options[out_of] = [title for title in options.get(out_of, []) if title not in sections]


@transaction.atomic
def start_import(*, expert: User, project: Project, import_id: int) -> Import:
    upload = idle_draft(expert, project, import_id)
    job = job_of(upload)
    if job and job.is_unfinished:
        raise Conflict(_("The file is still being read. Check its preview first."))
    enqueue("import", upload.pk, project=project)
    return upload


def withdraw_import(
    *, expert: User, project: Project, import_id: int, discard_work: bool = False
) -> None:
    """Drops a draft, or undoes an import."""
    require_role(expert, project, Role.EXPERT)
    uploads = project.imports.exclude(state=ImportState.UNDONE).defer("preview")
    upload = get_object_or_404(uploads, pk=import_id)
    switch_back = prepare_switch_back(upload) if upload.state == ImportState.DONE else None
    with transaction.atomic():
        begin_work(expert, project, Role.EXPERT)
        upload = get_object_or_404(uploads.defer("moves"), pk=import_id)
        if switch_back:
            refuse_undoing(upload, discard_work=discard_work)
            switch_back()
            upload.undone_at = timezone.now()
            record(Action.UNDO_IMPORT, by=expert, project=project, subject=upload.name)
        else:
            idle_draft(expert, project, import_id)
        upload.state = ImportState.UNDONE
        upload.save(update_fields=["state", "undone_at"])
        enqueue("discard", upload.pk, project=project)


def refuse_undoing(upload: Import, *, discard_work: bool) -> None:
    """Raises if a later version, a signature, a job or people's work keeps the import."""
    project = upload.project
    if upload.document is None:
        return  # It changed nothing.
    if latest_version(upload.document) != upload.pk:
        raise Refused(_("A newer version of this document was imported. Undo that one first."))
    if project.counts.filter(signed_at__gte=upload.finished_at or upload.created_at).exists():
        raise Refused(
            _("A signed count rests on these requirements. Import a new version instead.")
        )
    if unfinished_jobs(project=project, kind__in=["scope", "import"]).exists():
        raise Conflict(why_busy(project))
    if has_work(upload) and not discard_work:
        raise Conflict(
            _("People have worked on these requirements since. Undoing would discard their work.")
        )


def has_work(upload: Import) -> bool:
    """Whether people have done anything with the import's requirements that undoing would lose."""
    since = upload.finished_at
    if since is None:
        return False
    if upload.scoped_at:
        return True
    judged = upload.project.functions.filter(Q(judged_at__gt=since) | Q(decided_at__gt=since))
    work = (
        judged.filter(evidence__passage__requirement__added_by=upload),
        judged.filter(names__mentions__requirement__added_by=upload),
        upload.added.filter(previous=None, entries__isnull=False),
        upload.added.filter(annotations__saved_at__gt=since),
        upload.added.filter(comments__at__gt=since),
    )
    return any(rows.exists() for rows in work)
