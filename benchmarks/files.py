"""Reading real files rightly, and reading and writing large ones in linear time and bounded memory."""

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

from extraction.formats import WRITERS, read_records, write_records
from extraction.messages import InputError
from extraction.records import Record, Span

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
        found = Expected(len(records), sum(len(record.names) for record in records), records[0].id if records else "")
        stated = next(line for line in readme if line.startswith(f"| `{name.replace('.ann', '.txt')}`")).split("|")[-2]
        is_right = found == expected and (not records or records[0].text.startswith(stated.split('"')[1]))
        click.echo(f"{name:26} {found.rows:4} rows {found.spans:4} spans  {'right' if is_right else 'WRONG'}")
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
        ("管理员可以登记{}及其{}，并按日期查询{}，适用于第{}号网点。", ["销售订单", "发票", "客户信息"]),
    ]
    for number in range(count):
        pattern, names = patterns[number % 2]
        text = pattern.format(*chance.sample(names, 3), number)
        spans = tuple(sorted(Span(text.index(name), text.index(name) + len(name)) for name in names))
        yield Record(text, spans, f"R-{number}", module=f"Module {number // 500}", columns={"Priority": "High"})


def _measure(format: str, action: str, count: int, path: Path) -> tuple[float, float]:
    import resource

    started = time.process_time()
    if action == "write":
        with path.open("wb") as stream:
            write_records(generated(count), format, stream)
    elif sum(len(record.names) for record in read_records(path)) != 3 * count:
        raise RuntimeError(f"{format} lost spans")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return time.process_time() - started, peak


def check_growth(rows: int, formats: tuple[str, ...]) -> list[str]:
    missed = []
    click.echo(f"{'':20}{rows // 10:>8,} rows {rows:>8,} rows   ratio   peak")
    # A new process for each run, so that each peak is its own.
    with TemporaryDirectory() as folder, ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for format in formats:
            for action in ["write"] if format == "docx" else ["write", "read"]:
                (small, _), (large, peak) = (
                    pool.submit(
                        _measure, format, action, count, Path(folder, f"{count}{WRITERS[format].suffix}")
                    ).result()
                    for count in (rows // 10, rows)
                )
                click.echo(
                    f"{format:13} {action:5} {small:11.2f} s {large:11.2f} s {large / small:7.1f} {peak:4.0f} MB"
                )
                missed += [f"{format} {action}"] if large > MAX_GROWTH * small or peak > MAX_MEGABYTES else []
    return missed


@click.command()
@click.argument("samples", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--rows", default=100_000, help="The larger size; 0 checks only the samples.")
@click.option("--format", "formats", multiple=True, type=click.Choice(list(WRITERS)), help="By default, all.")
@click.option("--check", is_flag=True, help="Fail if a sample is read wrongly or a target is missed.")
def command(samples: Path | None, rows: int, formats: tuple[str, ...], check: bool) -> None:
    """Check the files in the folder SAMPLES, and time each format at two sizes, in CPU seconds."""
    missed = check_samples(samples) if samples else []
    missed += check_growth(rows, formats or tuple(WRITERS)) if rows else []
    if check and missed:
        raise click.ClickException(f"Missed: {', '.join(missed)}")
