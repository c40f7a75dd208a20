import os
import secrets
import subprocess
from pathlib import Path

from benchmarks._programs import wait_for
from benchmarks._web.rows import UNLABELLED_EVERY
from benchmarks._web.site import AN_HOUR, PASSWORD, Site, installed

# It does not start with the latest versions of the other two.
PACKAGES = ["doccano==1.8.4", "marshmallow<4", "numpy<2"]


class Doccano(Site):
    csrf_cookie = "csrftoken"

    def start(self) -> None:
        venv = installed("doccano", PACKAGES)
        doccano = venv / "bin/doccano"
        settings = {
            "DOCCANO_HOME": str(self.folder),
            "STANDALONE": "True",
            "DJANGO_SETTINGS_MODULE": "config.settings.production",
            "DATABASE_URL": f"sqlite:///{self.folder}/db.sqlite3",
            "MEDIA_ROOT": str(self.folder / "media"),
            "SECRET_KEY": secrets.token_hex(),
        }
        for arguments in (["init"], ["createuser", "--username", "admin", "--password", PASSWORD]):
            subprocess.run(
                [doccano, *arguments], env=os.environ | settings, check=True, capture_output=True
            )
        # Its own `webserver` command is this, but on every address of the machine.
        backend = next(venv.glob("lib/*/site-packages/backend"))
        options = ["--bind", f"127.0.0.1:{self.port}", "--workers", "5", "--timeout", "600"]
        self.launch(venv / "bin/gunicorn", "--chdir", backend, *options, "config.wsgi", **settings)
        self.launch(doccano, "task", **settings)
        self.wait_until_up()
        self.call("POST", "/v1/auth/login/", json={"username": "admin", "password": PASSWORD})

    def new_project(self) -> None:
        fields = {"project_type": "SequenceLabeling", "resourcetype": "SequenceLabelingProject"}
        project = self.call(
            "POST", "/v1/projects", json={"name": "Timed", "description": "Timed", **fields}
        ).json()
        self.api = f"/v1/projects/{project['id']}"
        self.page = f"/projects/{project['id']}/sequence-labeling?page=1"
        self.offset = -UNLABELLED_EVERY

    def finish(self, task: str) -> None:
        wait_for(lambda: self.call("GET", f"/v1/tasks/status/{task}").json()["ready"], AN_HOUR)

    def import_rows(self, path: Path, format: str = "JSONL") -> None:
        upload = self.call(
            "POST", "/v1/fp/process/", files={"filepond": (path.name, path.read_bytes())}
        ).text
        fields = {
            "format": format,
            "task": "SequenceLabeling",
            "encoding": "utf_8",  # What its page sends; its own guess takes emoji for Turkish.
            "column_data": "text",
            "column_label": "label",
        }
        started = self.call("POST", f"{self.api}/upload", json={"uploadIds": [upload], **fields})
        self.finish(started.json()["task_id"])

    def settle(self) -> int:
        self.label = self.call("GET", f"{self.api}/span-types").json()[0]["id"]
        return self.call("GET", f"{self.api}/examples?limit=1").json()["count"]

    def export_rows(self) -> bytes:
        started = self.call("POST", f"{self.api}/download", json={"format": "JSONL"})
        task = started.json()["task_id"]
        self.finish(task)
        return self.call("GET", f"{self.api}/download?taskId={task}").content

    def read_labels(self) -> None:
        self.call("GET", f"{self.row}/spans")
        self.call("GET", f"{self.row}/relations")

    def next_row(self) -> None:
        self.offset += UNLABELLED_EVERY
        page = self.call("GET", f"{self.api}/examples?limit=1&offset={self.offset}").json()
        (row,) = page["results"]
        self.row = f"{self.api}/examples/{row['id']}"
        self.read_labels()

    def save_span(self) -> None:
        self.call(
            "POST",
            f"{self.row}/spans",
            json={"label": self.label, "start_offset": 0, "end_offset": 3},
        )
        self.read_labels()

    def search(self, word: str) -> None:
        self.call("GET", f"{self.api}/examples", params={"limit": 10, "q": word})

    def statistics(self) -> None:
        self.call("GET", f"{self.api}/metrics/span-distribution")
