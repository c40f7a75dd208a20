from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from django.db import ConnectionHandler, OperationalError

from benchmarks._programs import wait_for
from dexweb import environment

BEGIN = "BEGIN IMMEDIATE"
SAVE = "INSERT INTO turns VALUES ('save %d')"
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


def wait_for_line(folder, length):
    """Linux lists whoever holds a file's lock or waits for it."""
    inode = (folder / "next-writer.lock").stat().st_ino
    wait_for(lambda: Path("/proc/locks").read_text().count(f":{inode} ") == length, seconds=15)


@pytest.mark.parametrize("in_transaction", [True, False])
def test_those_who_wait_write_in_order_before_the_next_batch(connections, tmp_path, in_transaction):
    execute(connections, "CREATE TABLE turns (who)", BEGIN, BATCH)
    with ThreadPoolExecutor(4) as pool:
        for number in range(4):
            save = [BEGIN, SAVE % number, "COMMIT"] if in_transaction else [SAVE % number]
            pool.submit(execute, connections, *save)
            wait_for_line(tmp_path, number + 1)
        execute(connections, "COMMIT", BEGIN, BATCH, "COMMIT")
    turns = [who for (who,) in execute(connections, "SELECT who FROM turns")]
    assert turns == ["batch", "save 0", "save 1", "save 2", "save 3", "batch"]
    assert execute(connections, "PRAGMA busy_timeout") == [(20_000,)]


@pytest.mark.parametrize("write", [BEGIN, BATCH])
def test_a_line_that_does_not_move_is_a_locked_database_but_can_be_read(connections, write):
    connections["default"].settings_dict["OPTIONS"]["timeout"] = 0.05
    execute(connections, "CREATE TABLE turns (who)", BEGIN, BATCH)
    with ThreadPoolExecutor(4) as pool:
        for saving in [pool.submit(execute, connections, write) for _writer in range(4)]:
            with pytest.raises(OperationalError, match="locked"):
                saving.result()
        assert pool.submit(execute, connections, "SELECT who FROM turns").result() == []
