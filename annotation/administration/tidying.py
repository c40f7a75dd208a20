"""Removes expired data, and runs each worker's small recurring chores."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import cache
from typing import Any

from django.apps import apps
from django.contrib.sessions.models import Session
from django.core.files.storage import default_storage
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import FileField, Model
from django.utils import timezone

from annotation.accounts.models import Invitation
from annotation.administration.query_plans import analyse_grown_tables
from annotation.counts.baselines.layers import remove_abandoned_layers
from annotation.jobs.models import Job, JobState
from annotation.jobs.running import Run
from annotation.jobs.services import enqueue, forget_old_jobs
from annotation.labelling.undoing import forget_old_steps
from annotation.projects.deleting import request_purge
from annotation.projects.models import Project
from annotation.training.encoders import follow_encoders
from annotation.training.services import withdraw_opted_out_versions
from annotation.training.storage import prune_versions, stored_model
from extraction.cache import cache_folder
from extraction.text import LANGUAGES

EVERY = timedelta(hours=6)
FOLDERS = ["models", "uploads"]
# A file is stored before its row, so a young file that no row names may be about to get one.
ORPHAN_AGE = timedelta(days=1)


def do_chores() -> None:
    """What each worker looks out for, every few seconds."""
    request_tidying()
    forget_purged_text()
    follow_encoders()
    analyse_grown_tables()


def request_tidying() -> None:
    """Asks for a tidying, if the installation has run for a while without one."""
    since = timezone.now() - EVERY
    has_run_long_enough = Job.objects.filter(created_at__lt=since).exists()
    if has_run_long_enough and not Job.objects.filter(kind="tidy", created_at__gt=since).exists():
        enqueue("tidy")


def tidy(run: Run) -> None:
    """The job that removes what has expired, and asks to purge the projects that are due."""
    now = timezone.now()
    forget_old_jobs()
    forget_old_steps()
    remove_abandoned_layers()
    Session.objects.filter(expire_date__lt=now).delete()
    Invitation.objects.filter(expires_at__lt=now).delete()
    for project in Project.with_deleted.filter(purge_at__lte=now):
        request_purge(project)
    withdraw_opted_out_versions()
    for language in LANGUAGES:
        prune_versions(language)
    delete_orphan_files()


def named_files(models: Iterable[type[Model]]) -> set[str]:
    """The names of all the stored files that rows of these models point at."""
    names: set[Any] = set()
    for model in models:
        for field in model._meta.concrete_fields:
            if isinstance(field, FileField):
                names.update(model._base_manager.values_list(field.name, flat=True))
    return names - {"", None}


def delete_orphan_files() -> None:
    """Deletes files that no row names, which a killed process can leave behind."""
    named = named_files(apps.get_models())
    # Older files may belong to a database that used this storage before, such as SQLite before a
    # trial of PostgreSQL.
    database_made_at = MigrationRecorder(connection).migration_qs.earliest("applied").applied
    for folder in FOLDERS:
        try:
            _folders, files = default_storage.listdir(folder)
        except FileNotFoundError:
            continue
        for name in {f"{folder}/{file}" for file in files} - named:
            stored_at = default_storage.get_modified_time(name)
            if database_made_at < stored_at < timezone.now() - ORPHAN_AGE:
                default_storage.delete(name)


def forget_purged_text() -> None:
    """Clears this worker's caches after a purge, whichever worker ran it and whenever."""
    purge = Job.objects.filter(kind="purge", state=JobState.DONE).order_by("finished_at").last()
    if purge and purge.finished_at:
        clear_caches_from_before(purge.finished_at)


@cache
def clear_caches_from_before(moment: datetime) -> None:
    stored_model.cache_clear()
    stamp = cache_folder() / "purged"
    if not stamp.exists() or stamp.stat().st_mtime < moment.timestamp():
        for path in cache_folder().glob("vectors.*"):
            path.unlink(missing_ok=True)
        stamp.touch()
