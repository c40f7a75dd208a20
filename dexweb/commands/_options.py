"""Options that several commands take, and how they are read."""

from collections.abc import Iterable

import click

table_or_json_option = click.option(
    "--format", type=click.Choice(["table", "json"], case_sensitive=False), default="table"
)


def named_values(settings: Iterable[str]) -> dict[str, str]:
    """Reads options of the form NAME=VALUE."""
    values = {}
    for setting in settings:
        name, _equals, value = setting.partition("=")
        values[name] = value
    return values
