"""`dex prepare` against a hub of the test's own."""

import hashlib
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from extraction.taggers.encoders import encoder_choice, encoder_folder

PINNED = encoder_choice("zh").revision
LATER = "f" * 40


@pytest.fixture
def hub(tiny_encoder, tmp_path, monkeypatch):
    """Its main branch has moved on from the pinned revision."""

    class Files(BaseHTTPRequestHandler):
        def do_HEAD(self):
            if not server.is_up:
                self.send_error(403)
                return b""
            revision, name = self.path.split("/")[-2:]
            content = (tiny_encoder / name).read_bytes()
            self.send_response(200)
            self.send_header("X-Repo-Commit", LATER if revision == "main" else revision)
            self.send_header("ETag", hashlib.sha256(content).hexdigest())
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            return content

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

    with ThreadingHTTPServer(("127.0.0.1", 0), Files) as server:
        server.is_up = True
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.delenv("DEX_ENCODER")
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))
        monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
        yield server
        server.shutdown()


def python(*arguments):
    """The hub's client reads its settings once, so it needs a process of its own."""
    environment = os.environ | {"NO_PROXY": "127.0.0.1"}
    command = [sys.executable, *arguments]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def download():
    python("-c", "from extraction.taggers.encoders import download; download('zh')")


def test_the_pinned_revision_is_used_unless_a_setting_names_another(hub, monkeypatch):
    download()
    assert encoder_folder("zh").name == PINNED
    with monkeypatch.context() as changed:
        changed.setenv("DEX_ENCODER_ZH", encoder_choice("zh").source + "@main")
        assert encoder_folder("zh") is None
        download()
        assert encoder_folder("zh").name == LATER
    assert encoder_folder("zh").name == PINNED


def test_without_the_hub_it_fails_and_names_the_setting_for_a_mirror(hub):
    hub.is_up = False
    result = python("-m", "dexweb", "prepare", "--language", "zh")
    assert result.returncode == 1
    assert "HF_ENDPOINT" in result.stderr
    assert result.stdout == "zh: ready, with the crf tagger\n"
