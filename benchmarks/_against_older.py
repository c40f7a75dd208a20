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
from benchmarks._web.table import RatioTable
from extraction.cache import cache_folder
from extraction.text import LANGUAGES

DOCUMENTS = ("mixed", *LANGUAGES)
_ROWS_A_PAGE = 10
_LEAST_WITH_BFLOAT16 = 2
_LEAST_WITHOUT_BFLOAT16 = 3
_PAUSE = 1  # Asking more often whether it is done would take much of the server's time.
_PACKAGES = ("annotation", "counting", "dexweb", "extraction", "frontend")
_ASKS_FOR_BFLOAT16 = "from extraction.taggers.vectors import fast_float; print(fast_float())"


class Checkout(NamedTuple):
    """A copy of DEX, with the Python that has its dependencies and a cache of its own."""

    folder: Path
    python: str
    cache: Path

    @property
    def settings(self) -> dict[str, str]:
        return {"PYTHONPATH": str(self.folder), "DEX_CACHE": str(self.cache), "DEX_ENCODER": "on"}

    def run(self, *arguments: str) -> str:
        command = [self.python, "-P", *arguments]
        return subprocess.check_output(command, env=os.environ | self.settings, text=True)


class Rival(NamedTuple):
    """The older version in one number format, and how many times as fast this one must be."""

    number_format: str
    checkout: Checkout
    least_ratio: float


class UploadTime(NamedTuple):
    """In seconds."""

    clock: float
    cpu: float


def compare(older_checkout: Path, documents: Sequence[str], pages: int) -> RatioTable:
    """Prints a table of this checkout's times against the older one's, for each document."""
    # The caches outlast a run, as the older version takes minutes to build its starter models.
    caches = cache_folder() / "against-older"
    ours = Checkout(Path(extraction.__file__).parents[1], sys.executable, caches / "ours")
    older = Checkout(older_checkout, str(older_checkout / ".venv/bin/python"), caches / "older")
    for checkout in (ours, older):
        if "crf" in checkout.run("-m", "dexweb", "prepare"):
            raise click.ClickException(f"{checkout.python} cannot run {checkout.folder}'s encoder.")

    table = RatioTable("To the draft", "Older, to suggestions")
    with TemporaryDirectory(prefix="dex-benchmark-") as folder:
        rivals = list(_rivals(older, Path(folder, "older")))
        for document in documents:
            file = _write_document(document, pages, Path(folder))
            our_time = _time_upload(ours, file, to_draft=True)
            for rival in rivals:
                theirs = _time_upload(rival.checkout, file, to_draft=False)
                name = f"{document}, {rival.number_format}"
                least = rival.least_ratio
                table.add(f"{name}, by the clock", our_time.clock, theirs.clock, "s", least=least)
                table.add(f"{name}, CPU time", our_time.cpu, theirs.cpu, "s", least=least)
    return table


def _rivals(older: Checkout, copy: Path) -> Iterator[Rival]:
    """Gives the older version in each number format that this CPU has."""
    if "bfloat16" in older.run("-c", _ASKS_FOR_BFLOAT16):
        yield Rival("bfloat16", older, _LEAST_WITH_BFLOAT16)
    # It has no setting that forces float32, so a copy of its source is changed.
    for package in _PACKAGES:
        shutil.copytree(older.folder / package, copy / package)
    with (copy / "extraction/taggers/vectors.py").open("a", encoding="utf-8") as source:
        source.write("\nfast_float = lambda: torch.float32\n")
    yield Rival("float32", older._replace(folder=copy), _LEAST_WITHOUT_BFLOAT16)


def _write_document(document: str, pages: int, folder: Path) -> Path:
    """Gives a Word file of nothing but requirements, since the older version skips chapters."""
    rows = folder / f"{document}.jsonl"
    if document == "mixed":
        write_rows(rows, pages * _ROWS_A_PAGE)
    else:
        write_distinct_rows(rows, document, pages * BYTES_A_PAGE)
    return as_word(rows)


def _time_upload(checkout: Checkout, file: Path, *, to_draft: bool) -> UploadTime:
    """Uploads to a new server, which has neither a model in memory nor a vector in its cache."""
    (checkout.cache / "vectors.sqlite3").unlink(missing_ok=True)
    with Dex(python=checkout.python, pause=_PAUSE, **checkout.settings) as dex:
        dex.new_project()
        dex.settle()
        before = UploadTime(time.perf_counter(), dex.cpu_seconds())
        dex.upload(file, drafts=to_draft)
        times = UploadTime(time.perf_counter() - before.clock, dex.cpu_seconds() - before.cpu)
        jobs = dex.jobs()
        if errors := [job["error"] for job in jobs if job["error"]]:
            raise RuntimeError(errors[0])
        if to_draft and not any(job["kind"] == "draft" for job in jobs):
            raise RuntimeError("No job made a draft.")
        click.echo(f"{file.name}: {dex.settle():,} requirements in {checkout.folder}", err=True)
    return times
