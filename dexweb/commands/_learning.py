"""What the commands that train and score have in common."""

from pathlib import Path

import click

import extraction
from dexweb.commands._progress import show_notes
from dexweb.commands._reading import records_in
from extraction.formats import ReadOptions, read_names
from extraction.messages import InputError
from extraction.records import Record

model_option = click.option(
    "--model",
    "folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder made by `dex train`. By default, the starter model.",
)


def open_model(folder: Path | None) -> "extraction.Model":
    """Loads the model in the folder, or else the starter model, and shows its notes."""
    model = extraction.load(folder) if folder else extraction.starter_model()
    show_notes(model.summary()["notes"])
    return model


def read_labelled(path: Path, reading: ReadOptions) -> list[Record]:
    """Reads all the file's records, and refuses a file in which none is labelled."""
    records = list(records_in(path, reading))
    if all(record.spans is None for record in records):
        raise InputError(
            f"{path.name} has no labelled requirement. It needs spans, or a column of DF names."
        )
    return records


def read_name_list(path: Path | None) -> list[str]:
    """Reads a list of names, if a file was given."""
    if path is None:
        return []
    try:
        return [listed.name for listed in read_names(path)]
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
