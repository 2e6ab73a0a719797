"""A `table` line's file, in any of the corpus formats, as plain CSV."""

import csv
import io
from functools import lru_cache
from pathlib import Path

from pcru_studio.engine.errors import FileError, LimitError
from pcru_studio.engine.records.cells import Cell, trimmed
from pcru_studio.engine.records.numbers import unambiguous
from pcru_studio.engine.storage import stamp
from .files import ColumnMapping, corpus_parts

MAX_TABLE_ROWS = 200_000


def lexicon_text(path: Path) -> str:
    return _text(path, stamp(path))


@lru_cache(maxsize=16)  # the editor loads its grammar at each pause in typing
def _text(path: Path, version: tuple[int, ...]) -> str:
    table = next(corpus_parts(path, ColumnMapping("", ""), MAX_TABLE_ROWS + 1))
    if len(table.rows) > MAX_TABLE_ROWS:
        raise LimitError(f"{path}: the table is over the limit of {MAX_TABLE_ROWS:,} rows.")
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(table.columns)
    for row in table.rows:
        for cell in row.columns.values():
            if isinstance(cell, Cell) and cell.fault:
                raise FileError(f"{path}: {cell.fault}")
        writer.writerow(unambiguous(trimmed(cell)) for cell in row.columns.values())
    return out.getvalue()
