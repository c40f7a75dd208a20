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
Row = dict[str, Any]


def _read(path: Path) -> list[Row]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def _verbs_by_name(operations: Iterable[Sequence[str]]) -> dict[str, set[str]]:
    verbs: dict[str, set[str]] = {}
    for verb, name in operations:
        verbs.setdefault(name_key(name), set()).add(name_key(verb))
    return verbs


def _judge(rows: list[Row], spans: Sequence[Sequence[Any]]) -> list[bool]:
    """For each name that is found and has a labelled verb: it got a verb, and none but labelled
    ones.
    """
    verdicts = []
    for row, found in zip(rows, spans, strict=True):
        right, given = (
            _verbs_by_name(row["operations"]),
            _verbs_by_name(find_operations(row["text"], found)),
        )
        names = {name_key(row["text"][span[0] : span[1]]) for span in found}
        verdicts += [name in given and given[name] <= right[name] for name in names & right.keys()]
    return verdicts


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
    records = [
        Record(
            row["text"], tuple(Span(*label[:2]) for label in row["label"]), str(at), row["project"]
        )
        for at, row in enumerate(rows)
    ]
    shares = []
    for fold, split in enumerate(by_project(records, FOLDS)):
        test = [rows[int(record.id)] for record in split.test]
        share = _report(
            f"English fold {fold}, labelled names", _judge(test, [row["label"] for row in test])
        )
        if found:
            suggestions = train(split.train).extract_records(split.test)
            share = _report(
                f"English fold {fold}, names that the model found", _judge(test, suggestions)
            )
        shares.append(share)
    click.echo(f"{'English, mean of the untuned folds':<44}{mean(shares[1:]):.3f}")
    if also:
        more = _read(also)
        _report(f"{also.name}, labelled names", _judge(more, [row["label"] for row in more]))
    if check and mean(shares[1:]) < TARGET:
        raise click.ClickException(f"Fewer than {TARGET:.0%} of the verbs are right.")
