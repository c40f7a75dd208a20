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
    """Reads each sample, and names those that differ from what the folder's README says."""
    readme = (folder / "README.md").read_text(encoding="utf-8").splitlines()
    missed = []
    for name, expected in SAMPLES.items():
        records = list(read_records(folder / name, ReadOptions(labels=expected.labels)))
        counted = _counted(records, expected, _first_text(readme, name))
        spans = sum(len(record.names) for record in counted)
        first_id = counted[0].id if counted else ""
        found = (len(counted), spans, first_id)
        is_right = found == (expected.rows, expected.spans, expected.first_id)
        figures = f"{len(counted):4} rows {spans:4} spans {len(records) - len(counted):4} others"
        click.echo(f"{name:26} {figures}  {'right' if is_right else 'WRONG'}")
        if not is_right:
            missed.append(name)
    return missed


def _first_text(readme: list[str], name: str) -> str:
    """Gives a sample's first requirement, which the last cell of its row in the README quotes."""
    start = f"| `{name.replace('.ann', '.txt')}`"
    row = next(line for line in readme if line.startswith(start))
    last_cell = row.split("|")[-2]
    return last_cell.split('"')[1]


def _counted(records: list[Record], expected: Expected, first_text: str) -> list[Record]:
    """Gives the rows that the README counts, or none if the first is not the one it quotes."""
    if expected.among is None:
        return records if records[0].text.startswith(first_text) else []
    rest = dropwhile(lambda record: first_text not in record.text, records)
    return [record for record in rest if re.match(expected.among, record.id or record.module)]


def generated(count: int) -> Iterator[Record]:
    """Makes English and Chinese requirements in turn, with three spans each."""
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
        spans = [Span(text.index(name), text.index(name) + len(name)) for name in names]
        yield Record(
            text,
            tuple(sorted(spans)),
            f"R-{number}",
            module=f"Module {number // 500}",
            columns={"Priority": "High"},
        )


def _write(format: str, count: int, path: Path) -> None:
    if format in DOCUMENTS:
        path.write_text("".join(DOCUMENTS[format](generated(count))), encoding="utf-8")
    elif format == "pdf":
        rows = path.with_suffix(".jsonl")
        write_rows(rows, count, seed=count)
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


class _Measurement(NamedTuple):
    seconds: float
    """Of CPU."""
    megabytes: float
    """At the peak."""


def _measure(action: Action, format: str, count: int, path: Path) -> _Measurement:
    """Measures an action, together with the programs that it starts."""
    import resource

    started = time.process_time()
    action(format, count, path)
    process = resource.getrusage(resource.RUSAGE_SELF)
    programs = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = time.process_time() - started + programs.ru_utime + programs.ru_stime
    units_in_a_megabyte = 1e6 if sys.platform == "darwin" else 1e3
    return _Measurement(seconds, (process.ru_maxrss + programs.ru_maxrss) / units_in_a_megabyte)


def _measure_apart(action: Action, format: str, count: int, folder: str) -> _Measurement:
    """Measures an action in a new process, so that the peak is its own."""
    path = Path(folder, f"{count}{FORMATS[format].suffix}")
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_measure, action, format, count, path).result()


def check_growth(rows: int, formats: tuple[str, ...]) -> list[str]:
    """Writes and reads each format at two sizes, and names what is too slow or too large."""
    missed = []
    click.echo(f"{'':25} Rows      Time  Growth     Peak")
    with TemporaryDirectory() as folder:
        for format in formats:
            count = round(rows * SHARES.get(format, 1))
            for name, action in (("write", _write), ("read", _read)):
                small = _measure_apart(action, format, count // 10, folder)
                large = _measure_apart(action, format, count, folder)
                if name == "write" and format not in WRITERS:
                    continue  # The benchmark wrote it, not DEX.
                growth = large.seconds / small.seconds
                figures = (
                    f"{count:9,} {large.seconds:7.2f} s {growth:7.1f} {large.megabytes:5.0f} MB"
                )
                click.echo(f"{format:13} {name:6} {figures}")
                if growth > MAX_GROWTH or large.megabytes > MAX_MEGABYTES:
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
    if rows:
        missed += check_growth(rows, formats or TIMED)
    if check and missed:
        raise click.ClickException(f"Missed: {', '.join(missed)}")
