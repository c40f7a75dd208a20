"""An installation made of real processes, and a client of its API."""

import json
import signal
import sqlite3
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any, Self

import psycopg

from benchmarks._programs import DEX, dex_environment, free_port, start_server, wait_for

EMBEDDED = {"web": ["serve"]}
TEAM = {
    "web": ["serve", "--no-workers"],
    "quick": ["worker", "--queue", "quick"],
    "training": ["worker", "--queue", "training"],
}
ADD_PEOPLE = """
from annotation.accounts.models import User
from annotation.accounts.services import create_token
for number in range({count}):
    user = User.objects.create(username=f"expert{{number}}", is_lead=True, is_admin=number == 0)
    print(create_token(user=user, name="trial").secret)
"""


class NoAnswer(Exception):
    """The server was unreachable, or answered with a 5xx."""


class DexSite:
    """DEX's processes, by name, running in one folder for as long as a `with` block lasts."""

    def __init__(
        self, folder: Path, commands: Mapping[str, Sequence[str]] = EMBEDDED, **settings: str
    ) -> None:
        self.folder = folder
        self.commands = dict(commands)
        self.port = free_port()
        self.environment = dex_environment(folder, **{"DEX_ENCODER": "off", **settings})
        self.processes: dict[str, subprocess.Popen[bytes]] = {}
        folder.mkdir(parents=True, exist_ok=True)

    def __enter__(self) -> Self:
        try:
            for name in self.commands:
                self.start(name)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error: object) -> None:
        for name in list(self.processes):
            self.stop(name)

    def start(self, name: str) -> None:
        command = [*DEX, *self.commands[name]]
        if name == "web":
            command += ["--port", str(self.port)]
        self.processes[name] = start_server(
            command,
            self.folder,
            environment=self.environment,
            is_up=lambda: name != "web" or self.is_ready(),
        )

    def stop(self, name: str, how: signal.Signals = signal.SIGTERM) -> None:
        process = self.processes.pop(name)
        process.send_signal(how)
        process.wait()

    def workers(self) -> list[int]:
        """Gives the ids of the processes that run jobs, which are the children of ours."""
        ids: list[int] = []
        for process in self.processes.values():
            children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text()
            ids += map(int, children.split())
        return ids

    @property
    def log(self) -> str:
        return (self.folder / "log").read_text()

    def dex(self, *arguments: str) -> str:
        """Runs a `dex` command on this installation, and gives its output."""
        done = subprocess.run(
            [*DEX, *arguments],
            env=self.environment,
            cwd=self.folder,
            capture_output=True,
            text=True,
        )
        if done.returncode:
            raise RuntimeError(done.stderr)
        return done.stdout

    def request(
        self,
        method: str,
        path: str,
        body: bytes | None = None,
        headers: Mapping[str, str] = {},
        seconds: int = 120,
    ) -> tuple[int, bytes]:
        try:
            with closing(HTTPConnection("127.0.0.1", self.port, timeout=seconds)) as connection:
                connection.request(method, path, body, headers)
                response = connection.getresponse()
                return response.status, response.read()
        except (OSError, HTTPException) as error:
            raise NoAnswer(repr(error)) from error

    def is_ready(self) -> bool:
        with suppress(NoAnswer):
            status, _body = self.request("GET", "/ready", seconds=2)
            return status == 200
        return False

    def add_people(self, count: int) -> list["Client"]:
        """Makes the users expert0, expert1 and so on, and gives a client for each."""
        script = ADD_PEOPLE.format(count=count)
        tokens = self.dex("shell", "--verbosity", "0", "--command", script).split()
        return [Client(self, token) for token in tokens]

    def query(self, sql: str) -> list[tuple[Any, ...]]:
        with closing(self._connect()) as database:
            return database.execute(sql).fetchall()

    def _connect(self) -> Any:
        if url := self.environment.get("DEX_DATABASE_URL"):
            return psycopg.connect(url)
        return sqlite3.connect(self.folder / "data/dex.sqlite3", timeout=20)

    def wait_for_jobs(self, seconds: float = 600) -> None:
        """Waits for all but a draft that is resting, which a large project's does for minutes."""
        pending = (
            "SELECT 1 FROM annotation_job WHERE state IN ('queued', 'running')"
            " AND (kind != 'draft' OR due_at <= CURRENT_TIMESTAMP)"
        )
        wait_for(lambda: not self.query(pending), seconds)

    def failed_jobs(self) -> list[str]:
        """Describes each job that is not done, but for a draft that is still to come."""
        rows = self.query(
            "SELECT kind, error FROM annotation_job WHERE state != 'done'"
            " AND NOT (kind = 'draft' AND state IN ('queued', 'running') AND error = '')"
        )
        return [f"a {kind} job failed: {error}" for kind, error in rows]


class Client:
    """One user of the API."""

    def __init__(self, site: DexSite, token: str) -> None:
        self.site = site
        self.token = token

    def send(self, method: str, path: str, body: bytes | None, content_type: str) -> Any:
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": content_type}
        status, content = self.site.request(method, f"/api/{path}", body, headers)
        if status >= 400:
            error = NoAnswer if status >= 500 else RuntimeError
            raise error(f"{method} {path}: {status} {content.decode()}")
        return json.loads(content or "null")

    def call(self, method: str, path: str, /, **body: Any) -> Any:
        content = json.dumps(body).encode() if body else None
        return self.send(method, path, content, "application/json")

    def new_project(self, name: str = "Trial") -> str:
        """Makes a project, and gives its path in the API."""
        project = self.call("POST", "projects", name=name)
        return f"projects/{project['id']}"

    def post_file(self, path: str, name: str, content: str, **fields: str) -> Any:
        parts = [f'name="{field}"\r\n\r\n{value}' for field, value in fields.items()]
        parts.append(f'name="file"; filename="{name}"\r\n\r\n{content}')
        body = "".join(f"--edge\r\nContent-Disposition: form-data; {part}\r\n" for part in parts)
        body += "--edge--\r\n"
        return self.send("POST", path, body.encode(), "multipart/form-data; boundary=edge")

    def upload(self, project: str, rows: Sequence[Mapping[str, Any]]) -> int:
        """Imports rows into a project, and gives the import's id."""
        content = "\n".join(json.dumps(row) for row in rows)
        return self.post_file(f"{project}/imports", "rows.jsonl", content, at_once="true")["id"]
