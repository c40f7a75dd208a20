"""Times the `dex` command and the Python API, neither of which needs a server."""

import gc
import subprocess
from collections.abc import Callable
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import TypeVar

import extraction
from benchmarks._programs import DEX, dex_environment
from benchmarks._scale.growth.inputs import ProjectFiles
from benchmarks._scale.growth.stopwatch import Interface, Stopwatch
from counting.audit import ClaimLine, audit
from counting.baseline import against_baseline
from counting.checks import check
from counting.counts import Count, total
from counting.differences import compare
from counting.draft import draft_count
from counting.report.content import Report
from counting.report.word import write_report
from counting.sheets import read_count_sheet, write_workbook
from counting.stored import from_json, to_json
from extraction.formats import read_passages
from extraction.glossary import build_glossary

T = TypeVar("T")
RULES = "cn-estimated@1"


def time_commands(stopwatch: Stopwatch, inputs: ProjectFiles, workbook: Path, folder: Path) -> None:
    """`folder` is that of the server, whose data is backed up. The model is left in it."""

    def run(*arguments: str | Path, installation: Path = folder) -> None:
        environment = dex_environment(installation, DEX_ENCODER="off")
        subprocess.run([*DEX, *arguments], env=environment, check=True, capture_output=True)

    repeatable: dict[str, list[str | Path]] = {
        "`dex --version`": ["--version"],
        "`dex --help`": ["--help"],
        "`dex convert`, Word to CSV": ["convert", inputs.word, "--to", "csv"],
        "`dex extract`": ["extract", inputs.word],
        "`dex draft`": ["draft", inputs.word],
        "`dex count`": ["count", workbook],
        "`dex train`": ["train", inputs.labelled, "--out", folder / "model"],
        "`dex evaluate`": ["evaluate", inputs.labelled, "--model", folder / "model"],
    }
    for name, arguments in repeatable.items():
        stopwatch.repeat(Interface.COMMAND, name, partial(run, *arguments))
    with stopwatch.timing(Interface.COMMAND, "`dex backup`"):
        run("backup", folder / "backup.zip")
    with stopwatch.timing(Interface.COMMAND, "`dex restore`"):
        run("restore", folder / "backup.zip", installation=folder / "restored")


def time_python(
    stopwatch: Stopwatch, inputs: ProjectFiles, workbook: Path, model_folder: Path
) -> None:
    """Each call is made once, since a second would find the first one's words in caches."""

    def timed(name: str, call: Callable[[], T]) -> T:
        gc.collect()  # Or a call would pay for the garbage of those before it.
        with stopwatch.timing(Interface.PYTHON, name):
            return call()

    texts = [record.text for record in inputs.requirements]
    passages = timed("`read_passages`, Word", lambda: list(read_passages(inputs.word)))
    timed("`extraction.train`", lambda: extraction.train(inputs.requirements))
    model = timed("`extraction.load`", lambda: extraction.load(model_folder))
    timed("`extraction.evaluate`", lambda: extraction.evaluate(model, inputs.requirements))
    timed("`Model.extract`", lambda: extraction.starter_model().extract(texts))
    timed("`build_glossary`", lambda: build_glossary(inputs.requirements))
    draft = timed("`draft_count`", lambda: draft_count([passages]))

    functions = timed("`read_count_sheet`, Excel", lambda: read_count_sheet(workbook).functions)
    count = Count(RULES, functions)
    baseline = read_count_sheet(inputs.baseline).functions
    claim = [ClaimLine(function, position) for position, function in enumerate(functions)]
    stored = timed("`to_json`", lambda: to_json(count))
    timed("`from_json`", lambda: from_json(Count, stored))
    timed("`total`", lambda: total(count))
    timed("`check`", lambda: check(functions, RULES, baseline=baseline))
    timed("`against_baseline`", lambda: against_baseline(functions, baseline))
    timed("`compare`", lambda: compare(draft.count, count))
    timed("`audit`", lambda: audit(count, claim))
    timed("`write_workbook`", lambda: write_workbook(count, BytesIO(), language="en"))
    timed("`write_report`", lambda: write_report(Report(count), BytesIO(), language="en"))
