import re
import sys
from pathlib import Path
from typing import Any

from benchmarks._programs import wait_for
from benchmarks._web.site import AN_HOUR, PASSWORD, Site


class Dex(Site):
    csrf_cookie = "dex_csrf"

    def __init__(
        self,
        *,
        counts: bool = True,
        drafts: bool = False,
        python: str = sys.executable,
        pause: float = 0.1,
        **settings: str,
    ) -> None:
        """Without `counts`, nothing waits for the search for transactions, which only a count
        needs. Without `drafts`, nothing waits for the draft. `pause` is the time between two looks
        at its jobs.
        """
        super().__init__()
        self.counts = counts
        self.unawaited = ("score",) if drafts else ("score", "early")
        self.python = python
        self.pause = pause
        self.settings = {"DEX_DATA": str(self.folder / "data"), "DEX_ENCODER": "off", **settings}

    def start(self) -> None:
        self.launch(self.python, "-m", "dexweb", "serve", "--port", str(self.port), **self.settings)
        self.wait_until_up()
        link = wait_for(
            lambda: "".join(re.findall(r"/join/\S+", (self.folder / "log").read_text()))
        )
        self.call(
            "POST", link, data={"username": "lead", "password1": PASSWORD, "password2": PASSWORD}
        )

    def new_project(self, *, trains: bool = False) -> None:
        project = self.call(
            "POST", "/api/projects", json={"name": "Timed", "trains": trains}
        ).json()
        self.pages = f"/projects/{project['id']}/"
        self.api, self.page = f"/api/projects/{project['id']}", f"{self.pages}label/"
        self.seen: list[int] = []

    def import_rows(self, path: Path) -> None:
        files = {"file": (path.name, path.read_bytes())}
        job = self.call("POST", f"{self.api}/imports", data={"at_once": True}, files=files).json()[
            "job"
        ]
        ended = wait_for(
            lambda: (
                (now := self.call("GET", f"/api/jobs/{job['id']}").json())["finished_at"] and now
            ),
            AN_HOUR,
        )
        if ended["error"]:
            raise RuntimeError(ended["error"])

    def upload(self, file: Path) -> None:
        """As the page does it: the preview, the import, and all that the overview waits for."""
        files = {"file": (file.name, file.read_bytes())}
        upload = self.call("POST", f"{self.api}/imports", files=files).json()
        self.settle()
        self.call("POST", f"{self.api}/imports/{upload['id']}/start")
        self.settle()

    def jobs(self) -> list[dict[str, Any]]:
        return self.call("GET", "/api/jobs?limit=1000").json()["results"]

    def is_idle(self) -> bool:
        awaited = [job for job in self.jobs() if job["kind"] not in self.unawaited]
        unfinished = [job for job in awaited if not job["finished_at"]]
        if not self.counts and all(job["kind"] == "usage" for job in unfinished):
            for job in unfinished:
                self.call("POST", f"/api/jobs/{job['id']}/cancel")
        return not unfinished

    def settle(self) -> int:
        """Waits until every row has its suggestions, and returns how many rows there are."""
        wait_for(self.is_idle, AN_HOUR, pause=self.pause)
        return self.call("GET", f"{self.api}/progress").json()["requirements"]

    def export_rows(self) -> None:
        self.call("GET", f"{self.api}/requirements/export")

    def next_row(self) -> None:
        self.row: dict[str, Any] = self.call(
            "POST", f"{self.api}/next", json={"skip": self.seen}
        ).json()
        self.seen.append(self.row["id"])

    def save_span(self) -> None:
        self.call(
            "PUT",
            f"{self.api}/requirements/{self.row['id']}/annotation",
            json={"revision": 0, "spans": [[0, 3]]},
        )

    def search(self, word: str) -> None:
        self.call("GET", f"{self.pages}requirements/results/", params={"q": word})

    def statistics(self) -> None:
        self.call("GET", f"{self.pages}progress/")
