"""Installs DEX as its users do.

Only the dependencies are borrowed from the environment that runs the tests.
"""

import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.server import Person, Server

ROOT = Path(__file__).parents[2]


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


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


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_dex_serves_pages_static_files_and_jobs(
    source, repository, tmp_path, light_install
):
    run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=tmp_path)
    python, packages = tmp_path / "venv/bin/python", next(tmp_path.glob("venv/lib/*/site-packages"))
    # A plain path, so the .pth file there that leads to the checkout is not read.
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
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
