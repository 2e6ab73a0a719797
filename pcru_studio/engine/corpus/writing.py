"""Writing rows as a file that opens as a corpus."""

import json
from collections.abc import Sequence
from pathlib import Path

from pcru_studio.engine.errors import FileError
from pcru_studio.engine.records.fields import column_key
from pcru_studio.engine.records.numbers import needs_decimal_comma, portable, unambiguous
from pcru_studio.engine.storage import write_text
from .export import export_table
from .rows import Row

SUFFIXES = (".csv", ".tsv", ".jsonl")


def save_rows(path: Path, rows: Sequence[Row]) -> None:
    """Write the columns `input`, if any row has one, `text`, and then the rows' own."""
    if (suffix := path.suffix.lower()) not in SUFFIXES:
        raise FileError(f"{path}: the name of a file of rows must end in {', '.join(SUFFIXES)}.")
    others = list(dict.fromkeys(name for row in rows for name in row.columns))
    header = ["input", "text"]
    for name in others:
        header.append(f"{name} (original)" if column_key(name) in ("input", "text") else name)
    # Between semicolons, a 1,250 is settled by its column or asked about, and never assumed.
    every_cell = (cell for row in rows for cell in row.columns.values())
    commas = suffix == ".csv" and any(map(needs_decimal_comma, every_cell))
    spelled = portable if commas else unambiguous
    cells = (
        [row.input, row.text, *(spelled(row.columns.get(name, "")) for name in others)]
        for row in rows
    )
    first = 1 if rows and not any(row.input for row in rows) else 0
    if suffix == ".jsonl":
        objects = (dict(zip(header[first:], line[first:], strict=True)) for line in cells)
        write_text(path, "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in objects))
    else:
        export_table(path, header[first:], (line[first:] for line in cells), ";" if commas else ",")
