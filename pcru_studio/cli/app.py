"""The commands, gathered under one name."""

from importlib import import_module
from typing import Annotated

from typer import Exit, Option, Typer

from pcru_studio.engine.extensions import extensions
from . import console
from .registration import Verbose, add_command

# In the order of `pcru --help`. Each has a module of its name, and in it a function or a Typer.
COMMANDS = (
    *("check", "format", "test", "expand", "treebank", "suggest", "diff", "draft", "chunk"),
    *("convert", "train", "generate", "serve", "outputs", "score", "evaluate", "styles"),
    *("present", "report", "export", "study"),
)


def make_app(asked: str = "") -> Typer:
    """`pcru`. If a command is `asked` for, the others are not imported, so that it starts soon."""
    # With markup off, a user's `[bold]` in a usage message is printed as typed.
    app = Typer(
        callback=pcru,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    for name in [asked] if asked in COMMANDS else COMMANDS:
        own = getattr(import_module(f".{name}", __package__), name)
        app.add_typer(own, name=name) if isinstance(own, Typer) else add_command(app, own)
    for group in [] if asked in COMMANDS else extensions("command_line"):
        app.add_typer(group)
    return app


def _version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version  # slow to import

        console.say(f"pcru {version('pcru-studio')}")
        raise Exit


def pcru(
    version: Annotated[
        bool, Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
    verbose: Verbose = False,
) -> None:
    """Write, train and run probabilistic generators. `pcru-studio` opens the window."""
