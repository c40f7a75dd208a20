"""scripts/run and scripts/install, with stand-ins for pip, the machine's programs and the hub.

`python -m benchmarks install` runs them with the real ones.
"""

import os
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil
import pytest

from benchmarks._programs import dex_environment, wait_for
from tests.server import Person, Server
from tests.services.programs import is_alive
from tests.services.venvs import borrowing_venv

ROOT = Path(__file__).parents[2]
# It notes what it is asked for. It fails on what `refused` names, and waits while `held` exists.
PIP = """
import sys, time
from pathlib import Path
clone = Path(sys.prefix).parent
asked = " ".join(sys.argv[1:] + (sys.stdin.read().split() if "/dev/stdin" in sys.argv else []))
with (clone / "asked").open("a") as file:
    print(asked, file=file)
while "onnxruntime" in asked and (clone / "held").exists():
    time.sleep(0.05)
sys.exit((clone / "refused").exists() and (clone / "refused").read_text() in asked)
"""


def write_program(path, script):
    path.write_text(f"#!/usr/bin/env bash\n{script}\n")
    path.chmod(0o755)


@pytest.fixture
def clone(tmp_path, monkeypatch):
    """The scripts, on a machine with no GPU and no compiler."""
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    for name in ("pyproject.toml", "requirements.txt", "requirements-extras.txt"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "bin").mkdir()
    write_program(tmp_path / "bin/nvidia-smi", "exit 9")
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("CXX", "no-such-compiler")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    return tmp_path


@pytest.fixture
def packages(clone):
    """The site-packages of a .venv that lacks KenLM."""
    packages = borrowing_venv(clone / ".venv")
    for link in (packages / "pip", *packages.glob("kenlm*")):
        link.unlink(missing_ok=True)
    (packages / "pip.py").write_text(f"if __name__ == '__main__':\n    exec({PIP!r})")
    write_program(clone / ".venv/bin/dex", f'exec "{clone}/.venv/bin/python" -m dexweb "$@"')
    return packages


@pytest.fixture
def mirror():
    """A hub that answers 404, once `may_answer` is set."""

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            server.paths.append(self.path)
            server.may_answer.wait()
            self.send_error(404)

        do_GET = do_HEAD

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.paths = []
        server.may_answer = threading.Event()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.may_answer.set()
        server.shutdown()


def install(clone, *extras, **settings):
    command = [clone / "scripts/install", *extras]
    return subprocess.run(command, env=os.environ | settings, capture_output=True, text=True)


def asked(clone):
    return (clone / "asked").read_text()


def run(clone, *options, **settings):
    command = [clone / "scripts/run", "--port", "0", "--no-workers", *options]
    return Server(clone, command=command, **settings)


def test_an_old_python_is_named_and_leaves_nothing_in_a_newer_one_s_way(clone):
    old = clone / "bin/python3"
    write_program(old, '[ "$1" = -V ] && echo Python 3.10.13')
    refused = install(clone, PYTHON="")
    assert refused.returncode == 1
    assert "needs Python 3.11 or later, and python3 is Python 3.10.13" in refused.stderr
    assert not (clone / ".venv").exists()

    (clone / ".venv/bin").mkdir(parents=True)  # As earlier releases left it.
    (clone / ".venv/bin/python").symlink_to(old)
    newer = clone / "bin/newer"
    write_program(newer, f'exec "{sys.executable}" "$@" --without-pip')
    (clone / "pip.py").write_text("")
    assert install(clone, PYTHON=str(newer)).returncode == 0
    assert (clone / ".venv/bin/python").resolve() == Path(sys.executable).resolve()


def test_no_cuda_and_no_kenlm_is_in_the_way_of_an_ordinary_machine(clone, packages):
    assert install(clone, "encoder").returncode == 0
    assert " onnxruntime " in asked(clone)
    locked = (ROOT / "requirements-extras.txt").read_text()
    assert not any(word in asked(clone) + locked for word in ("gpu", "cuda", "nvidia", "torch"))
    assert "kenlm" not in (ROOT / "requirements.txt").read_text()


@pytest.mark.parametrize("is_refused", [False, True])
def test_a_gpu_gets_its_runtime_if_that_can_be_installed(clone, packages, is_refused):
    write_program(clone / "bin/nvidia-smi", "echo GPU 0")
    if is_refused:
        (clone / "refused").write_text("onnxruntime-gpu")
    assert install(clone, "encoder").returncode == 0
    *_, for_gpu, the_rest = asked(clone).splitlines()
    assert "onnxruntime-gpu[cuda,cudnn]==1." in for_gpu
    assert ("onnxruntime" in the_rest) == is_refused


def test_with_no_compiler_it_runs_without_kenlm_and_says_so(clone, packages):
    with run(clone, "--light") as server:
        wait_for(lambda: "DEX runs without KenLM" in server.output)
        assert server.first_link
    assert len(asked(clone).splitlines()) == 1


@pytest.mark.slow
def test_it_serves_while_the_encoder_is_fetched_from_a_mirror(
    clone, packages, mirror, light_install
):
    hub = {"HF_ENDPOINT": f"http://127.0.0.1:{mirror.server_port}", "HF_HOME": str(clone / "hub")}
    with run(clone, DEX_CACHE=light_install["DEX_CACHE"], **hub) as server:
        lead = Person(server, "lead")

        def home():
            return lead.opener.open(server.url).read().decode()

        wait_for(lambda: mirror.paths)
        assert "still installing" in home()
        mirror.may_answer.set()
        wait_for(lambda: "The next start tries again" in server.output)
        assert "HF_ENDPOINT" in server.output
        assert "could not be installed" in home()
        assert "still installing" not in home()


def test_the_installing_ends_with_the_server(clone, packages):
    (packages / "onnxruntime").unlink()
    (clone / "held").touch()
    with run(clone) as server:
        wait_for(lambda: "onnxruntime" in asked(clone))
        (packages / "onnxruntime").mkdir()  # Half unpacked.
        assert not has_encoder_packages(clone)
        installers = psutil.Process(server.process.pid).children(recursive=True)
        server.process.kill()
    wait_for(lambda: not any(map(is_alive, installers)))
    assert has_encoder_packages(clone)


def has_encoder_packages(clone):
    code = "from extraction.taggers.encoders import can_run_encoders; print(can_run_encoders())"
    command = [clone / ".venv/bin/python", "-c", code]
    return subprocess.check_output(command, env=dex_environment(clone), text=True) == "True\n"
