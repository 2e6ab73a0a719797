"""Tables of results as plain text, CSV, Markdown and LaTeX. Users' text stays text in each."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pcru_studio.engine.corpus.export import table_text
from pcru_studio.engine.errors import FileError
from pcru_studio.engine.storage import write_text


class Figure(NamedTuple):
    """A number, which a spreadsheet gets unrounded, and how it is printed."""

    value: float
    text: str

    def __str__(self) -> str:
        return self.text


TableValue = str | int | Figure | None


def figure(value: float | None, style: str = ".3f") -> Figure | None:
    """A cell in the format specification `style`. None makes an empty cell."""
    return None if value is None else Figure(value, format(value, style))


@dataclass(frozen=True)
class ResultTable:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[TableValue]]
    note: str = ""

    @property
    def numeric(self) -> list[bool]:
        """For each column, whether it holds numbers."""
        columns = range(len(self.header))
        return [any(isinstance(row[at], int | Figure) for row in self.rows) for at in columns]

    def printed(self, escape: Callable[[str], str] = str) -> list[list[str]]:
        """The header and the rows, each cell on one line and padded to its column's width."""
        lines = [[escape(_line(cell)) for cell in row] for row in (self.header, *self.rows)]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        pads = [str.rjust if numeric else str.ljust for numeric in self.numeric]
        return [
            [pad(cell, width) for pad, cell, width in zip(pads, line, widths, strict=True)]
            for line in lines
        ]


def as_text(table: ResultTable) -> str:
    lines = ("  ".join(line).rstrip() for line in table.printed())
    return "\n".join(filter(None, (table.title, *lines, table.note))) + "\n"


def as_csv(table: ResultTable) -> str:
    rows = ([c.value if isinstance(c, Figure) else c for c in row] for row in table.rows)
    return table_text(table.header, rows)


def as_markdown(table: ResultTable) -> str:
    header, *rows = table.printed(_markdown)
    rule = [
        "-" * max(len(cell) - 1, 2) + (":" if numeric else "-")
        for cell, numeric in zip(header, table.numeric, strict=True)
    ]
    body = "\n".join(f"| {' | '.join(line)} |" for line in (header, rule, *rows))
    title = f"**{_markdown(table.title)}**" if table.title else ""
    return "\n\n".join(filter(None, (title, body, _markdown(table.note)))) + "\n"


def as_latex(table: ResultTable) -> str:
    """A table that needs no LaTeX package."""
    header, *rows = ("    " + " & ".join(line) + r" \\" for line in table.printed(_latex))
    columns = "".join("r" if numeric else "l" for numeric in table.numeric)
    caption = _latex(". ".join(filter(None, (table.title, table.note))))
    rule = r"    \hline"
    return "\n".join(
        (
            r"\begin{table}",
            r"  \centering",
            rf"  \begin{{tabular}}{{{columns}}}",
            *(rule, header, rule, *rows, rule),
            r"  \end{tabular}",
            rf"  \caption{{{caption}}}",
            r"\end{table}",
            "",
        )
    )


FORMATS = {"text": as_text, "csv": as_csv, "markdown": as_markdown, "latex": as_latex}
SUFFIXES = {".csv": "csv", ".md": "markdown", ".tex": "latex", ".txt": "text"}


def render(tables: Sequence[ResultTable], format: str = "text") -> str:
    """One table after another. Where a CSV file holds several, each has its title and its note."""
    if format == "csv" and len(tables) > 1:
        return "\r\n".join(map(_titled_csv, tables))
    return "\n".join(map(FORMATS[format], tables))


def format_of(path: Path) -> str:
    if path.suffix.lower() not in SUFFIXES:
        raise FileError(f"{path}: the name of a file of tables must end in {', '.join(SUFFIXES)}.")
    return SUFFIXES[path.suffix.lower()]


def export_tables(path: Path, tables: Sequence[ResultTable]) -> None:
    """Save tables in the suffix's format. Excel needs the byte-order mark to read UTF-8."""
    format = format_of(path)
    write_text(path, ("\ufeff" if format == "csv" else "") + render(tables, format))


def _titled_csv(table: ResultTable) -> str:
    note = table_text([table.note], ()) if table.note else ""
    return table_text([table.title], ()) + as_csv(table) + note


def _line(cell: TableValue) -> str:
    return "" if cell is None else " ".join(str(cell).splitlines())


def _markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", text)


def _latex(text: str) -> str:
    # After the `\\` that ends a row, a bracket or a star would be read as its option.
    return re.sub(r"^[\[*]", r"{\g<0>}", text.translate(_LATEX))


_LATEX = str.maketrans(
    {mark: "\\" + mark for mark in "&%$#_{}"}
    | {mark: f"${mark}$" for mark in "<>|"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"±": r"$\pm$", "−": "$-$", "α": r"$\alpha$", "ρ": r"$\rho$", "→": r"$\rightarrow$"}
)
