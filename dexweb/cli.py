"""The `dex` command, which `manage.py` runs too."""

import gc
import os
import pkgutil
from importlib import import_module
from types import ModuleType

import click

from dexweb import commands
from extraction.messages import InputError


def start_django() -> None:
    import django

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dexweb.settings")
    django.setup()


def django_command(name: str) -> click.Command | None:
    """Wraps one of Django's commands for click, or gives None if Django has none of this name."""
    from django.core.management import execute_from_command_line, get_commands

    start_django()
    if name not in get_commands():
        return None

    @click.command(name, add_help_option=False, context_settings={"ignore_unknown_options": True})
    @click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
    def command(arguments: tuple[str, ...]) -> None:
        execute_from_command_line(["dex", name, *arguments])

    return command


def command_modules(package: ModuleType) -> list[str]:
    """Names a package's commands: all its modules that do not start with an underscore."""
    names = [module.name for module in pkgutil.iter_modules(package.__path__)]
    return [name for name in names if not name.startswith("_")]


class Commands(click.Group):
    """Imports only the command that was asked for, so that work on files never waits for Django."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return command_modules(commands)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in self.list_commands(ctx):
            return import_module(f"{commands.__name__}.{cmd_name}").command
        return django_command(cmd_name)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly when the reader of a pipe has had enough.
        except (InputError, OSError) as error:
            raise click.ClickException(str(error)) from error


def show_version(context: click.Context, option: click.Parameter, is_asked: bool) -> None:
    if is_asked:
        from annotation.administration.release import dex_version

        click.echo(f"dex, version {dex_version()}")
        context.exit()


@click.group(
    cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True}
)
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=show_version,
    help="Show the version and exit.",
)
def main() -> None:
    """Find the data functions in requirements, review them and count function points."""
    # Imports and counts make objects by the million. Looking for cycles every 700 would take a
    # third of their time.
    gc.set_threshold(50_000)
