"""The job that removes a deleted project for good, with every model that learned from it."""

from django.core.files.storage import default_storage
from django.db import connection, transaction
from django.utils import timezone

from annotation.accounts.events import Action
from annotation.administration.audit import detach_events
from annotation.documents.models import StoredPassage
from annotation.jobs.running import Run
from annotation.projects.deleting import is_unused, refuse_if_protected
from annotation.projects.jobs.batching import delete_in_batches
from annotation.projects.models import Project
from annotation.training.services import retire_versions
from extraction.text import LANGUAGES


def purge(run: Run) -> None:
    """Deletes a project whose time is up, and then its files."""
    due = Project.with_deleted.filter(purge_at__lte=timezone.now())
    if project := due.filter(pk=run.job.subject).first():
        refuse_if_protected(project)
        delete_large_tables(run, project)
        for name in delete_the_rest(run, project):
            default_storage.delete(name)
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        # The write-ahead log still has the pages as they were.
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def delete_large_tables(run: Run, project: Project) -> None:
    """Deletes a batch at a time, so that others can go on saving."""
    # The newest go first, as each may name an older one.
    delete_in_batches(run, project.requirements.order_by("-pk"))
    delete_in_batches(run, StoredPassage.objects.filter(version__project=project))
    delete_in_batches(run, project.names.all())
    delete_in_batches(run, project.entries.all())
    delete_in_batches(run, project.function_steps.all())
    project.functions.exclude(target=None).update(target=None, verdict="", reason="")
    delete_in_batches(run, project.functions.all())


@transaction.atomic
def delete_the_rest(run: Run, project: Project) -> list[str]:
    """Deletes the project's row, and returns the files that no row names any more."""
    files = list(project.imports.values_list("file", flat=True))
    for language in sorted(LANGUAGES):
        files += retire_versions(project, language)
    run.confirm()
    if not project.events.filter(action=Action.PURGE).exists():
        project.events.create(action=Action.PURGE)
    detach_events(project)
    application = project.application
    project.delete()
    if is_unused(application):
        application.delete()
    return [name for name in files if name]
