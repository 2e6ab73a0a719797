"""The cells of a corpus's rows as its file holds them, to be written out beside their texts.

A `Row` keeps only what a grammar reads, so the file is read a second time, in step with its rows.
"""

import io
import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from pcru_studio.engine.errors import FileError
from pcru_studio.engine.records.fields import column_key
from pcru_studio.engine.records.json_values import JsonNumber, Members, as_text, items
from pcru_studio.engine.records.numbers import needs_decimal_comma, unambiguous
from pcru_studio.engine.storage import read_bytes
from .files import JSON_SUFFIXES, ColumnMapping, open_table, wanted_columns
from .formats import json_lines
from .formats.table import HEADER_SEARCH, Table
from .formats.text import MAX_BYTES, read_lines
from .rows import Row

_EXACT = re.compile(r"-?(?=(?:\d\.?){1,15}$)\d+(\.\d+)?")  # a spreadsheet keeps 15 digits
_PADDED = re.compile(r"-?0\d+")


class OwnCell(NamedTuple):
    text: str = ""
    value: object = None  # for a workbook, if it is a number, a date or a truth value
    style: str = ""  # the value's number format
    json: str | None = None  # for JSON, if it is no plain string. "" leaves the key out
    plain: str = ""  # for another kind of file, if that would misread a decimal comma


_Lines = Iterator[tuple[int, list[OwnCell]]]


class OwnCells:
    """Gives each row's cells, in the order of `header`. Ask for the rows in the file's order."""

    def __init__(self, path: Path, mapping: ColumnMapping) -> None:
        self._path, table = path, open_table(path, mapping)
        self.header, self.separator = table.header, table.separator
        self._in_json = path.suffix.lower() in JSON_SUFFIXES
        self._lines: _Lines
        if self._in_json:
            self._lines = _json_lines(path, mapping, table.header)
        elif table.sheets:
            self._lines = _workbook_lines(path, mapping, table)
        else:
            self._lines = ((number, list(map(OwnCell, cells))) for number, cells in table.lines)

    def of(self, row: Row) -> list[OwnCell]:
        commas = {c: unambiguous(c) for c in row.columns.values() if needs_decimal_comma(c)}
        for number, cells in self._lines:
            # A JSON file may have all of its rows on one line.
            if number == row.line and (not self._in_json or self._same(row, cells)):
                return [c._replace(plain=commas[c.text]) if c.text in commas else c for c in cells]
        raise FileError(f"{self._path}: the file changed while it was being read.")

    def _same(self, row: Row, cells: Sequence[OwnCell]) -> bool:
        own = {column_key(name): cell.text for name, cell in zip(self.header, cells, strict=True)}
        input_column, text_column = row.headers
        read = {**row.columns, input_column: row.input} if input_column else row.columns
        texts = items(own[column_key(text_column)]) if text_column else []
        same = all(own.get(column_key(name), cell) == cell for name, cell in read.items())
        return same and row.text in (texts or [""])


def _json_lines(path: Path, mapping: ColumnMapping, header: Sequence[str]) -> _Lines:
    text = "\n".join(read_lines(path, mapping.encoding)[0])
    objects, _ = json_lines.read_objects(path, text, wanted_columns(mapping))
    keys = list(map(column_key, header))
    for number, members in objects:
        cells = {column_key(as_text(name)): _json_cell(value) for name, value in members}
        yield number, [cells.get(key, OwnCell(json="")) for key in keys]


def _json_cell(value: object) -> OwnCell:
    text = as_text(value)
    source = text if isinstance(value, list | Members) else as_text([value])[1:-1]
    if isinstance(value, JsonNumber) and (exact := _EXACT.fullmatch(text)):
        return OwnCell(text, float(text), "0" + re.sub(r"\d", "0", exact[1] or ""), source)
    return OwnCell(text, value if isinstance(value, bool) else None, json=source)


def _workbook_lines(path: Path, mapping: ColumnMapping, table: Table) -> _Lines:
    from .formats.cell_text import shown  # openpyxl is slow to import

    rows = _sheet_rows(path, mapping)
    above: dict[int, OwnCell] = {}
    for number, texts in table.lines:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which hold no data
            stored = next((cells for at, cells in rows if at == number), ())
        for at, text in enumerate(texts):
            if at < len(stored) and shown(stored[at]) == text:
                above[at] = _workbook_cell(str(text), stored[at])
            elif above.get(at, OwnCell()).text != text:  # or else it is merged with the one above
                above[at] = OwnCell(str(text))
        yield number, [above.get(at, OwnCell()) for at in range(len(texts))]


def _sheet_rows(path: Path, mapping: ColumnMapping) -> Iterator[tuple[int, Any]]:
    """The numbered rows of the sheet that the corpus is read from, with formulas' results."""
    from openpyxl import load_workbook

    def top(sheet: str | None) -> object:
        table = open_table(path, replace(mapping, sheet=sheet))
        return table.header, list(islice(table.lines, HEADER_SEARCH))

    data = io.BytesIO(read_bytes(path, MAX_BYTES))
    sheets = load_workbook(data, read_only=True, data_only=True, keep_links=False).worksheets
    if mapping.sheet:
        sheets = [each for each in sheets if column_key(each.title) == column_key(mapping.sheet)]
    else:
        sheets = [each for each in sheets if each.sheet_state == "visible"]
    if len(sheets) > 1:
        chosen = top(mapping.sheet)
        sheets = [each for each in sheets if top(each.title) == chosen]
    for sheet in sheets[:1]:
        sheet.reset_dimensions()
        yield from enumerate(sheet.iter_rows(), 1)


def _workbook_cell(text: str, cell: Any) -> OwnCell:
    value, source = cell.value, None
    if value is None or isinstance(value, str):
        return OwnCell(text)
    if isinstance(value, bool):
        source = str(value).lower()
    elif isinstance(value, int | float) and not _PADDED.fullmatch(text):  # JSON has no 0600
        source = str(value) if isinstance(value, int) else f"{value:.15g}"
    return OwnCell(text, value, cell.number_format, source)
