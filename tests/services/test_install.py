"""Installs DEX as its users do.

Only the dependencies are borrowed from the environment that runs the tests.
"""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from benchmarks._programs import dex_environment, wait_for
from tests.server import PASSWORD, Person, Server
from tests.services.programs import is_alive
from tests.services.venvs import borrowing_venv

ROOT = Path(__file__).parents[2]


def run(*command, cwd, env=None):
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(autouse=True)
def no_path_to_this_checkout(monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree, committed somewhere else."""
    folder = tmp_path_factory.mktemp("repository")
    for name in run(
        "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT
    ).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run(
        "git",
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.test",
        "commit",
        "-m",
        "Copy",
        cwd=folder,
    )
    return folder


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_dex_serves_pages_static_files_and_jobs(
    source, repository, tmp_path, light_install
):
    packages = borrowing_venv(tmp_path / "venv")
    python = tmp_path / "venv/bin/python"
    wanted = f"git+{repository.as_uri()}"
    if source == "wheel":
        run(
            sys.executable,
            "-m",
            "build",
            "--no-isolation",
            "--outdir",
            "dist",
            repository,
            cwd=tmp_path,
        )
        wanted = next(tmp_path.glob("dist/*.whl"))
    options = [
        "--no-index",
        "--no-deps",
        "--no-build-isolation",
        "--ignore-installed",
        "--no-cache-dir",
        "--no-compile",
    ]
    run(python, "-m", "pip", "install", *options, wanted, cwd=tmp_path)
    assert run(python, "-c", "import frontend; print(frontend.__file__)", cwd=tmp_path).startswith(
        str(packages)
    )

    with Server(tmp_path, dex=[tmp_path / "venv/bin/dex"], **light_install) as server:
        lead = Person(server, "lead")
        project = lead.new_project("Clerks shall print the monthly invoice.")
        assert [(job["kind"], job["state"]) for job in lead.jobs() if job["state"] != "done"] == []
        assert lead.rows(project)[0]["suggestions"]
        for path in (
            f"{project}/label/",
            "static/css/base.css",
            "static/django_htmx/htmx-2.min.js",
        ):
            assert lead.opener.open(f"{server.url}/{path}").read()


@pytest.fixture
def manage(repository, tmp_path):
    """`python manage.py`, after `pip install -r requirements.txt`: DEX itself is not installed."""
    borrowing_venv(tmp_path / "venv")
    return [tmp_path / "venv/bin/python", repository / "manage.py"]


def test_runserver_gives_the_working_app(manage, tmp_path, light_install):
    (tmp_path / "data/queue").mkdir(parents=True)
    for name in ("", "quick", "training", "celery"):  # As a crash could leave them.
        (tmp_path / f"data/queue/{name}.exchange").touch()
    with Server(tmp_path, command=[*manage, "runserver", "localhost:0"], **light_install) as server:
        (reloaded,) = psutil.Process(server.process.pid).children()
        try:
            lead = Person(server, "lead")
            project = lead.new_project("Clerks shall print the monthly invoice.")
            assert lead.rows(project)[0]["suggestions"]
        finally:
            workers = reloaded.children()
            reloaded.terminate()
    assert len(workers) == 2
    wait_for(lambda: not any(map(is_alive, workers)))


def test_createsuperuser_needs_no_step_before_it(manage, tmp_path):
    values = dex_environment(tmp_path, DJANGO_SUPERUSER_PASSWORD=PASSWORD)
    run(*manage, "createsuperuser", "--no-input", "--username", "lead", cwd=tmp_path, env=values)
    with closing(sqlite3.connect(tmp_path / "data/dex.sqlite3")) as database:
        accounts = database.execute("SELECT username, is_admin FROM annotation_user").fetchall()
    assert accounts == [("lead", True)]
    assert run(*manage, "--version", cwd=tmp_path).startswith("dex, version 0.")
