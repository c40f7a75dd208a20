"""Times 300 pages from upload to draft, against an older checkout's upload to suggestions."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click

import extraction
from benchmarks._draft.speed import BYTES_A_PAGE
from benchmarks._web.dex import Dex
from benchmarks._web.rows import write_distinct_rows, write_rows
from benchmarks._web.specification import as_word
from benchmarks._web.table import Table
from extraction.cache import cache_folder
from extraction.text import LANGUAGES

DOCUMENTS = ("mixed", *LANGUAGES)
_ROWS_A_PAGE = 10
_LEAST_WITH_BFLOAT16 = 2
_LEAST_WITHOUT = 3
_PAUSE = 1  # Asking more often whether it is done would take much of the server's time.
_PACKAGES = ("annotation", "counting", "dexweb", "extraction", "frontend")
_ASKS_FOR_BFLOAT16 = "from extraction.taggers.vectors import fast_float; print(fast_float())"


class Version(NamedTuple):
    """A checkout, and the Python that has its dependencies."""

    checkout: Path
    python: str
    cache: Path

    @property
    def settings(self) -> dict[str, str]:
        return {"PYTHONPATH": str(self.checkout), "DEX_CACHE": str(self.cache), "DEX_ENCODER": "on"}

    def run(self, *arguments: str) -> str:
        command = [self.python, "-P", *arguments]
        return subprocess.check_output(command, env=os.environ | self.settings, text=True)


class Times(NamedTuple):
    clock: float
    cpu: float


def compare(older_checkout: Path, documents: Sequence[str], pages: int) -> Table:
    # The caches outlast a run, as the older version takes minutes to build its starter models.
    caches = cache_folder() / "against-older"
    ours = Version(Path(extraction.__file__).parents[1], sys.executable, caches / "ours")
    older = Version(older_checkout, str(older_checkout / ".venv/bin/python"), caches / "older")
    for version in (ours, older):
        if "crf" in version.run("-m", "dexweb", "prepare"):
            raise click.ClickException(f"{version.python} cannot run {version.checkout}'s encoder.")

    table = Table("To the draft", "Older, to suggestions")
    with TemporaryDirectory(prefix="dex-benchmark-") as folder:
        rivals = list(_rivals(older, Path(folder, "older")))
        for document in documents:
            file = _write(document, pages, Path(folder))
            their_times = [_upload(rival, file, to_draft=False) for _, rival, _ in rivals]
            own = _upload(ours, file, to_draft=True)
            for (numbers, _, least), theirs in zip(rivals, their_times, strict=True):
                name = f"{document}, {numbers}"
                table.add(f"{name}, by the clock", own.clock, theirs.clock, "s", least=least)
                table.add(f"{name}, CPU time", own.cpu, theirs.cpu, "s", least=least)
    return table


def _rivals(older: Version, copy: Path) -> Iterator[tuple[str, Version, float]]:
    """Gives the older version in each number format that this CPU has, with the target."""
    if "bfloat16" in older.run("-c", _ASKS_FOR_BFLOAT16):
        yield "bfloat16", older, _LEAST_WITH_BFLOAT16
    # It has no setting for this, so a copy is changed.
    for package in _PACKAGES:
        shutil.copytree(older.checkout / package, copy / package)
    with (copy / "extraction/taggers/vectors.py").open("a", encoding="utf-8") as source:
        source.write("\nfast_float = lambda: torch.float32\n")
    yield "float32", older._replace(checkout=copy), _LEAST_WITHOUT


def _write(document: str, pages: int, folder: Path) -> Path:
    """Gives a Word file of nothing but requirements, since the older version skips chapters."""
    rows = folder / f"{document}.jsonl"
    if document == "mixed":
        write_rows(rows, pages * _ROWS_A_PAGE)
    else:
        write_distinct_rows(rows, document, pages * BYTES_A_PAGE)
    return as_word(rows)


def _upload(version: Version, file: Path, *, to_draft: bool) -> Times:
    """Uses a new server, which has neither a model in memory nor a vector in its cache."""
    (version.cache / "vectors.sqlite3").unlink(missing_ok=True)
    settings = version.settings
    with Dex(python=version.python, pause=_PAUSE, **settings) as dex:
        dex.new_project()
        dex.settle()
        before = Times(time.perf_counter(), dex.cpu_seconds())
        dex.upload(file, drafts=to_draft)
        times = Times(time.perf_counter() - before.clock, dex.cpu_seconds() - before.cpu)
        jobs = dex.jobs()
        if errors := [job["error"] for job in jobs if job["error"]]:
            raise RuntimeError(errors[0])
        if to_draft and not any(job["kind"] == "draft" for job in jobs):
            raise RuntimeError("No job made a draft.")
        click.echo(f"{file.name}: {dex.settle():,} requirements in {version.checkout}", err=True)
    return times
