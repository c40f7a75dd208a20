import json
import shutil
import sys
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryFile

import click

from dexweb.commands._reading import FILE, reading_options, records_in
from extraction.formats import WRITERS, ReadOptions, open_file, write_records


@click.command()
@click.argument("file", type=FILE)
@click.option(
    "--to", type=click.Choice(list(WRITERS), case_sensitive=False), help="By default, what --out's name says, or jsonl."
)
@click.option("--out", "-o", type=click.Path(dir_okay=False, path_type=Path), help="By default, standard output.")
@click.option("--explain", is_flag=True, help="Print how the file would be read and what else could be chosen.")
@reading_options
def command(file: Path, to: str | None, out: Path | None, explain: bool, reading: ReadOptions) -> None:
    """Convert requirements and their labels from one format to another."""
    if explain:
        opened = open_file(file, reading)
        choices = asdict(opened.choices) | {"sections": [section._asdict() for section in opened.choices.sections]}
        click.echo(json.dumps({"chosen": opened.options.to_json(), "choices": choices}, ensure_ascii=False, indent=2))
        return
    to = to or next((name for name, writer in WRITERS.items() if out and out.suffix.lower() == writer.suffix), "jsonl")
    if out is None and WRITERS[to].suffix in (".xlsx", ".docx", ".zip") and sys.stdout.isatty():
        raise click.UsageError(f"{to} is not text. Name a file with --out.")
    # An error on the last line must neither leave half a result nor destroy the file that --out names.
    with TemporaryFile() as result:
        write_records(records_in(file, reading), to, result)
        result.seek(0)
        with click.open_file(out or "-", "wb") as target:
            shutil.copyfileobj(result, target)
