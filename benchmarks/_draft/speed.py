"""Times `dex draft` against `dex extract`."""

import os
import resource
import subprocess
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks._programs import DEX
from extraction.starter.specifications import plain_text, specification_files
from extraction.text import LANGUAGES

PAGES = (30, 300)
BYTES_A_PAGE = 2400  # 800 Chinese characters, or 400 English words.


class Timing(NamedTuple):
    install: str
    language: str
    pages: int
    extract: float
    draft: float
    """Each in seconds of CPU, for the whole command, with no vectors cached."""


def _document(language: str, pages: int) -> str:
    """Joins specifications of the starter corpus into a document of that many pages."""
    texts = [plain_text(path) for path in specification_files(language)]
    whole = "\n\n".join(texts).encode()
    return whole[: pages * BYTES_A_PAGE].decode(errors="ignore")


def _children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _time_command(name: str, file: Path, settings: dict[str, str]) -> float:
    """Runs a `dex` command on a file with no vectors cached, and gives its CPU time."""
    Path(settings["DEX_CACHE"], "vectors.sqlite3").unlink(missing_ok=True)
    before = _children_cpu_seconds()
    subprocess.run([*DEX, name, file], env=os.environ | settings, check=True, capture_output=True)
    return _children_cpu_seconds() - before


def time_draft_and_extract() -> Iterator[Timing]:
    """Times both commands in each install and language, on the short and then the long document."""
    encoder_settings = {"light": "off", "as installed": os.environ.get("DEX_ENCODER", "")}
    with TemporaryDirectory() as folder:
        file = Path(folder, "specification.md")
        for install, encoder in encoder_settings.items():
            settings = {"DEX_CACHE": folder, "DEX_ENCODER": encoder, "OMP_NUM_THREADS": "1"}
            for language in LANGUAGES:
                file.write_text(_document(language, 1), encoding="utf-8")
                _time_command("extract", file, settings)  # Builds the starter model.
            for language, pages in product(LANGUAGES, PAGES):
                file.write_text(_document(language, pages), encoding="utf-8")
                extract = _time_command("extract", file, settings)
                draft = _time_command("draft", file, settings)
                yield Timing(install, language, pages, extract, draft)
