from pathlib import Path
from typing import Any

import click

import extraction
from dexweb.commands._learning import read_labelled, read_name_list
from dexweb.commands._options import named_values
from dexweb.commands._progress import progress_bar, show_notes
from dexweb.commands._reading import FILE, reading_options, records_in
from extraction.evaluation import Score
from extraction.formats import ReadOptions
from extraction.methods import PAPERS


@click.command()
@click.argument("labelled", type=FILE)
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The model's folder.",
)
@click.option("--unlabelled", type=FILE, help="More requirements, for bootstrapping.")
@click.option("--dictionary", type=FILE, help="Past DF names, for the language model.")
@click.option("--words", type=FILE, help="Business words that the tokeniser must not split.")
@click.option(
    "--method", type=click.Choice(extraction.METHODS, case_sensitive=False), default="auto"
)
@click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="NAME=VALUE",
    help="A parameter of the method. Repeatable.",
)
@click.option(
    "--tune",
    is_flag=True,
    help="Search for the best parameters, testing on one project after another.",
)
@reading_options
def command(
    labelled: Path,
    out: Path,
    unlabelled: Path | None,
    dictionary: Path | None,
    words: Path | None,
    method: str,
    settings: tuple[str, ...],
    tune: bool,
    reading: ReadOptions,
) -> None:
    """Train a model on labelled requirements."""
    parameters = _parameters_in(settings)
    extraction.check_parameters(method, parameters)
    records = read_labelled(labelled, reading)
    if method in PAPERS and not unlabelled:
        records = [record for record in records if record.spans is not None]
    more_records = list(records_in(unlabelled)) if unlabelled else []
    names = read_name_list(dictionary)
    terms = read_name_list(words)
    # A folder that cannot be made should fail before the long part.
    out.mkdir(parents=True, exist_ok=True)
    with progress_bar() as progress:
        model = extraction.train(
            records,
            unlabelled=more_records,
            dictionary=names,
            words=terms,
            method=method,
            parameters=parameters,
            tune=tune,
            progress=progress,
        )
    model.save(out)
    summary = model.summary()
    show_notes(summary["notes"])
    _describe(summary)
    click.echo(f"Saved in {out}")


def _parameters_in(settings: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in setting for setting in settings):
        raise click.UsageError("--set takes NAME=VALUE, such as --set window=3.")
    return {name.strip(): value for name, value in named_values(settings).items()}


def _describe(summary: dict[str, Any]) -> None:
    parameters = " ".join(f"{name}={value}" for name, value in summary["parameters"].items())
    sources = ", ".join(f"{count} {kind}" for kind, count in summary["learned_from"].items())
    click.echo(f"Method: {summary['method']}, with the {summary['tagger']} tagger")
    click.echo(f"Parameters: {parameters}")
    click.echo(f"Learned from: {sources}")
    for stage in summary["stages"]:
        click.echo(_stage_line(stage))
    if held_out := summary["held_out"]:
        f1 = Score(held_out["tp"], held_out["fp"], held_out["fn"]).f1
        if f1 is not None:
            click.echo(
                f"F1 on {held_out['rows']} held-out requirements: {f1:.3f}."
                " Expect less in a new project."
            )


def _stage_line(stage: dict[str, Any]) -> str:
    name = stage["name"].replace("_", " ").capitalize()
    line = f"{name}: used" if stage["kept"] else f"{name}: not used"
    if stage["f1_with"] is None or stage["f1_without"] is None:
        return line
    return f"{line} (held-out F1 {stage['f1_with']:.3f} with it, {stage['f1_without']:.3f} without)"
