import shutil
import struct
import subprocess
import sys
import threading
from email.message import EmailMessage
from http.server import BaseHTTPRequestHandler, HTTPServer

import psutil
import pytest

from extraction.formats import limits
from extraction.formats.programs import run_limited
from extraction.formats.word import legacy
from extraction.messages import InputError

needs_libreoffice = pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
EXPECTED = [("FR-1", "登记入库单", "库存"), ("FR-2", "查询库存", "库存")]
ROWS = [("编号", "需求描述"), ("FR-1", "登记入库单"), ("FR-2", "查询库存")]


def compound_file(name, data):
    """An Office 97 container with one stream of eight sectors."""
    end = -2

    def entry(name, kind, child, start, size):
        encoded = f"{name}\0".encode("utf-16-le")
        fields = (encoded, len(encoded), kind, 1, -1, -1, child, start, size)
        return struct.pack("<64sHBBiii36xiQ", *fields)

    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(16)
    header += struct.pack("<5H10x9i", 62, 3, 0xFFFE, 9, 6, 1, 1, 0, 4096, end, 0, end, 0, 0)
    chains = struct.pack("<10i", -3, end, *range(3, 10), end)
    directory = entry("Root Entry", 5, 1, end, 0) + entry(name, 2, -1, 2, 4096)
    sectors = header.ljust(512, b"\xff") + chains.ljust(512, b"\xff") + directory.ljust(512, b"\0")
    return sectors + data.ljust(4096, b"\0")


@pytest.fixture
def server():
    """A local web server, and the paths that were asked of it."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def log_request(self, *_arguments):
            asked.append(self.path)

    with HTTPServer(("127.0.0.1", 0), Handler) as running:
        threading.Thread(target=running.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{running.server_port}", asked
        running.shutdown()


def web_page(address):
    rows = "".join(f"<tr><td>{id}</td><td><span>{text}</span></td></tr>" for id, text in ROWS)
    return (
        f'<html><head><meta charset="utf-8"><link rel="stylesheet" href="{address}/a.css"></head>'
        f'<body><h1>库存</h1><table>{rows}</table><p><img src="{address}/b.png" width="9"></p>'
        "</body></html>"
    )


def summary(result):
    return [(record.id, record.text, record.module) for record in result.records]


@needs_libreoffice
@pytest.mark.parametrize(("kind", "name"), [("doc", "a.wps"), ("rtf", "a.doc")])
def test_headings_and_tables_are_read_and_links_are_not_followed(
    read, save, tmp_path, server, kind, name
):
    address, asked = server
    original = save("original.html", web_page(address))
    profile = f"-env:UserInstallation={tmp_path.as_uri()}/profile"
    command = ["soffice", profile, "--headless", "--infilter=HTML (StarWriter)"]
    command += ["--convert-to", kind, "--outdir", tmp_path, original]
    subprocess.run(command, check=True, capture_output=True)
    content = (tmp_path / f"original.{kind}").read_bytes()
    assert kind != "doc" or address.encode("utf-16-le") in content
    asked.clear()
    assert summary(read(name, content)) == EXPECTED
    assert asked == []


@needs_libreoffice
@pytest.mark.parametrize("is_packed", [False, True])
def test_a_web_page_under_the_name_doc(read, server, is_packed):
    address, asked = server
    page = web_page(address)
    packed = EmailMessage()
    packed.set_content(page, subtype="html", cte="quoted-printable")
    assert summary(read("a.doc", bytes(packed) if is_packed else page.encode("gbk"))) == EXPECTED
    assert asked == []


def test_plain_text_under_the_name_doc(read):
    assert read("a.doc", "Save the order.\nPrint it.").texts == ["Save the order.", "Print it."]


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (compound_file("WordDocument", b"\xec\xa5" + bytes(9) + b"\x01"), "password"),
        (compound_file("EncryptedPackage", b""), "password"),
        (compound_file("CONTENTS", b""), "save it as .docx"),
        (compound_file("WordDocument", b"")[:700], "damaged"),
        pytest.param(compound_file("WordDocument", b"?"), "damaged", marks=needs_libreoffice),
    ],
    ids=["locked doc", "locked docx", "other program", "cut off", "nonsense"],
)
def test_refusals_say_what_to_do(read, content, advice):
    with pytest.raises(InputError, match=advice):
        read("a.doc", content)


def test_without_libreoffice_the_message_says_what_to_install(read, monkeypatch):
    monkeypatch.setattr(legacy, "_PROGRAMS", ())
    with pytest.raises(InputError, match="apt install libreoffice-writer-nogui"):
        read("a.doc", compound_file("WordDocument", b""))


def test_a_program_past_its_time_is_ended_with_all_that_it_started(monkeypatch, tmp_path):
    monkeypatch.setattr(limits, "MAX_PROGRAM_SECONDS", 2)
    script = (
        "import pathlib, subprocess, sys\n"
        "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)'])\n"
        "pathlib.Path(sys.argv[1]).write_text(str(child.pid))\n"
        "child.wait()"
    )
    with pytest.raises(InputError, match="more than 2 seconds"):
        run_limited([sys.executable, "-c", script, str(tmp_path / "pid")])
    pid = int((tmp_path / "pid").read_text())
    children = [process for process in psutil.process_iter() if process.pid == pid]
    alive = psutil.wait_procs(children, timeout=3)[1]
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in alive)
