"""The `pcru` program, which gathers the commands."""

from typing import Annotated

from typer import Exit, Option, Typer

from pcru_studio.engine.extensions import extensions
from . import console
from .check import check
from .chunk import chunk
from .convert import convert
from .diff import diff
from .draft import draft
from .evaluate import evaluate
from .expand import expand
from .export import export
from .format import format
from .generate import generate
from .present import present
from .registration import Verbose, add_command
from .report import report
from .score import score
from .study import study
from .styles import styles
from .suggest import suggest
from .test import test
from .train import train
from .treebank import treebank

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
    verbose: Verbose = False,
) -> None:
    """Write, train and run probabilistic generators. `pcru-studio` opens the window."""


# In the order of `pcru --help`.
_FOR_GRAMMARS = check, format, test, expand, treebank, suggest, diff, draft, chunk, convert
_FOR_MODELS = train, generate, score, evaluate, styles
_FOR_EXPERTS = present, report, export
for command in *_FOR_GRAMMARS, *_FOR_MODELS, *_FOR_EXPERTS:
    add_command(app, command)
app.add_typer(study, name="study")
for group in extensions("command_line"):
    app.add_typer(group)
