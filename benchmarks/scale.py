"""Everything that `web` leaves out, at the usual size and at ten times it."""

from pathlib import Path

import click

from benchmarks import _against_older
from benchmarks._scale.counting import measure_counting
from benchmarks._scale.growth.measuring import measure_growth, measure_growth_with_encoder
from benchmarks._scale.opening import measure_opening

PARTS = ["counting", "opening", "growth"]


@click.command()
@click.option(
    "--part", "parts", type=click.Choice(PARTS), multiple=True, default=PARTS, help="Repeatable."
)
@click.option(
    "--before",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A checkout of release 0.2.0. Without it, the part `opening` is left out.",
)
@click.option("--rows", default=20_000, help="Of the large project in the part `counting`.")
@click.option("--seed", default=0, help="Of the part `growth`. Another gives other documents.")
@click.option(
    "--encoder",
    is_flag=True,
    help="Time only an upload and a retrain at both sizes, in a full install.",
)
@click.option(
    "--against",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="Time only an upload's draft, against the suggestions of this checkout of DEX 0.1, "
    "which has the encoder in its .venv.",
)
@click.option(
    "--document",
    "documents",
    type=click.Choice(_against_older.DOCUMENTS),
    multiple=True,
    default=_against_older.DOCUMENTS,
    help="With --against: the usual rows in both languages, or one language's with no repeats.",
)
@click.option("--pages", type=click.IntRange(1), default=300, help="With --against.")
@click.option("--check", is_flag=True, help="Fail if a target is missed.")
def command(
    parts: tuple[str, ...],
    before: Path | None,
    rows: int,
    seed: int,
    encoder: bool,
    against: Path | None,
    documents: tuple[str, ...],
    pages: int,
    check: bool,
) -> None:
    """Time pages, the API, commands and Python in usual projects and in large ones."""
    missed = []
    if against:
        missed += _against_older.compare(against, documents, pages).missed
    elif encoder:
        missed += measure_growth_with_encoder(seed)
    else:
        if "counting" in parts:
            missed += measure_counting(rows)
        if "opening" in parts and before:
            missed += measure_opening(before)
        if "growth" in parts:
            missed += measure_growth(seed)
    if check and missed:
        raise click.ClickException(f"Missed: {'; '.join(missed)}")
