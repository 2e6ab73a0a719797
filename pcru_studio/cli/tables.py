"""Printing and saving tables of results."""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option

from pcru_studio.cli import console, outputs
from pcru_studio.evaluation.tables import ResultTable, export_tables, format_of, render


class TableFormat(StrEnum):
    text = "text"
    csv = "csv"
    markdown = "markdown"
    latex = "latex"


FormatOption = Annotated[TableFormat, Option("--format", help="How the tables are printed.")]
OutputOption = Annotated[
    Path | None,
    Option(
        "--output", "-o", metavar="FILE", help="Save the tables too, as .csv, .md, .tex or .txt."
    ),
]


def check_output(output: Path | None) -> None:
    if output:
        format_of(output)
        outputs.check_output(output)


def deliver(tables: Sequence[ResultTable], format: TableFormat | None, output: Path | None) -> None:
    """With no format, they are only saved."""
    if format:
        console.say(*render(tables, format).splitlines())
    if output:
        export_tables(output, tables)
        console.note(f"saved {output}")
