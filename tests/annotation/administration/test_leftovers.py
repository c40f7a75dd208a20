"""A killed backup and a refused upload leave nothing behind."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.administration import whole_files

KILLED_BACKUP = """
import os, pathlib, signal, sys, django
django.setup()
from annotation.administration import backups

def write_some_and_die(output, migration):
    output.write(b"half" * 10_000)
    os.kill(os.getpid(), signal.SIGKILL)

backups.MigrationLoader = lambda connection: None
backups.tables.latest_applied = lambda loader: "0001_initial"
backups.write_archive = write_some_and_die
backups.back_up(pathlib.Path(sys.argv[1]))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can name a nameless file.")
def test_a_killed_backup_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "dexweb.settings")
    command = [sys.executable, "-c", KILLED_BACKUP, tmp_path / "backup.zip"]
    assert subprocess.run(command).returncode == -signal.SIGKILL
    assert list(tmp_path.iterdir()) == []


def test_elsewhere_the_next_backup_takes_over_what_was_left(tmp_path, monkeypatch):
    monkeypatch.setattr(whole_files, "open_nameless", lambda folder: None)
    (tmp_path / ".backup.zip.partial").write_bytes(b"half")
    with whole_files.whole_file(tmp_path / "backup.zip") as stream:
        stream.write(b"whole")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"backup.zip": b"whole"}


def test_a_file_over_the_limit_is_refused_before_it_is_stored(project, expert, monkeypatch):
    monkeypatch.setattr("annotation.documents.imports.services.MAX_FILE_SIZE", 1024**2)
    before = set(Path(settings.DATA).rglob("uploads/*"))
    file = SimpleUploadedFile("big.txt", b"x" * (1024**2 + 1))
    assert "more than 1 MB" in expert.refused("post", "imports", file=file)
    assert set(Path(settings.DATA).rglob("uploads/*")) == before
    assert not project.imports.exists()
