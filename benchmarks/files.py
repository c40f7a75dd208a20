"""Reading real files rightly, and large ones in linear time and bounded memory."""

import random
import re
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import dropwhile
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click

from benchmarks._documents import DOCUMENTS
from benchmarks._web.rows import write_rows
from benchmarks._web.specification import as_pdf
from extraction.formats import WRITERS, ReadOptions, read_records, write_records
from extraction.formats.registry import FORMATS
from extraction.records import Record, Span

Action = Callable[[str, int, Path], None]

TIMED = (*WRITERS, *DOCUMENTS, "pdf")
SHARES = {"markdown": 0.2, "docx": 0.2, "pdf": 0.03}
"""Documents have lower limits. By default the PDF has over 300 pages."""
MAX_GROWTH = 12
MAX_MEGABYTES = 500


class Expected(NamedTuple):
    rows: int
    spans: int = 0
    first_id: str = ""
    among: str | None = None
    """A document's background is read too. This matches the id, or else module, of what counts."""
    labels: tuple[str, ...] | None = None
    """To choose, where the file's are all of people, companies and the like."""


# The counts that the sample folder's README states.
SAMPLES = {
    "jira-export.csv": Expected(71, first_id="SCRUM-80"),
    "semicolon-en.csv": Expected(625),
    "zentao-gbk.csv": Expected(14),
    "utf16.csv": Expected(3),
    "feature-list-zh.xlsx": Expected(24),
    "function-points-zh.xlsx": Expected(12),
    "srs-zh.docx": Expected(44, first_id="FR-001-01", among="N?FR-"),
    "srs-en.docx": Expected(38, first_id="FR-01", among="N?FR-"),
    "srs-zh.pdf": Expected(44, first_id="FR-001-01", among="N?FR-"),
    "requirements-en.pdf": Expected(8, first_id="APP-001", among="APP-"),
    "srs-zh.md": Expected(25, first_id="FR-01", among="FR-|4"),
    "legacy-zh.doc": Expected(11, among=""),
    "reqif-studio.reqif": Expected(16, first_id="REQ-21"),
    "reqif-editor.reqifz": Expected(8, first_id="REQ_10"),
    "doccano-triples-zh.jsonl": Expected(20, 33, "41"),
    "doccano-relations.jsonl": Expected(1, 4, labels=("ORG", "DATE", "PERSON")),
    "label-studio.json": Expected(10, 71, "11"),
    "brat-protocol.ann": Expected(25, 107),
    "bio-en.conll": Expected(14, 68),
}


def check_samples(folder: Path) -> list[str]:
    """The first text is checked against the README itself, where it is quoted."""
    readme = (folder / "README.md").read_text(encoding="utf-8").splitlines()
    missed = []
    for name, expected in SAMPLES.items():
        listed = f"| `{name.replace('.ann', '.txt')}`"
        result = next(line for line in readme if line.startswith(listed)).split("|")[-2]
        records = list(read_records(folder / name, ReadOptions(labels=expected.labels)))
        counted = _counted(records, expected, first_text=result.split('"')[1])
        spans = sum(len(record.names) for record in counted)
        first_id = counted[0].id if counted else ""
        is_right = expected == expected._replace(rows=len(counted), spans=spans, first_id=first_id)
        figures = f"{len(counted):4} rows {spans:4} spans {len(records) - len(counted):4} others"
        click.echo(f"{name:26} {figures}  {'right' if is_right else 'WRONG'}")
        if not is_right:
            missed.append(name)
    return missed


def _counted(records: list[Record], expected: Expected, first_text: str) -> list[Record]:
    """The rows that the README counts, or none if the first of them is not the one it quotes."""
    if expected.among is None:
        return records if records[0].text.startswith(first_text) else []
    rest = dropwhile(lambda record: first_text not in record.text, records)
    return [record for record in rest if re.match(expected.among, record.id or record.module)]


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


def _write(format: str, count: int, path: Path) -> None:
    if format in DOCUMENTS:
        path.write_text("".join(DOCUMENTS[format](generated(count))), encoding="utf-8")
    elif format == "pdf":
        write_rows(rows := path.with_suffix(".jsonl"), count, seed=count)
        as_pdf(rows)
    else:
        with path.open("wb") as stream:
            write_records(generated(count), format, stream)


def _read(format: str, count: int, path: Path) -> None:
    rows = 0
    spans = 0
    for record in read_records(path):
        rows += 1
        spans += len(record.names)
    has_spans = format not in (*DOCUMENTS, "docx", "pdf")
    if rows != count or (has_spans and spans != 3 * count):
        raise RuntimeError(f"{format} lost rows or spans")


def _measure(action: Action, format: str, count: int, path: Path) -> tuple[float, float]:
    """CPU seconds and peak megabytes, with those of the programs that the action starts."""
    import resource

    started = time.process_time()
    action(format, count, path)
    own = resource.getrusage(resource.RUSAGE_SELF)
    programs = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = time.process_time() - started + programs.ru_utime + programs.ru_stime
    unit = 1e6 if sys.platform == "darwin" else 1e3
    return seconds, (own.ru_maxrss + programs.ru_maxrss) / unit


def check_growth(rows: int, formats: tuple[str, ...]) -> list[str]:
    missed = []
    click.echo(f"{'':25} Rows      Time  Growth     Peak")
    # A new process for each run, so that each peak is its own.
    with (
        TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool,
    ):
        for format in formats:
            most = round(rows * SHARES.get(format, 1))
            for name, action in (("write", _write), ("read", _read)):
                runs = []
                for count in (most // 10, most):
                    path = Path(folder, f"{count}{FORMATS[format].suffix}")
                    runs.append(pool.submit(_measure, action, format, count, path).result())
                if name == "write" and format not in WRITERS:
                    continue
                seconds, peak = runs[1]
                growth = seconds / runs[0][0]
                figures = f"{most:9,} {seconds:7.2f} s {growth:7.1f} {peak:5.0f} MB"
                click.echo(f"{format:13} {name:6} {figures}")
                if growth > MAX_GROWTH or peak > MAX_MEGABYTES:
                    missed.append(f"{format} {name}")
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
