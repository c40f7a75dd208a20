"""Brings the database up to this release."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from annotation.administration.stems import fill_in_stems
from annotation.administration.tables import APP
from extraction.messages import InputError

KEEP_COPIES = 3
UPGRADE_LOCK = 0xDE8


def upgrade() -> None:
    """Runs the migrations. Processes that start together take turns."""
    try:
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_lock(%s)", [UPGRADE_LOCK])
        call_command("migrate", verbosity=0)
    finally:
        connection.close()


def before_migrating(plan: list[Any], **signal: Any) -> None:
    """Refuses a later release's database, and copies SQLite's before it changes.

    It runs however `migrate` was started.
    """
    loader = MigrationLoader(connection)
    applied = {key for key in loader.applied_migrations if key[0] == APP}
    if applied - loader.disk_migrations.keys():
        raise InputError(
            "This database comes from a later DEX. Install that release again, or restore a backup."
        )
    if plan and applied and connection.vendor == "sqlite":
        copy_sqlite(settings.DATA / "backups")


def after_migrating(**signal: Any) -> None:
    """Fills in what migrations leave to the live rules.

    It runs at every start, so it also completes an upgrade that was cut short.
    """
    loader = MigrationLoader(connection)
    if all(leaf in loader.applied_migrations for leaf in loader.graph.leaf_nodes(APP)):
        fill_in_stems()


def copy_sqlite(folder: Path) -> None:
    """Copies the database into the folder, which keeps only the latest few copies."""
    folder.mkdir(exist_ok=True)
    draft = folder / "partial"
    try:
        with closing(sqlite3.connect(draft)) as copy:
            connection.connection.backup(copy)
        draft.replace(folder / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.sqlite3")
    except sqlite3.Error as error:
        raise InputError(
            f"The database could not be copied to {folder} ({error}), so it was not upgraded."
        ) from error
    finally:
        draft.unlink(missing_ok=True)
    for old in sorted(folder.glob("before-upgrade-*.sqlite3"))[:-KEEP_COPIES]:
        old.unlink()
