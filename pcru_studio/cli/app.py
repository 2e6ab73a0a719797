"""The commands, gathered under one name."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Annotated

from typer import Exit, Option, Typer

from pcru_studio import cli
from pcru_studio.cli import console

# With markup off, a user's `[bold]` in a usage message is printed as typed.
app = Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def _version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version  # slow to import

        console.say(f"pcru {version('pcru-studio')}")
        raise Exit


@app.callback()
def pcru(
    version: Annotated[
        bool, Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Write, train and run probabilistic generators. `pcru-studio` opens the window."""


for found in iter_modules(cli.__path__):  # TEMPORARY, until every command has landed
    if not found.name.startswith("_") and found.name not in (
        "app",
        "console",
        "options",
        "sources",
    ):
        try:
            command = getattr(import_module(f"pcru_studio.cli.{found.name}"), found.name, None)
        except Exception as error:
            console.tell(f"(command {found.name} does not load: {error!r})")
            continue
        if isinstance(command, Typer):
            app.add_typer(command, name=found.name)
        elif command:
            app.command()(command)
