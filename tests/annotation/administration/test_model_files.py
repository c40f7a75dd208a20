import errno
import io
import zipfile
from datetime import timedelta

import pytest
from django.core.files.base import ContentFile, File
from django.core.files.storage import default_storage
from django.utils import timezone

from annotation.training.models import ModelVersion
from annotation.training.storage import KEEP_LATEST, prune_versions, stored_model
from extraction.messages import InputError


def zipped(content):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("model.json", content)
    return stream.getvalue()


WHOLE = zipped(str(list(range(500))))


@pytest.mark.parametrize(
    "content", [b"", WHOLE[:200], WHOLE[:45] + bytes(50) + WHOLE[95:], WHOLE, zipped("{}")]
)
def test_a_damaged_model_gives_a_message(content):
    with pytest.raises(InputError, match="damaged"):
        stored_model(default_storage.save("models/damaged.zip", ContentFile(content)))


def test_a_file_that_does_not_fit_leaves_nothing():
    class TooLarge(File):
        def chunks(self):
            yield b"half"
            raise OSError(errno.ENOSPC, "No space")

    with pytest.raises(OSError, match="No space"):
        default_storage.save("models/large.zip", TooLarge(None))
    assert not default_storage.exists("models/large.zip")


def test_pruning_keeps_the_live_version_the_latest_and_one_a_day(
    db, django_capture_on_commit_callbacks
):
    names = {}
    for number, days_ago in enumerate([60, 50, 2, 2, *[0] * KEEP_LATEST]):
        version = ModelVersion.objects.create(
            language="en", number=number, summary={}, is_live=number == 0
        )
        version.created_at = timezone.now() - timedelta(days=days_ago)
        version.file.save("", ContentFile(b"weights"))
        names[number] = version.file.name
    with django_capture_on_commit_callbacks(execute=True):
        prune_versions("en")
    assert [number for number, name in names.items() if not default_storage.exists(name)] == [1, 2]
    assert sorted(ModelVersion.objects.filter(file="").values_list("number", flat=True)) == [1, 2]
