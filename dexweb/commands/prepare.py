import click

from dexweb.commands._progress import progress_bar
from extraction.messages import InputError
from extraction.starter import starter_files
from extraction.starter.models import build_starter
from extraction.taggers.encoders import (
    best_tagger,
    can_run_encoders,
    download,
    encoder_source,
    lacks_encoder,
)
from extraction.text import LANGUAGES


@click.command()
@click.option(
    "--language", "languages", type=click.Choice(LANGUAGES), multiple=True, help="By default, all."
)
def command(languages: tuple[str, ...]) -> None:
    """Download the encoders and build the starter models. No other command downloads anything."""
    failures = []
    for language in languages or LANGUAGES:
        if can_run_encoders() and lacks_encoder(language):
            click.echo(f"Downloading {encoder_source(language)}", err=True)
            try:
                download(language)
            except InputError as error:
                failures.append(str(error))
        if starter_files(language):
            with progress_bar() as progress:
                build_starter(language, best_tagger(language), progress)
        click.echo(f"{language}: ready, with the {best_tagger(language)} tagger")
    if failures:
        failures.append("Until `dex prepare` succeeds, DEX uses its less accurate CRF tagger.")
        raise click.ClickException("\n".join(failures))
