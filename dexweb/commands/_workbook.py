"""The option `--out` of the commands that write a count as a workbook."""

from collections.abc import Iterable
from pathlib import Path

import click

from counting.counts import Count
from counting.sheets import write_workbook
from dexweb.commands._writing import refuse_to_overwrite, whole_output
from extraction.messages import InputError
from extraction.text import detect_language

workbook_option = click.option(
    "--out",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write a workbook (xlsx).",
)


def check_workbook_path(out: Path, inputs: Iterable[Path]) -> None:
    """Refuses a path that is one of the command's inputs, or is not named as a workbook."""
    refuse_to_overwrite(out, inputs)
    if out.suffix.lower() != ".xlsx":
        raise InputError("--out writes a workbook, so its name must end in .xlsx.")


def save_workbook(count: Count, out: Path) -> None:
    """Writes a count's workbook in the language of its functions' names."""
    language = detect_language(" ".join(function.name for function in count.functions))
    with whole_output(out) as stream:
        write_workbook(count, stream, language=language)
