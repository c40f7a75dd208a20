"""Fits the starter models that come with DEX, for the encoders that are installed."""

import click

from extraction.progress import silent
from extraction.starter.models import fit_starter, shipped_folder, specification_records
from extraction.taggers.encoders import fingerprint, require_encoder
from extraction.text import LANGUAGES


@click.command()
@click.option("--language", "languages", type=click.Choice(LANGUAGES), multiple=True)
def main(languages: tuple[str, ...]) -> None:
    """Fit the starter models for the installed encoders, by default of every language."""
    for language in languages or LANGUAGES:
        folder = shipped_folder(language, fingerprint(require_encoder(language)))
        fit_starter(language, "encoder", specification_records(language), folder, silent)
        click.echo(f"{language}: fitted the starter model")


if __name__ == "__main__":
    main()
