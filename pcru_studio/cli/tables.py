"""Printing and saving tables of results."""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option

from pcru_studio.evaluation.tables import ResultTable, export_tables, format_of, render
from . import console, options, output_paths


class TableFormat(StrEnum):
    text = "text"
    csv = "csv"
    markdown = "markdown"
    latex = "latex"


FormatOption = Annotated[TableFormat, Option("--format", help="How the tables are printed.")]
OutputOption = Annotated[
    Path | None, options.output("FILE", "Save the tables too, as .csv, .md, .tex or .txt.")
]


def check_output(output: Path | None) -> None:
    if output:
        format_of(output)
        output_paths.check_output(output)


def show(tables: Sequence[ResultTable], format: TableFormat | None, output: Path | None) -> None:
    """Print the tables if there is a format, and save them if there is an output."""
    if format:
        console.say(*render(tables, format).splitlines())
    if output:
        export_tables(output, tables)
        console.note(f"saved {output}")
