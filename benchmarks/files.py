"""Reading real files rightly, and large ones in linear time and bounded memory."""

import random
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click

from benchmarks._documents import DOCUMENTS
from extraction.formats import WRITERS, read_records, write_records
from extraction.formats.registry import FORMATS
from extraction.messages import InputError
from extraction.records import Record, Span

TIMED = (*WRITERS, *DOCUMENTS)
MAX_GROWTH = 12
MAX_MEGABYTES = 500


class Expected(NamedTuple):
    rows: int
    spans: int = 0
    first_id: str = ""


# The counts that the sample folder's README states. No rows means a refusal.
SAMPLES = {
    "jira-export.csv": Expected(71, first_id="SCRUM-80"),
    "semicolon-en.csv": Expected(625),
    "zentao-gbk.csv": Expected(14),
    "utf16.csv": Expected(3),
    "feature-list-zh.xlsx": Expected(24),
    "function-points-zh.xlsx": Expected(12),
    "srs-zh.docx": Expected(44, first_id="FR-001-01"),
    "srs-en.docx": Expected(38, first_id="FR-01"),
    "srs-zh.pdf": Expected(44, first_id="FR-001-01"),
    "requirements-en.pdf": Expected(8, first_id="APP-001"),
    "srs-zh.md": Expected(25, first_id="FR-01"),
    "legacy-zh.doc": Expected(0),
    "reqif-studio.reqif": Expected(16, first_id="REQ-21"),
    "reqif-editor.reqifz": Expected(8, first_id="REQ_10"),
    "doccano-triples-zh.jsonl": Expected(20, 33, "41"),
    "doccano-relations.jsonl": Expected(1, 4),
    "label-studio.json": Expected(10, 71, "11"),
    "brat-protocol.ann": Expected(25, 107),
    "bio-en.conll": Expected(14, 68),
}


def check_samples(folder: Path) -> list[str]:
    """The first text is checked against the README itself, where it is quoted."""
    readme = (folder / "README.md").read_text(encoding="utf-8").splitlines()
    missed = []
    for name, expected in SAMPLES.items():
        try:
            records = list(read_records(folder / name))
        except InputError:
            records = []
        found = Expected(
            len(records),
            sum(len(record.names) for record in records),
            records[0].id if records else "",
        )
        stated = next(
            line for line in readme if line.startswith(f"| `{name.replace('.ann', '.txt')}`")
        ).split("|")[-2]
        is_right = found == expected and (
            not records or records[0].text.startswith(stated.split('"')[1])
        )
        click.echo(
            f"{name:26} {found.rows:4} rows {found.spans:4} spans  {'right' if is_right else 'WRONG'}"
        )
        missed += [] if is_right else [name]
    return missed


def generated(count: int) -> Iterator[Record]:
    """Chinese and English in turn, with three spans each."""
    chance = random.Random(0)
    patterns = [
        (
            "The clerk shall record the {} with its {} and see each {} of branch {}.",
            ["sales order", "invoice", "customer"],
        ),
        (
            "管理员可以登记{}及其{}，并按日期查询{}，适用于第{}号网点。",
            ["销售订单", "发票", "客户信息"],
        ),
    ]
    for number in range(count):
        pattern, names = patterns[number % 2]
        text = pattern.format(*chance.sample(names, 3), number)
        spans = tuple(
            sorted(Span(text.index(name), text.index(name) + len(name)) for name in names)
        )
        yield Record(
            text,
            spans,
            f"R-{number}",
            module=f"Module {number // 500}",
            columns={"Priority": "High"},
        )


def _measure(format: str, action: str, count: int, path: Path) -> tuple[float, float]:
    import resource

    started = time.process_time()
    if action == "read":
        rows = spans = 0
        for record in read_records(path):
            rows, spans = rows + 1, spans + len(record.names)
        if rows != count or (format not in (*DOCUMENTS, "docx") and spans != 3 * count):
            raise RuntimeError(f"{format} lost rows or spans")
    elif format in DOCUMENTS:
        path.write_text("".join(DOCUMENTS[format](generated(count))), encoding="utf-8")
    else:
        with path.open("wb") as stream:
            write_records(generated(count), format, stream)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1e6 if sys.platform == "darwin" else 1e3
    )
    return time.process_time() - started, peak


def check_growth(rows: int, formats: tuple[str, ...]) -> list[str]:
    missed = []
    click.echo(f"{'':25} Rows      Time  Growth     Peak")
    # A new process for each run, so that each peak is its own.
    with (
        TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool,
    ):
        for format in formats:
            # A document is parsed in one piece, and so has a lower limit.
            most = rows // 5 if format in ("markdown", "docx") else rows
            for action in ("write", "read"):
                paths = {
                    count: Path(folder, f"{count}{FORMATS[format].suffix}")
                    for count in (most // 10, most)
                }
                runs = [
                    pool.submit(_measure, format, action, *run).result() for run in paths.items()
                ]
                (small, _), (large, peak) = runs
                if action == "read" or format in WRITERS:
                    click.echo(
                        f"{format:13} {action:6} {most:9,} {large:7.2f} s {large / small:7.1f} {peak:5.0f} MB"
                    )
                    missed += (
                        [f"{format} {action}"]
                        if large > MAX_GROWTH * small or peak > MAX_MEGABYTES
                        else []
                    )
    return missed


@click.command()
@click.argument(
    "samples", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path)
)
@click.option("--rows", default=100_000, help="The larger size; 0 checks only the samples.")
@click.option(
    "--format", "formats", multiple=True, type=click.Choice(TIMED), help="By default, all."
)
@click.option(
    "--check", is_flag=True, help="Fail if a sample is read wrongly or a target is missed."
)
def command(samples: Path | None, rows: int, formats: tuple[str, ...], check: bool) -> None:
    """Check the files in the folder SAMPLES, and time each format at two sizes, in CPU seconds."""
    missed = check_samples(samples) if samples else []
    missed += check_growth(rows, formats or TIMED) if rows else []
    if check and missed:
        raise click.ClickException(f"Missed: {', '.join(missed)}")
