import re
import sys
from pathlib import Path
from typing import Any

from benchmarks._programs import wait_for
from benchmarks._web.site import AN_HOUR, PASSWORD, Site
from extraction.formats import read_records

LONGEST_START = 600


class Dex(Site):
    csrf_cookie = "dex_csrf"

    def __init__(
        self, *, python: str = sys.executable, pause: float = 0.1, **settings: str
    ) -> None:
        """`pause` is the time between two looks at its jobs."""
        super().__init__()
        self.python = python
        self.pause = pause
        self.settings = {"DEX_DATA": str(self.folder / "data"), "DEX_ENCODER": "off", **settings}

    def serve(self) -> None:
        self.launch(self.python, "-m", "dexweb", "serve", "--port", str(self.port), **self.settings)
        self.wait_until_up(LONGEST_START)

    def restart(self) -> None:
        self.processes[-1].terminate()
        self.processes[-1].wait()
        self.serve()

    def start(self) -> None:
        self.serve()
        link = wait_for(
            lambda: "".join(re.findall(r"/join/\S+", (self.folder / "log").read_text()))
        )
        self.call(
            "POST", link, data={"username": "lead", "password1": PASSWORD, "password2": PASSWORD}
        )

    def sign_in(self) -> None:
        self.call("GET", "/sign-in/")
        self.call("POST", "/sign-in/", data={"username": "lead", "password": PASSWORD})

    def new_project(self, *, trains: bool = False) -> None:
        project = self.call(
            "POST", "/api/projects", json={"name": "Timed", "trains": trains}
        ).json()
        self.pages = f"/projects/{project['id']}/"
        self.page = f"{self.pages}label/"
        self.api = f"/api/projects/{project['id']}"
        self.seen: list[int] = []

    def import_rows(self, path: Path) -> None:
        files = {"file": (path.name, path.read_bytes())}
        upload = self.call("POST", f"{self.api}/imports", data={"at_once": True}, files=files)
        job_id = upload.json()["job"]["id"]

        def finished_job() -> dict[str, Any] | None:
            job = self.call("GET", f"/api/jobs/{job_id}").json()
            return job if job["finished_at"] else None

        ended = wait_for(finished_job, AN_HOUR)
        if ended["error"]:
            raise RuntimeError(ended["error"])

    def upload(self, file: Path, *, drafts: bool = False) -> None:
        """As the page does it: the preview, the import, and all that the overview waits for."""
        files = {"file": (file.name, file.read_bytes())}
        upload = self.call("POST", f"{self.api}/imports", files=files).json()
        self.settle()
        self.call("POST", f"{self.api}/imports/{upload['id']}/start")
        self.settle(drafts=drafts)

    def jobs(self) -> list[dict[str, Any]]:
        return self.call("GET", "/api/jobs?limit=1000").json()["results"]

    def is_idle(self, *, drafts: bool) -> bool:
        """Release 0.2 called the draft's job "early"."""
        unawaited = () if drafts else ("score", "draft", "early")
        return all(job["finished_at"] or job["kind"] in unawaited for job in self.jobs())

    def listed(self, route: str) -> list[dict[str, Any]]:
        rows = []
        path = f"{self.api}/{route}?limit=1000"
        while path:
            page = self.call("GET", path.removeprefix(self.url)).json()
            rows += page["results"]
            path = page["next"]
        return rows

    def list_near_names(self, rows: Path) -> None:
        """Writes a developer's list, with one name of each row, less its first character."""
        roles = {"username": "lead", "roles": ["expert", "developer"]}
        self.call("POST", f"{self.api}/members", json=roles)
        first_names = [record.names[0] for record in read_records(rows) if record.names]
        names = [name[1:] for name in first_names if len(name) > 2]
        self.call("POST", f"{self.api}/list", json={"text": "\n".join(names)})

    def wait_for_draft(self) -> None:
        """Waits for the draft that follows an import. A later one may rest for minutes."""

        def is_drafted() -> bool:
            return "drafting" not in self.call("GET", f"{self.api}/count").json()["obstacle"]

        self.settle()
        wait_for(is_drafted, AN_HOUR)

    def settle(self, *, drafts: bool = False) -> int:
        """Waits until every row has its suggestions, and returns how many rows there are."""
        wait_for(lambda: self.is_idle(drafts=drafts), AN_HOUR, pause=self.pause)
        return self.count_rows()

    def count_rows(self) -> int:
        return self.call("GET", f"{self.api}/progress").json()["requirements"]

    def wait_for_suggestions(self, rows: int) -> None:
        """Waits until the model has made suggestions in this many open rows."""

        def have_suggestions() -> bool:
            found = 0
            for confidence in ("low", "medium", "high"):
                query = f"state=open&confidence={confidence}&limit={rows}"
                page = self.call("GET", f"{self.api}/requirements?{query}").json()
                found += len(page["results"])
            return found >= rows

        wait_for(have_suggestions, AN_HOUR, pause=5)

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
