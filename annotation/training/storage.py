"""Model folders as single files in Django's storage, so that workers can be on other machines."""

import shutil
import tempfile
import zipfile
import zlib
from datetime import timedelta
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models.fields.files import FieldFile
from django.utils import timezone
from django.utils.translation import gettext as _

import extraction
from annotation.training.models import ModelVersion
from annotation.training.services import locked_recipe
from extraction.messages import InputError

if TYPE_CHECKING:
    from extraction import Model

KEEP_LATEST = 10
KEEP_DAILY_FOR = timedelta(days=30)


def store_model(model: "Model", field: FieldFile) -> None:
    """Saves the model as a zip file in this field. The caller saves the row."""
    with tempfile.TemporaryDirectory(prefix="dex-") as folder:
        model.save(Path(folder, "model"))
        archive = shutil.make_archive(f"{folder}/packed", "zip", f"{folder}/model")
        with Path(archive).open("rb") as packed:
            field.save("", File(packed), save=False)


@lru_cache(maxsize=2)
def stored_model(name: str) -> "Model":
    """Loads the model from the file of this name in the storage."""
    with tempfile.TemporaryDirectory(prefix="dex-") as folder:
        try:
            with default_storage.open(name) as packed, zipfile.ZipFile(packed) as archive:
                archive.extractall(folder)
        except (zipfile.BadZipFile, zlib.error, EOFError, FileNotFoundError) as error:
            raise InputError(
                _("The model's file is missing or damaged. Retrain, or use another version.")
            ) from error
        return extraction.load(Path(folder))


def delete_files(version: ModelVersion) -> None:
    version.file.delete(save=False)
    version.trial.delete(save=False)


@transaction.atomic
def prune_versions(language: str) -> None:
    """Keeps the files of the live version, the latest few and each recent day's last.

    Every record stays.
    """
    locked_recipe(language)
    days = set()
    latest_first = ModelVersion.objects.filter(language=language).exclude(file="")
    for newer_versions, version in enumerate(latest_first):
        day = version.created_at.date()
        is_daily = day not in days and timezone.now() - version.created_at < KEEP_DAILY_FOR
        days.add(day)
        if not (version.is_live or newer_versions < KEEP_LATEST or is_daily):
            ModelVersion.objects.filter(pk=version.pk).update(file="", trial="")
            transaction.on_commit(partial(delete_files, version))
