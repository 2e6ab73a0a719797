"""`pcru weather`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from pcru_studio.cli import console
from pcru_studio.cli.output_paths import check_output
from pcru_studio.cli.registration import add_command
from pcru_studio.cli.sources import model_path
from pcru_studio.engine.corpus import writing
from pcru_studio.engine.errors import InputError, PcruError
from pcru_studio.engine.protected_files import edit_in_place
from pcru_studio.engine.systems.model_file import load_model
from pcru_studio.engine.wording import counted
from . import segmenting
from .bulletins import read_bulletin
from .data_files import read_data_file
from .folders import make_corpus, statement_row

weather = Typer(
    name="weather", help="Work from raw weather files.", no_args_is_help=True, rich_markup_mode=None
)
DataName = Annotated[Path, Argument(metavar="DATA", help="A .tab file.")]


def vector(
    data: DataName, bulletin: Annotated[Path, Argument(metavar="BULLETIN", help="A forecast.")]
) -> None:
    """Print the vector and the text of each wind statement in a bulletin."""
    table = read_data_file(data)
    for statement in read_bulletin(bulletin):
        try:
            row = statement_row(statement, table)
        except InputError as error:
            console.note(f"the forecast from {statement.start:%Y-%m-%d %H:%M}: {error}")
            raise Exit(1) from None
        console.say(f"{row.input}\t{row.text}")


def corpus(
    folder: Annotated[Path, Argument(metavar="FOLDER", help="Of .tab files and bulletins.")],
    output: Annotated[Path, Option("--output", "-o", metavar="CORPUS", help="The file to write.")],
) -> None:
    """Pair each bulletin with its data file, and write the rows as a corpus."""
    try:
        read_bulletin(output)
    except PcruError:
        edit_in_place(output)  # an earlier run's corpus may lie among the files that are read
    check_output(output, writing.SUFFIXES)
    with console.progress("Files read") as progress:
        found = make_corpus(folder, output, progress)
    for problem in found.problems:
        console.note(problem)
    console.say(f"Saved {counted(len(found.rows), 'row')} in {output}")


def forecast(
    data: DataName,
    model: Annotated[
        str | None, Argument(metavar="[MODEL]", help="Without one, only the vector is printed.")
    ] = None,
    hours: Annotated[int, Option(min=1, max=24, help="From the first reading.")] = segmenting.HOURS,
) -> None:
    """Choose the readings worth reporting, and print their vector and its text."""
    readings = segmenting.first_hours(read_data_file(data), hours)
    console.say(chosen := segmenting.vector(segmenting.choose(readings)))
    if model:
        console.say(load_model(model_path(model)).generate(chosen))


for command in vector, corpus, forecast:
    add_command(weather, command)
