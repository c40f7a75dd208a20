"""A server whose pages, routes and actions are timed as they are used."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks._programs import wait_for
from benchmarks._scale.growth.stopwatch import Interface, Stopwatch
from benchmarks._web.dex import Dex
from benchmarks._web.site import AN_HOUR

# These work ahead in the background, and nobody waits for them after an action.
BACKGROUND_KINDS = {"draft", "retrain", "score", "compare", "tidy"}
# A later draft rests for minutes before it starts, so it is not among these.
DUE_JOBS = """
    SELECT kind FROM annotation_job
    WHERE finished_at IS NULL AND (kind != 'draft' OR due_at <= datetime('now', '+1 second'))
"""
UNDRAFTED_PROJECTS = "SELECT id FROM annotation_project WHERE draft_state IN ('due', 'running')"
FAILED_JOBS = "SELECT kind, error FROM annotation_job WHERE error != ''"
POLL_SECONDS = 0.01


class TimedServer:
    """A path that starts with a slash is the server's, and any other is the current project's."""

    def __init__(self, dex: Dex, stopwatch: Stopwatch) -> None:
        self.dex = dex
        self.stopwatch = stopwatch

    def api_path(self, path: str) -> str:
        return f"/api{path}" if path.startswith("/") else f"{self.dex.api}/{path}"

    def page_path(self, path: str) -> str:
        return path if path.startswith("/") else self.dex.pages + path

    def get(self, path: str) -> Any:
        return self.dex.call("GET", self.api_path(path)).json()

    def send(self, method: str, path: str, **body: Any) -> Any:
        response = self.dex.call(method, self.api_path(path), json=body)
        return response.json() if response.content else None

    def post(self, path: str, **body: Any) -> Any:
        return self.send("POST", path, **body)

    def post_file(self, path: str, file: Path, **fields: Any) -> Any:
        files = {"file": (file.name, file.read_bytes())}
        response = self.dex.call("POST", self.api_path(path), files=files, data=fields)
        return response.json() if response.content else None

    def time_pages(self, paths: Mapping[str, str]) -> None:
        for name, path in paths.items():
            read = partial(self.dex.call, "GET", self.page_path(path))
            self.stopwatch.repeat(Interface.PAGE, name, read)

    def time_routes(self, paths: Mapping[str, str]) -> None:
        for name, path in paths.items():
            read = partial(self.dex.call, "GET", self.api_path(path))
            self.stopwatch.repeat(Interface.ROUTE, name, read)

    @contextmanager
    def action(self, name: str) -> Iterator[None]:
        """Times the requests in the `with` block, and the jobs that finish their work."""
        with self.stopwatch.timing(Interface.ACTION, name):
            yield
            self.wait_for_jobs()

    def query(self, sql: str) -> list[tuple[Any, ...]]:
        """Reads the server's database. Asking its API a hundred times a second would slow it."""
        path = Path(self.dex.settings["DEX_DATA"], "dex.sqlite3")
        with closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True)) as database:
            return database.execute(sql).fetchall()

    def due_kinds(self) -> set[str]:
        """The kinds of the jobs that are running or about to. Raises if any job has failed."""
        if failed := self.query(FAILED_JOBS):
            raise RuntimeError(f"Jobs failed: {failed}")
        return {kind for (kind,) in self.query(DUE_JOBS)}

    def wait_for_jobs(self) -> None:
        wait_for(lambda: self.due_kinds() <= BACKGROUND_KINDS, AN_HOUR, POLL_SECONDS)

    def wait_for_draft(self) -> None:
        self.wait_for_jobs()
        wait_for(self.is_drafted, AN_HOUR, POLL_SECONDS)

    def is_drafted(self) -> bool:
        return "draft" not in self.due_kinds() and not self.query(UNDRAFTED_PROJECTS)

    def wait_until_idle(self) -> None:
        """Waits for the background jobs too, so that they do not slow what is timed next."""
        wait_for(lambda: not self.due_kinds(), AN_HOUR, POLL_SECONDS)
