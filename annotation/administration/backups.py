"""A whole installation in one zip file: manifest.json, tables/NAME.jsonl and files/NAME."""

import json
import shutil
import zlib
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.db import DataError, connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.utils import timezone

from annotation.administration import tables
from annotation.administration.release import dex_version
from annotation.administration.tidying import named_files
from annotation.administration.upgrading import upgrade
from annotation.administration.whole_files import whole_file
from extraction.messages import InputError

FORMAT = 1
MANIFEST = "manifest.json"
TRIES = 5


def back_up(target: Path) -> set[str]:
    """Writes the backup, whole or not at all. Returns the files that the storage has lost."""
    migration = tables.latest_applied(MigrationLoader(connection))
    if migration is None:
        raise InputError("This database holds no DEX data. Check DEX_DATA and DEX_DATABASE_URL.")
    with whole_file(target) as stream:
        for _try in range(TRIES):
            stream.seek(0)
            stream.truncate()
            missing = write_archive(stream, migration)
            # A file that no row names any more was pruned as we copied. The next try skips it.
            if missing <= named_files(tables.models_at(migration)):
                return missing
        raise InputError("Files kept being removed during the backup. Try again.")


def table_member(model: type[Model]) -> str:
    return f"tables/{model._meta.model_name}.jsonl"


def write_archive(output: IO[bytes], migration: str) -> set[str]:
    """Writes the tables as of one moment, and then their files. Returns those that are missing."""
    models = tables.models_at(migration)
    missing = set()
    manifest = {
        "format": FORMAT,
        "dex": dex_version(),
        "migration": migration,
        "at": timezone.now().isoformat(),
    }
    with ZipFile(output, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(MANIFEST, json.dumps(manifest))
        with tables.snapshot():
            names = named_files(models)
            for model in models:
                with archive.open(table_member(model), "w", force_zip64=True) as stream:
                    tables.dump_table(model, stream)
        for name in sorted(names):
            try:
                with (
                    default_storage.open(name) as file,
                    archive.open(f"files/{name}", "w", force_zip64=True) as copy,
                ):
                    shutil.copyfileobj(file, copy)
            except FileNotFoundError:
                missing.add(name)
    return missing


def restore(source: Path) -> None:
    """Rebuilds the tables as they were then, fills them, and upgrades them like any others."""
    try:
        with ZipFile(source) as archive:
            migration = checked_migration(archive)
            refuse_if_in_use()
            call_command("migrate", tables.APP, migration, verbosity=0)
            fill_from(archive, migration)
    except (BadZipFile, EOFError, KeyError, json.JSONDecodeError, zlib.error) as error:
        raise InputError(
            f"{source.name} is damaged, or is not a DEX backup. Nothing was restored."
        ) from error
    except DataError as error:
        raise InputError(
            f"This database cannot hold a value in the backup: {error}. Nothing was restored."
        ) from error
    upgrade()


def checked_migration(archive: ZipFile) -> str:
    """Checks that the backup is sound and not too new, and gives its last migration."""
    manifest = json.loads(archive.read(MANIFEST))
    known = MigrationLoader(None).graph
    if manifest["format"] > FORMAT or (tables.APP, manifest["migration"]) not in known:
        raise InputError(
            f"This backup comes from a later DEX ({manifest['dex']}). Upgrade to restore it."
        )
    if archive.testzip():
        raise BadZipFile
    return manifest["migration"]


def refuse_if_in_use() -> None:
    migration = tables.latest_applied(MigrationLoader(connection))
    if migration is None:
        return
    for model in tables.models_at(migration):
        if model._meta.model_name in ("user", "project") and model._base_manager.exists():
            raise InputError(
                "This installation has accounts or projects. Restore into a new folder or database."
            )


@transaction.atomic
def fill_from(archive: ZipFile, migration: str) -> None:
    models = tables.models_at(migration)
    tables.empty_tables(models)
    for model in models:
        with archive.open(table_member(model)) as lines:
            tables.load_table(model, lines)
    restore_files(archive, named_files(models))


def restore_files(archive: ZipFile, names: set[str]) -> None:
    packed = set(archive.namelist())
    for name in names:
        member = f"files/{name}"
        if member not in packed:
            continue
        # A move to PostgreSQL may keep its storage, where the file is already.
        size = archive.getinfo(member).file_size
        if default_storage.exists(name) and default_storage.size(name) == size:
            continue
        default_storage.delete(name)
        with archive.open(member) as content:
            default_storage.save(name, File(content))
