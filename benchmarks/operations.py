"""How often the verb found for a data function is the labelled one."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import mean
from typing import Any

import click

from extraction import Record, Span, train
from extraction.evaluation.splits import by_project
from extraction.operations import find_operations
from extraction.text import name_key

TARGET = 0.9
FOLDS = 4
JsonRow = dict[str, Any]


def _read(path: Path) -> list[JsonRow]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def _verbs_by_name(operations: Iterable[Sequence[str]]) -> dict[str, set[str]]:
    verbs: dict[str, set[str]] = {}
    for verb, name in operations:
        verbs.setdefault(name_key(name), set()).add(name_key(verb))
    return verbs


def _judge(rows: list[JsonRow], spans: Sequence[Sequence[Any]]) -> list[bool]:
    """Says of each found name with a labelled verb whether it got verbs, and only right ones."""
    verdicts = []
    for row, found in zip(rows, spans, strict=True):
        right = _verbs_by_name(row["operations"])
        given = _verbs_by_name(find_operations(row["text"], found))
        names = {name_key(row["text"][start:end]) for start, end, *_rest in found}
        for name in names & right.keys():
            verdicts.append(name in given and given[name] <= right[name])
    return verdicts


def _judge_labelled(rows: list[JsonRow]) -> list[bool]:
    return _judge(rows, [row["label"] for row in rows])


def _record(row: JsonRow, index: int) -> Record:
    spans = tuple(Span(start, end) for start, end, *_rest in row["label"])
    return Record(row["text"], spans, str(index), row["project"])


def _report(title: str, verdicts: list[bool]) -> float:
    click.echo(f"{title:<44}{mean(verdicts):.3f}  ({sum(verdicts)} of {len(verdicts)})")
    return mean(verdicts)


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--also",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="More rows with operations.",
)
@click.option(
    "--found/--no-found",
    default=True,
    help="Also train on the other folds and score the names found.",
)
@click.option("--check", is_flag=True, help="Fail below 90% in English.")
def command(data: Path, also: Path | None, found: bool, check: bool) -> None:
    """Score the verbs on DATA/en-objects.jsonl, in four folds by project.

    The rules were tuned on fold 0.
    """
    rows = _read(data / "en-objects.jsonl")
    records = [_record(row, index) for index, row in enumerate(rows)]
    shares = []
    for fold, split in enumerate(by_project(records, FOLDS)):
        test = [rows[int(record.id)] for record in split.test]
        share = _report(f"English fold {fold}, labelled names", _judge_labelled(test))
        if found:
            suggestions = train(split.train).extract_records(split.test)
            title = f"English fold {fold}, names that the model found"
            share = _report(title, _judge(test, suggestions))
        shares.append(share)
    untuned = mean(shares[1:])
    click.echo(f"{'English, mean of the untuned folds':<44}{untuned:.3f}")
    if also:
        _report(f"{also.name}, labelled names", _judge_labelled(_read(also)))
    if check and untuned < TARGET:
        raise click.ClickException(f"Fewer than {TARGET:.0%} of the verbs are right.")
