from dataclasses import asdict
from pathlib import Path

import click

from dexweb.commands._reading import FILE, reading_options, records_in
from dexweb.commands._writing import (
    echo_json,
    format_for,
    out_option,
    refuse_to_overwrite,
    whole_output,
)
from extraction.formats import WRITERS, ReadOptions, open_file, write_records


def _explanation(file: Path, reading: ReadOptions) -> dict[str, object]:
    opened = open_file(file, reading)
    choices = asdict(opened.choices)
    choices["sections"] = [section._asdict() for section in opened.choices.sections]
    return {"chosen": opened.options.to_json(), "choices": choices}


@click.command()
@click.argument("file", type=FILE)
@click.option(
    "--to",
    type=click.Choice(list(WRITERS), case_sensitive=False),
    help="By default, what --out's name says, or jsonl.",
)
@out_option
@click.option(
    "--explain",
    is_flag=True,
    help="Print how the file would be read and what else could be chosen.",
)
@reading_options
def command(
    file: Path, to: str | None, out: Path | None, explain: bool, reading: ReadOptions
) -> None:
    """Convert requirements and their labels from one format to another."""
    if explain:
        echo_json(_explanation(file, reading))
        return
    refuse_to_overwrite(out, [file])
    to = format_for(out, to, otherwise="jsonl")
    with whole_output(out) as result:
        write_records(records_in(file, reading), to, result)
