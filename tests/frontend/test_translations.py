"""Every message has its Chinese, and the compiled catalogue that ships is the one in the source."""

import gettext
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from babel.messages.pofile import read_po
from django.utils import translation
from rest_framework.serializers import CharField

ROOT = Path(__file__).parents[2]
CATALOGUE = "frontend/locale/zh_Hans/LC_MESSAGES/django"
SOURCES = ["annotation", "counting", "dexweb", "extraction", "frontend", "scripts"]


@pytest.fixture(scope="module")
def fresh(tmp_path_factory):
    """A copy of the source on which scripts/translate has just run."""
    copy = tmp_path_factory.mktemp("source")
    for folder in SOURCES:
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "manage.py", copy)
    (copy / ".venv").symlink_to(sys.prefix)
    subprocess.run([copy / "scripts/translate"], check=True)
    return copy


def test_no_translation_is_missing(fresh):
    with (fresh / f"{CATALOGUE}.po").open("rb") as file:
        messages = [message for message in read_po(file) if message.id]
    assert len(messages) > 500
    assert [
        each.id for each in messages if each.fuzzy or not (all(each.string) and each.string)
    ] == []


def test_the_compiled_catalogue_is_current(fresh):
    def entries(root):
        with (root / f"{CATALOGUE}.mo").open("rb") as file:
            return gettext.GNUTranslations(file)._catalog

    assert entries(ROOT) == entries(fresh)


def test_the_api_framework_s_own_messages_are_translated_too():
    with translation.override("zh-hans"):
        assert "不能为空" in str(CharField().error_messages["blank"])
