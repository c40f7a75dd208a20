"""A real `dex serve`, and people who use its API."""

import json
import os
import re
from functools import cache
from http.cookiejar import CookieJar
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from benchmarks._faults.site import DexSite
from benchmarks._programs import DEX, dex_environment, new_database, start_server, wait_for

PASSWORD = "seven purple ledgers"


@cache
def migrated_database(postgres):
    """The name of a database to copy for each server, since migrating takes several seconds."""
    url = new_database(postgres)
    with TemporaryDirectory() as folder:
        DexSite(Path(folder), DEX_DATABASE_URL=url).dex("migrate")
    return url.rpartition("/")[2]


class Server:
    def __init__(self, folder, *arguments, dex=DEX, port=0, command=None, **settings):
        self.folder = folder
        self.log = folder / "log"
        if postgres := os.environ.get("DEX_TEST_POSTGRES"):
            database = new_database(postgres, template=migrated_database(postgres))
            settings = {"DEX_DATABASE_URL": database, **settings}
        self.log.write_text("")  # An earlier server may have run in this folder.
        self.process = start_server(
            command or [*dex, "serve", "--port", str(port), *arguments],
            folder,
            environment=dex_environment(folder, **settings),
            is_up=lambda: "Its data is in" in self.output,
        )
        self.url = re.search(r"running at (\S+)/", self.output)[1]

    @property
    def output(self):
        return self.log.read_text()

    @property
    def first_link(self):
        return wait_for(lambda: re.search(r"\S+/join/\S+", self.output))[0]

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.terminate()
        self.process.wait()
        print(self.output)


class Person:
    """Joins by a link, as anyone would, and then calls the API with that session."""

    def __init__(self, server, username, link=None):
        self.server, self.username, self.cookies = server, username, CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))
        url = server.url + link if link else server.first_link
        self.opener.open(url).close()
        form = {
            "username": username,
            "full_name": username.title(),
            "password1": PASSWORD,
            "password2": PASSWORD,
        }
        self.opener.open(
            url, urlencode({**form, "csrfmiddlewaretoken": self.cookie("dex_csrf")}).encode()
        ).close()

    def cookie(self, name):
        return next(cookie.value for cookie in self.cookies if cookie.name == name)

    def send(self, method, path, body=None, content_type="application/json"):
        headers = {"Content-Type": content_type, "X-CSRFToken": self.cookie("dex_csrf")}
        try:
            with self.opener.open(
                Request(f"{self.server.url}/api/{path}", body, headers, method=method)
            ) as response:
                return json.loads(response.read() or "null")
        except HTTPError as error:
            raise AssertionError(f"{method} {path}: {error.code} {error.read().decode()}") from None

    def call(self, method, path, **body):
        return self.send(method, path, None if method == "GET" else json.dumps(body).encode())

    def invite(self, project, username, *roles):
        return Person(
            self.server, username, self.call("POST", f"{project}/invitations", roles=roles)["link"]
        )

    def upload(self, project, name, content):
        fields = [
            b'name="at_once"\r\n\r\ntrue',
            f'name="file"; filename="{name}"\r\n\r\n'.encode() + content,
        ]
        body = b"".join(
            b"--edge\r\nContent-Disposition: form-data; " + field + b"\r\n" for field in fields
        )
        return self.send(
            "POST",
            f"{project}/imports",
            body + b"--edge--\r\n",
            "multipart/form-data; boundary=edge",
        )

    def new_project(self, *rows, name="Trial", trains=False):
        """Returns its path, once its rows (texts, or JSONL objects) have their suggestions."""
        project = f"projects/{self.call('POST', 'projects', name=name, trains=trains)['id']}"
        lines = (json.dumps({"text": row} if isinstance(row, str) else row) for row in rows)
        self.upload(project, "rows.jsonl", "\n".join(lines).encode())
        self.wait_for_jobs(project)
        return project

    def rows(self, project):
        return self.call("GET", f"{project}/requirements?limit=1000")["results"]

    def jobs(self):
        return self.call("GET", "jobs?limit=1000")["results"]

    def wait_for_jobs(self, project=None):
        """Given a project, it passes over the others' jobs: a large one's draft rests a minute."""

        def is_awaited(job):
            is_ours = not (project and job["project"]) or project == f"projects/{job['project']}"
            return is_ours and job["state"] in ("queued", "running")

        wait_for(lambda: not any(map(is_awaited, self.jobs())))
