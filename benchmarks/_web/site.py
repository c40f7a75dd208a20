"""What the two servers have in common: processes, a signed-in session, and a labelling page."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import psutil
import requests

from benchmarks._programs import free_port, start_server, wait_for
from extraction.cache import cache_folder

if TYPE_CHECKING:
    from playwright.sync_api import Response

FETCHES = ("fetch", "xhr")
PASSWORD = "nine amber ledgers"
AN_HOUR = 3600


def installed(name: str, packages: list[str]) -> Path:
    """Gives the virtual environment that has the program, and makes it on first use."""
    venv = cache_folder() / name
    if not (venv / "bin" / name).exists():
        subprocess.run([sys.executable, "-m", "venv", venv], check=True)
        subprocess.run([venv / "bin/pip", "install", "--quiet", *packages], check=True)
    return venv


class Site:
    csrf_cookie: str

    def __init__(self) -> None:
        self.closing = ExitStack()
        self.folder = Path(
            self.closing.enter_context(tempfile.TemporaryDirectory(prefix="dex-benchmark-"))
        )
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.session = requests.Session()
        self.session.trust_env = False
        self.processes: list[psutil.Process] = []

    def __enter__(self) -> Self:
        with self.closing:
            self.start()
            self.closing = self.closing.pop_all()
        return self

    def __exit__(self, *error: object) -> None:
        self.closing.close()

    def start(self) -> None:
        raise NotImplementedError

    def launch(self, *command: str | Path, **settings: str) -> None:
        process = start_server(command, self.folder, environment=os.environ | settings)
        self.closing.callback(process.wait)
        self.closing.callback(process.terminate)
        self.processes.append(psutil.Process(process.pid))

    def wait_until_up(self, seconds: float = 120) -> None:
        def answers() -> bool:
            try:
                return self.session.get(self.url).ok
            except requests.ConnectionError:
                return False

        wait_for(answers, seconds)

    def call(self, method: str, path: str, **options: Any) -> requests.Response:
        headers = {"X-CSRFToken": self.session.cookies.get(self.csrf_cookie) or ""}
        response = self.session.request(method, self.url + path, headers=headers, **options)
        if not response.ok:
            raise RuntimeError(f"{method} {path}: {response.status_code} {response.text[:300]}")
        return response

    def family(self) -> list[psutil.Process]:
        family = list(self.processes)
        for process in self.processes:
            family += process.children(recursive=True)
        return family

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Stops all its processes meanwhile, so that another server has the machine to itself."""
        family = self.family()
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.suspend()
        try:
            yield
        finally:
            for process in family:
                with suppress(psutil.NoSuchProcess):
                    process.resume()

    def megabytes(self) -> float:
        """Proportional set size, which shares out the pages that processes have in common."""
        return sum(each.memory_full_info().pss for each in self.family()) / 2**20

    def cpu_seconds(self) -> float:
        """Of all its processes, and of those that they started and that have ended."""
        return sum(sum(each.cpu_times()[:4]) for each in self.family())

    @contextmanager
    def opened(self, path: str) -> Iterator[list["Response"]]:
        """Opens the page in a browser, and gives all that it was sent."""
        from playwright.sync_api import sync_playwright

        answers: list[Response] = []
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.context.add_cookies(
                [
                    {"name": name, "value": value, "url": self.url}
                    for name, value in self.session.cookies.items()
                ]
            )
            page.route(lambda url: not url.startswith(self.url), lambda route: route.abort())
            page.on("response", lambda answer: answers.append(answer))
            page.goto(self.url + path, wait_until="networkidle", timeout=0)
            yield answers

    def script_kilobytes(self, path: str) -> float:
        with self.opened(path) as answers:
            scripts = [each for each in answers if each.request.resource_type == "script"]
            return sum(len(answer.body()) for answer in scripts) / 1000

    def paths_read_by(self, path: str) -> list[str]:
        """The page's own, and those that its scripts fetch as it opens."""
        with self.opened(path) as answers:
            read = [
                each for each in answers if each.request.resource_type in ("document", *FETCHES)
            ]
            return [answer.url.removeprefix(self.url) for answer in read]
