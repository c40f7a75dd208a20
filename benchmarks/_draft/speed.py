"""Times `dex draft` against `dex extract`."""

import os
import resource
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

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
    """Specifications of the starter corpus, one after another."""
    texts = [plain_text(path) for path in specification_files(language)]
    whole = "\n\n".join(texts).encode()
    return whole[: pages * BYTES_A_PAGE].decode(errors="ignore")


def _run(arguments: Sequence[str | Path], environment: dict[str, str]) -> float:
    """The CPU time of a `dex` command."""
    Path(environment["DEX_CACHE"], "vectors.sqlite3").unlink(missing_ok=True)
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [sys.executable, "-m", "dexweb", *map(str, arguments)]
    subprocess.run(command, env=os.environ | environment, check=True, capture_output=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def timings() -> Iterator[Timing]:
    with TemporaryDirectory() as folder:
        file = Path(folder, "specification.md")
        for install, switch in (
            ("light", "off"),
            ("as installed", os.environ.get("DEX_ENCODER", "")),
        ):
            environment = {"DEX_CACHE": folder, "DEX_ENCODER": switch, "OMP_NUM_THREADS": "1"}
            for language in LANGUAGES:
                file.write_text(_document(language, 1), encoding="utf-8")
                _run(["extract", file], environment)  # Builds the starter model.
            for language in LANGUAGES:
                for pages in PAGES:
                    file.write_text(_document(language, pages), encoding="utf-8")
                    extract = _run(["extract", file], environment)
                    draft = _run(["draft", file], environment)
                    yield Timing(install, language, pages, extract, draft)
