from pathlib import Path

import click

from dexweb.commands._learning import read_labelled, read_name_list
from dexweb.commands._progress import progress_bar
from dexweb.commands._reading import FILE, reading_options, records_in
from dexweb.commands._table import table
from extraction import METHODS
from extraction.evaluation.experiments import has_several_origins, make_splits, plot, run_study
from extraction.evaluation.studies import STUDIES, Materials
from extraction.formats import ReadOptions, write_table

_HEADER = [
    "Setting",
    "Precision",
    "Recall",
    "F1",
    "F1 deviation",
    "Fuzzy F1",
    "Token F1",
    "p against the first",
]
_BY_PROJECT = "Testing on whole projects or documents that training has not seen."
_AT_RANDOM = "Testing on random rows. A new project will score lower, since its names are new."


def _list_of_studies() -> str:
    lines = [f"  {name:15}{study.title}" for name, study in STUDIES.items()]
    # After \b, click keeps the lines as they are.
    return "\n".join(["\b", "Studies:", *lines])


@click.command(epilog=_list_of_studies())
@click.argument("name", type=click.Choice(list(STUDIES), case_sensitive=False), metavar="NAME")
@click.argument("labelled", type=FILE)
@click.option("--unlabelled", type=FILE, help="More requirements, for bootstrapping.")
@click.option("--dictionary", type=FILE, help="Past DF names, for the language model.")
@click.option("--method", type=click.Choice(METHODS, case_sensitive=False), default="dex")
@click.option("--repeats", type=click.IntRange(1, 100), default=10, help="How many splits.")
@click.option(
    "--by-project/--at-random",
    default=None,
    help="Test on whole projects or documents, or on a random tenth as the paper does."
    " By default, on whole ones if the rows name several.",
)
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="A folder for NAME.csv and NAME.svg.",
)
@reading_options
def command(
    name: str,
    labelled: Path,
    unlabelled: Path | None,
    dictionary: Path | None,
    method: str,
    repeats: int,
    by_project: bool | None,
    out: Path | None,
    reading: ReadOptions,
) -> None:
    """Run one of the papers' studies on labelled requirements."""
    records = [record for record in read_labelled(labelled, reading) if record.spans is not None]
    if by_project is None:
        by_project = has_several_origins(records)
    splits = make_splits(records, repeats, across_projects=by_project)
    click.echo(_BY_PROJECT if by_project else _AT_RANDOM, err=True)
    more_records = list(records_in(unlabelled)) if unlabelled else []
    materials = Materials(method, more_records, read_name_list(dictionary))
    if out:
        out.mkdir(parents=True, exist_ok=True)
    with progress_bar() as progress:
        results = run_study(STUDIES[name], splits, materials, progress)
    click.echo(table(_HEADER, results), nl=False)
    if out:
        with (out / f"{name}.csv").open("wb") as file:
            write_table(_HEADER, results, "csv", file)
        plot(STUDIES[name], results, out / f"{name}.svg")
