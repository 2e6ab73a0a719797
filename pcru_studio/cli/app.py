"""The commands, gathered under one name."""

from typing import Annotated

from typer import Exit, Option, Typer

from pcru_studio.cli import check, console, expand, generate, score, train, treebank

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


for command in (
    check.check,
    expand.expand,
    treebank.treebank,
    train.train,
    generate.generate,
    score.score,
):
    app.command()(command)
