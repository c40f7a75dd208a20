import json
import shutil
import sqlite3
import threading
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from benchmarks._faults.site import Client, DexSite

ROOT = str(Path(__file__).parents[2])
PREPARE = """
from django.core.management import call_command
from django.test.utils import setup_test_environment
from tests.services.installations import *
setup_test_environment()
"""


def shell(site, code):
    return site.dex("shell", "--verbosity", "0", "--command", PREPARE + code).strip()


def contents(site):
    shell(site, "describe('contents.json')")
    return json.loads((site.folder / "contents.json").read_text())


def new_site(folder, **settings):
    return DexSite(folder, {"web": ["serve", "--no-workers"]}, PYTHONPATH=ROOT, **settings)


@pytest.fixture(scope="module")
def original(tmp_path_factory, light_install):
    site = new_site(tmp_path_factory.mktemp("original"), **light_install)
    site.token = shell(site, "call_command('migrate', verbosity=0); print(fill())")
    site.backup = site.folder / "backup.zip"
    site.dex("backup", str(site.backup))
    return site


def copy_of(original, folder):
    shutil.copytree(original.folder / "data", folder / "data")
    return new_site(folder)


def test_everything_moves_from_sqlite_to_postgresql_and_back(original, postgres, tmp_path):
    assert original.backup.stat().st_mode & 0o077 == 0
    moved, returned = (
        new_site(tmp_path / "moved", DEX_DATABASE_URL=postgres.new_database()),
        new_site(tmp_path / "back"),
    )
    moved.dex("restore", str(original.backup))
    moved.dex("backup", "again.zip")
    returned.dex("restore", str(moved.folder / "again.zip"))
    before = contents(original)
    assert before["files"]
    assert contents(returned) == before
    with moved:
        expert = Client(moved, original.token)
        assert expert.call("POST", "projects", name="After the move")["id"] > len(before["Project"])


def test_a_backup_shows_one_moment_while_people_write(original, tmp_path):
    site, is_over = copy_of(original, tmp_path), threading.Event()

    def keep_writing():
        while not is_over.is_set():
            Client(site, original.token).new_project()

    with site:
        (writer := threading.Thread(target=keep_writing)).start()
        try:
            site.dex("backup", "busy.zip")
        finally:
            is_over.set()
            writer.join()
    with zipfile.ZipFile(tmp_path / "busy.zip") as archive:
        # Each new project came with an application of its name, in one transaction.
        counts = {
            archive.read(f"tables/{name}.jsonl").count(b'"Trial')
            for name in ("application", "project")
        }
    assert len(counts) == 1
    assert (
        0 < counts.pop() < len(site.query("SELECT id FROM annotation_project WHERE name = 'Trial'"))
    )


def test_restoring_never_overwrites(original):
    with pytest.raises(RuntimeError, match="has accounts or projects"):
        original.dex("restore", str(original.backup))


def test_a_damaged_or_later_backup_is_refused(original, tmp_path):
    whole = original.backup.read_bytes()
    (tmp_path / "damaged.zip").write_bytes(whole[:300] + bytes(40) + whole[340:])
    with zipfile.ZipFile(tmp_path / "later.zip", "w") as archive:
        archive.writestr(
            "manifest.json", json.dumps({"format": 1, "dex": "99", "migration": "9999_later"})
        )
    for name, message in [("damaged.zip", "is damaged"), ("later.zip", "later DEX")]:
        with pytest.raises(RuntimeError, match=f"^Error: .*{message}"):
            new_site(tmp_path).dex("restore", name)


def test_sqlite_is_copied_before_it_is_upgraded_and_a_later_one_is_refused(original, tmp_path):
    site = copy_of(original, tmp_path)
    with closing(sqlite3.connect(tmp_path / "data/dex.sqlite3", isolation_level=None)) as database:
        database.executescript(
            "DROP TABLE django_session; DELETE FROM django_migrations WHERE app = 'sessions'"
        )
        site.dex("migrate")
        database.execute(
            "INSERT INTO django_migrations VALUES (NULL, 'annotation', '9999_later', '2030-01-01')"
        )
    (copy,) = (tmp_path / "data/backups").iterdir()
    with closing(sqlite3.connect(copy)) as database:
        assert database.execute("SELECT 1 FROM annotation_requirement").fetchall()
        assert not database.execute(
            "SELECT 1 FROM django_migrations WHERE app = 'sessions'"
        ).fetchall()
    with pytest.raises(RuntimeError, match="later DEX"):
        site.dex("serve", "--port", "0")
