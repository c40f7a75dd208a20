"""Encoded texts on disk. Past the size cap, those that were used longest ago go first.

Vectors come and go in batches. DiskCache works one entry at a time, which takes longer.
"""

import os
import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress

from extraction.cache import cache_folder

DEFAULT_MEGABYTES = 2000
_SCHEMA = """
    PRAGMA synchronous = NORMAL;
    CREATE TABLE IF NOT EXISTS uses (key BLOB PRIMARY KEY, size INTEGER, used REAL) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, content BLOB);
"""
_PAST_THE_CAP = """
    SELECT key FROM (SELECT key, sum(size) OVER (ORDER BY used DESC, key) AS total FROM uses)
    WHERE total > ?
"""


@contextmanager
def _database() -> Iterator[sqlite3.Connection]:
    path = cache_folder() / "vectors.sqlite3"
    try:
        with closing(sqlite3.connect(path, timeout=30)) as database, database:
            database.executescript(_SCHEMA)
            yield database
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname in ("SQLITE_CORRUPT", "SQLITE_NOTADB"):
            path.unlink(missing_ok=True)
        raise


def fetch(keys: Iterable[bytes]) -> dict[bytes, bytes]:
    """Gives the vectors that are cached. A cache that fails only costs time, and is no error."""
    found = {}
    with suppress(sqlite3.DatabaseError), _database() as database:
        for key in keys:
            row = database.execute("SELECT content FROM vectors WHERE key = ?", [key]).fetchone()
            if row:
                found[key] = row[0]
        uses = [(time.time(), key) for key in found]
        database.executemany("UPDATE uses SET used = ? WHERE key = ?", uses)
    return found


def store(vectors: Mapping[bytes, bytes]) -> None:
    cap = float(os.environ.get("DEX_VECTOR_CACHE_MB") or DEFAULT_MEGABYTES) * 1e6
    with suppress(sqlite3.DatabaseError), _database() as database:
        database.executemany("REPLACE INTO vectors VALUES (?, ?)", vectors.items())
        uses = [(key, len(content), time.time()) for key, content in vectors.items()]
        database.executemany("REPLACE INTO uses VALUES (?, ?, ?)", uses)
        if database.execute("SELECT total(size) FROM uses").fetchone()[0] > cap:
            stale = database.execute(_PAST_THE_CAP, [cap]).fetchall()
            database.executemany("DELETE FROM vectors WHERE key = ?", stale)
            database.executemany("DELETE FROM uses WHERE key = ?", stale)
