"""XLSX workbooks. A cell is read as the spreadsheet shows it, so 600 formatted 0000 is 0600."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from pcru_studio.corpus.formats.table import (
    HEADER_SEARCH,
    Line,
    Table,
    Wanted,
    column_key,
    find_header,
    title_note,
)
from pcru_studio.corpus.formats.text import MAX_BYTES
from pcru_studio.errors import FileError, LimitError, PcruError
from pcru_studio.storage import MEGABYTE, read_bytes

_PLAIN_NUMBER = re.compile(r"(?:#,##)?(0+)(?:\.(0+))?(%?)")
_BATCH = 500


def read(path: Path, sheet: str | None, wanted: Wanted) -> Table:
    """The named sheet, or else the first visible one that has the wanted columns."""
    data = read_bytes(path, MAX_BYTES)
    with _reading(path):
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_BYTES:
            limit = MAX_BYTES // MEGABYTE
            raise LimitError(f"{path}: unpacked, the workbook is over the limit of {limit} MB.")
        book = load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
    names = tuple(each.title for each in book.worksheets)
    if sheet:
        chosen = [name for name in names if column_key(name) == column_key(sheet)]
        if not chosen:
            raise FileError(f"{path}: there is no sheet {sheet!r}. It has: {', '.join(names)}.")
    else:
        chosen = [each.title for each in book.worksheets if each.sheet_state == "visible"]
    rows = {name: _batched(path, _lines(data, book[name])) for name in chosen}
    tops = {name: top for name in chosen if (top := list(islice(rows[name], HEADER_SEARCH)))}
    if not tops:
        return Table([], [], sheets=names)
    found = {name: find_header(top, wanted) for name, top in tops.items()}
    name = max(tops, key=lambda name: (found[name][0][0], found[name][0][2] > 1))
    top, index = tops[name], found[name][1]
    notes = title_note(top[:index], top[index])
    if len(tops) > 1:
        notes += (f"only the sheet {name!r} was read. To read another, name it (--sheet).",)
    return Table(top[index].cells, chain(top[index + 1 :], rows[name]), notes, names)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which hold no data
            yield
    except PcruError:
        raise
    except Exception:  # openpyxl lets out whatever its ZIP and XML parsers raise
        raise FileError(
            f"{path}: this is not an XLSX workbook, or it is damaged or has a password. "
            "Open it in a spreadsheet and save it again as XLSX or CSV."
        ) from None


def _batched(path: Path, lines: Iterator[Line]) -> Iterator[Line]:
    """Read ahead, so that the caller's own code never runs inside `_reading`."""
    while True:
        with _reading(path):
            batch = list(islice(lines, _BATCH))
        if not batch:
            return
        yield from batch


def _lines(data: bytes, sheet: Any) -> Iterator[Line]:
    @cache
    def results() -> Iterator[tuple[int, Any]]:
        # openpyxl gives formulas or their saved results, never both.
        twin = load_workbook(io.BytesIO(data), read_only=True, data_only=True)[sheet.title]
        twin.reset_dimensions()
        return enumerate(twin.iter_rows(), 1)

    sheet.reset_dimensions()  # some programs record a wrong size, which would hide rows
    for number, row in enumerate(sheet.iter_rows(), 1):
        if any(cell.data_type == "f" for cell in row):
            saved = next(cells for at, cells in results() if at == number)
            row = [
                cell if result.value is None and result.data_type != "str" else result
                for cell, result in zip(row, saved, strict=True)
            ]
        cells = ["" if cell.value is None else _shown(cell) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Line(number, cells)


def _shown(cell: Any) -> str:
    match value := cell.value:
        case bool():
            return "TRUE" if value else "FALSE"
        case int() | float():
            if not (plain := _PLAIN_NUMBER.fullmatch(cell.number_format or "")):
                return str(value) if isinstance(value, int) else f"{value:.15g}"
            digits, places, percent = len(plain[1]), len(plain[2] or ""), plain[3]
            size = abs(value) * (100 if percent else 1)
            width = digits + (places and places + 1)
            return f"{'-' * (value < 0)}{size:0{width}.{places}f}{percent}"
        case datetime.datetime() if value.time() == datetime.time():
            return value.date().isoformat()
        case datetime.datetime() | datetime.time():
            return value.isoformat(timespec="seconds" if value.second else "minutes")
        case _:
            return str(unescape(str(value))).replace("\r\n", "\n").strip()
