import json
from dataclasses import asdict
from pathlib import Path

import click

from dexweb.commands._learning import model_option, open_model, read_labelled
from dexweb.commands._options import table_or_json_option
from dexweb.commands._progress import progress_bar
from dexweb.commands._reading import FILE, reading_options
from dexweb.commands._table import table
from extraction.evaluation.scores import Score, labelled_only, score_distinct, score_rows
from extraction.formats import ReadOptions


@click.command()
@click.argument("labelled", type=FILE)
@model_option
@table_or_json_option
@reading_options
def command(labelled: Path, folder: Path | None, format: str, reading: ReadOptions) -> None:
    """Score a model against labelled requirements that it has not learned from."""
    everything = read_labelled(labelled, reading)
    model = open_model(folder)
    with progress_bar() as progress:
        records, found = labelled_only(everything, model.extract_records(everything, progress))
    scores = {
        "exact": score_rows(records, found),
        "fuzzy": score_rows(records, found, fuzzy=True),
        "distinct": score_distinct(records, found),
    }
    figures = {match: _figures(score) for match, score in scores.items()}
    if format == "json":
        click.echo(json.dumps({"requirements": len(records), **figures}))
    else:
        header = ["Match", "Precision", "Recall", "F1", "Right", "Wrong", "Missed"]
        rows = [[match, *row.values()] for match, row in figures.items()]
        click.echo(table(header, rows), nl=False)


def _figures(score: Score) -> dict[str, float | None]:
    return {"precision": score.precision, "recall": score.recall, "f1": score.f1, **asdict(score)}
