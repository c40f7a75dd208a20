"""Runs the module of this package that was named.

A benchmark is a module that defines a click `command`.
"""

from importlib import import_module

import click

import benchmarks
from dexweb.cli import command_modules
from extraction.messages import InputError


class Benchmarks(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return command_modules(benchmarks)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        return getattr(import_module(f"benchmarks.{cmd_name}"), "command", None)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise click.ClickException(str(error)) from error


@click.group(
    cls=Benchmarks, context_settings={"help_option_names": ["-h", "--help"], "show_default": True}
)
def main() -> None:
    """Measure DEX. With --check, a benchmark fails when it misses a target."""


if __name__ == "__main__":
    main(prog_name="python -m benchmarks")
