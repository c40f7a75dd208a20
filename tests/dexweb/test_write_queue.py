from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import ConnectionHandler, OperationalError
from filelock import FileLock, Timeout

from benchmarks._programs import wait_for
from dexweb import environment

BEGIN = "BEGIN IMMEDIATE"
SAVE = "INSERT INTO turns VALUES ('save')"
BATCH = "INSERT INTO turns VALUES ('batch')"


@pytest.fixture
def connections(tmp_path, settings, monkeypatch, django_db_blocker):
    """Gives each thread its own connection to one SQLite file."""
    monkeypatch.delenv("DEX_DATABASE_URL", raising=False)
    settings.DATA = tmp_path
    handler = ConnectionHandler({"default": environment.database(tmp_path)})
    with django_db_blocker.unblock(), closing(handler["default"]):
        yield handler


def execute(connections, *statements):
    with connections["default"].cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
        return cursor.fetchall()


def someone_waits(folder):
    try:
        with FileLock(folder / "next-writer.lock", blocking=False):
            return False
    except Timeout:
        return True


@pytest.mark.parametrize("save", [[BEGIN, SAVE, "COMMIT"], [SAVE]], ids=["transaction", "alone"])
def test_whoever_waits_writes_before_the_next_batch(connections, tmp_path, save):
    execute(connections, "CREATE TABLE turns (who)", BEGIN, BATCH)
    with ThreadPoolExecutor() as pool:
        saving = pool.submit(execute, connections, *save)
        wait_for(lambda: someone_waits(tmp_path), seconds=15)
        execute(connections, "COMMIT", BEGIN, BATCH, "COMMIT")
        saving.result()
    assert execute(connections, "SELECT who FROM turns") == [("batch",), ("save",), ("batch",)]


def test_a_queue_that_does_not_move_is_a_locked_database_but_can_be_read(connections, tmp_path):
    connections["default"].settings_dict["OPTIONS"]["timeout"] = 0.01
    execute(connections, "CREATE TABLE turns (who)")
    with FileLock(tmp_path / "next-writer.lock"):
        with pytest.raises(OperationalError, match="locked"):
            execute(connections, SAVE)
        assert execute(connections, "SELECT who FROM turns") == []
