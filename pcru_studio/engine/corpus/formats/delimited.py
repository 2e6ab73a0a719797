"""CSV and TSV, with whichever separator the header uses."""

import csv
import re
import threading
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from pcru_studio.engine.errors import FileError
from pcru_studio.engine.records.fields import column_key
from .header import UNAMBIGUOUS_NAMES, find_header, is_tidy_table, labels_numbers, title_note
from .table import HEADER_SEARCH, Table, TableLine, Wanted
from .text import MAX_BYTES, read_lines

MAX_ROW_LINES = 1_000  # bounds the search for a closing quote

_SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar"}
_ESCAPED = re.compile(r"'+[=+\-@]")  # how an export keeps a cell from being read as a formula
_PADDED = re.compile(r'" ++$')
_LIMIT_LOCK = threading.Lock()


def read(path: Path, encoding: str | None, wanted: Wanted) -> Table:
    lines, notes = read_lines(path, encoding)
    usual = "\t" if path.suffix.lower() in (".tsv", ".tab") else ","
    tops = {
        separator: top
        for separator in dict.fromkeys([usual, *_SEPARATORS])
        if (top := [line for line, _ in islice(_split(lines, separator), HEADER_SEARCH)])
    }
    if not tops:
        return Table([], [], notes)
    found = {separator: find_header(top, wanted) for separator, top in tops.items()}

    tidy = any(is_tidy_table(tops[each], found[each]) for each in tops)

    def score(separator: str) -> tuple[float, ...]:
        index, named, width = found[separator]
        rows = tops[separator][index:]
        split = sum(len(line.cells) > 1 for line in rows) / len(rows)
        # A lone Data above a tidy table is its title.
        if named and (width > 1 or not tidy or column_key(rows[0].cells[0]) in UNAMBIGUOUS_NAMES):
            return named, -rows[0].number
        # Commas inside the cells split rows too, but seldom all of them from the top.
        numbers = labels_numbers(tops[separator], index)
        return 0, width > 1, split, numbers, -rows[0].number, separator != "," and split > 0

    separator = max(tops, key=score)
    top, index = tops[separator], found[separator].index_in_top
    header = top[index]
    rows = islice(_split(lines, separator, header.number - 1, len(header.cells)), 1, None)
    return Table(
        header.cells,
        _checked_rows(path, rows, lines, separator, len(header.cells)),
        notes + title_note(top[:index], header),
        # One column gives no hint of the decimal mark, so it counts as tab-separated.
        separator=separator if len(header.cells) > 1 else "\t",
    )


def _split(
    lines: Sequence[str], separator: str, at: int = 0, width: int = 0
) -> Iterator[tuple[TableLine, bool]]:
    """Each row that is not empty, and whether its quotes are valid. Invalid ones stay as text."""
    while at < len(lines):
        cells, length, sound = lines[at].split(separator), 1, True
        if '"' in lines[at]:
            end = min(at + MAX_ROW_LINES, len(lines))
            rest = (_PADDED.sub('"', lines[i]) + "\n" for i in range(at, end))
            reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
            try:
                quoted = _first_row(reader)
            except csv.Error:
                sound = False
            else:
                if separator != "\t" or not _whole_rows(lines[at : at + reader.line_num], width):
                    cells, length = quoted, reader.line_num
        cells = [_unescaped(cell.strip()) for cell in cells]
        if any(cells):
            yield TableLine(at + 1, cells), sound
        at += length


def _first_row(reader: Iterator[list[str]]) -> list[str]:
    """Read a row. csv's limit on cell size is process-wide, so it is raised and put back."""
    with _LIMIT_LOCK:
        limit = csv.field_size_limit(MAX_BYTES)
        try:
            return next(reader)
        finally:
            csv.field_size_limit(limit)


def _whole_rows(lines: Sequence[str], width: int) -> bool:
    """Whether what two stray quotes enclose is rows of a TSV file, and not one cell."""
    widths = {line.count("\t") + 1 for line in lines if line.strip()}
    return len(lines) > 1 and width > 1 and widths == {width}


def _unescaped(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _ESCAPED.match(cell) else cell


def _checked_rows(
    path: Path,
    rows: Iterator[tuple[TableLine, bool]],
    lines: Sequence[str],
    separator: str,
    width: int,
) -> Iterator[TableLine]:
    for line, sound in rows:
        # Most programs that write TSV quote nothing, so there a quote is just a character.
        if not sound and separator != "\t":
            raise FileError(
                f"{path}: line {line.number} has a quote that does not close at the end of a "
                f"cell (within {MAX_ROW_LINES:,} lines). "
                'Put the whole cell in quotes, and write each quote inside it as "".'
            )
        if not any(line.cells[width:]):
            yield line
        elif width == 1 and not lines[line.number - 1].startswith('"'):
            yield TableLine(line.number, [lines[line.number - 1].strip()])
        else:
            raise FileError(
                f"{path}: line {line.number} has {len(line.cells)} cells, but the header has "
                f"{width}. Put quotes around a cell that holds a {_SEPARATORS[separator]}."
            )
