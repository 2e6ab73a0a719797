"""The `pcru` program, which gathers the commands."""

from typing import Annotated

from typer import Exit, Option, Typer

from pcru_studio.cli import console
from pcru_studio.cli.check import check
from pcru_studio.cli.chunk import chunk
from pcru_studio.cli.convert import convert
from pcru_studio.cli.diff import diff
from pcru_studio.cli.draft import draft
from pcru_studio.cli.evaluate import evaluate
from pcru_studio.cli.expand import expand
from pcru_studio.cli.export import export
from pcru_studio.cli.format import format
from pcru_studio.cli.generate import generate
from pcru_studio.cli.present import present
from pcru_studio.cli.registration import Verbose, add_command
from pcru_studio.cli.report import report
from pcru_studio.cli.score import score
from pcru_studio.cli.study import study
from pcru_studio.cli.styles import styles
from pcru_studio.cli.suggest import suggest
from pcru_studio.cli.test import test
from pcru_studio.cli.train import train
from pcru_studio.cli.treebank import treebank
from pcru_studio.engine.extensions import extensions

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
