import click

from dexweb.commands._progress import progress_bar
from extraction.messages import InputError
from extraction.starter.models import best_tagger, build_starter
from extraction.taggers.encoders import can_run_encoders, download, encoder_folder, encoder_source
from extraction.text import LANGUAGES


@click.command()
@click.option("--language", "languages", type=click.Choice(LANGUAGES), multiple=True, help="By default, both.")
def command(languages: tuple[str, ...]) -> None:
    """Download the encoders and build the starter models. No other command downloads anything."""
    for language in languages or LANGUAGES:
        if can_run_encoders() and not encoder_folder(language):
            click.echo(f"Downloading {encoder_source(language)}", err=True)
            try:
                download(language)
            except InputError as error:
                click.echo(f"Warning: {error}\nDEX uses its less accurate CRF tagger until this succeeds.", err=True)
        with progress_bar() as progress:
            build_starter(language, best_tagger(language), progress)
        click.echo(f"{language}: ready, with the {best_tagger(language)} tagger")
