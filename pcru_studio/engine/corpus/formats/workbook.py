"""XLSX workbooks."""

import io
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import Any

from openpyxl import load_workbook

from pcru_studio.engine.errors import FileError, LimitError, PcruError
from pcru_studio.engine.records.cells import Cell
from pcru_studio.engine.records.fields import column_key
from pcru_studio.engine.storage import MEGABYTE, read_bytes
from . import merged
from .cell_text import shown
from .header import find_header, title_note
from .table import HEADER_SEARCH, Table, TableLine, Wanted
from .text import MAX_BYTES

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
    name = max(tops, key=lambda name: (found[name].named, found[name].width > 1))
    with _reading(path), book[name]._get_source() as source:
        merges = merged.merges_in(source.read())
    table = _table(tops[name], rows[name], merges, wanted)
    others = (f"only the sheet {name!r} was read. To read another, name it (--sheet).",)
    return replace(table, notes=table.notes + (others if len(tops) > 1 else ()), sheets=names)


def _table(
    top: Sequence[TableLine],
    rest: Iterator[TableLine],
    merges: Sequence[merged.Merge],
    wanted: Wanted,
) -> Table:
    # A title that is merged across the table must not look as full as the header.
    down = list(merged.filled(top, merges))
    index = find_header(down, wanted).index_in_top
    header = down[index]
    if index + 1 < len(down) and merged.has_second_level(header, down[index + 1], merges):
        header = down[index := index + 1]
    notes = title_note(top[:index], header)
    if index:
        header = header._replace(cells=merged.grouped_names(down[index - 1], header, merges))
    if headings := merged.headings(merges, header):
        first = min(headings)
        notes += (f"a row that is merged across the table, as line {first} is, is left out.",)
    lines = (line for line in chain(top[index + 1 :], rest) if line.number not in headings)
    return Table(header.cells, merged.filled(lines, merges, len(header.cells)), notes)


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


def _batched(path: Path, lines: Iterator[TableLine]) -> Iterator[TableLine]:
    """Read ahead, so that the caller's own code never runs inside `_reading`."""
    while True:
        with _reading(path):
            batch = list(islice(lines, _BATCH))
        if not batch:
            return
        yield from batch


def _lines(data: bytes, sheet: Any) -> Iterator[TableLine]:
    @cache
    def results() -> Iterator[tuple[int, Any]]:
        # openpyxl gives formulas or their saved results, never both.
        with_results = load_workbook(io.BytesIO(data), read_only=True, data_only=True)[sheet.title]
        with_results.reset_dimensions()
        return enumerate(with_results.iter_rows(), 1)

    sheet.reset_dimensions()  # some programs record a wrong size, which would hide rows
    for number, row in enumerate(sheet.iter_rows(), 1):
        if any(cell.data_type == "f" for cell in row):
            saved = next(cells for at, cells in results() if at == number)
            cells = list(map(_result, row, saved))
        else:
            cells = list(map(shown, row))
        while cells and not cells[-1] and not isinstance(cells[-1], Cell):
            cells.pop()
        if cells:
            yield TableLine(number, cells)


def _result(cell: Any, saved: Any) -> str:
    """A cell's saved result. A formula that no spreadsheet has calculated gives a fault."""
    if cell.data_type == "f" and saved.value is None and saved.data_type != "str":
        return Cell.of(
            "",
            fault=f"cell {cell.coordinate} holds a formula with no saved result. "
            "Open the workbook in a spreadsheet, and save it again.",
        )
    return shown(saved)
