"""Options that several commands take, and how they are read."""

from collections.abc import Iterable
from pathlib import Path

import click

table_or_json_option = click.option(
    "--format", type=click.Choice(["table", "json"], case_sensitive=False), default="table"
)
workbook_option = click.option(
    "--out",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write a workbook (xlsx).",
)


def named_values(settings: Iterable[str]) -> dict[str, str]:
    """Reads options of the form NAME=VALUE."""
    values = {}
    for setting in settings:
        name, _equals, value = setting.partition("=")
        values[name] = value
    return values
