"""CSV and TSV, with whichever separator the header uses."""

import csv
import re
import threading
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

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


class SplitRow(NamedTuple):
    line: TableLine
    is_sound: bool  # whether its quotes are valid. Invalid ones stay as text
    source: list[str]  # the lines that it was read from


def read(path: Path, encoding: str | None, wanted: Wanted) -> Table:
    lines, notes = read_lines(path, encoding)
    usual = "\t" if path.suffix.lower() in (".tsv", ".tab") else ","
    tops = {
        separator: top
        for separator in dict.fromkeys([usual, *_SEPARATORS])
        if (top := [r.line for r in islice(split(enumerate(lines, 1), separator), HEADER_SEARCH)])
    }
    if not tops:
        return Table([], [], notes)
    found = {separator: find_header(top, wanted) for separator, top in tops.items()}

    tidy = any(is_tidy_table(tops[each], found[each]) for each in tops)

    def score(separator: str) -> tuple[float, ...]:
        index, named, width = found[separator]
        rows = tops[separator][index:]
        parted = sum(len(line.cells) > 1 for line in rows) / len(rows)
        # A lone Data above a tidy table is its title.
        if named and (width > 1 or not tidy or column_key(rows[0].cells[0]) in UNAMBIGUOUS_NAMES):
            return named, -rows[0].number
        # Commas inside the cells split rows too, but seldom all of them from the top.
        numbers = labels_numbers(tops[separator], index)
        return 0, width > 1, parted, numbers, -rows[0].number, separator != "," and parted > 0

    separator = max(tops, key=score)
    top, index = tops[separator], found[separator].index_in_top
    header = top[index]
    width = len(header.cells)
    rows = split(islice(enumerate(lines, 1), header.number - 1, None), separator, width)
    return as_table(
        header.cells,
        (checked(path, row, separator, width) for row in islice(rows, 1, None)),
        separator,
        notes + title_note(top[:index], header),
    )


def as_table(
    header: list[str], lines: Iterable[TableLine], separator: str, notes: tuple[str, ...] = ()
) -> Table:
    # One column gives no hint of the decimal mark, so it counts as tab-separated.
    return Table(header, lines, notes, separator=separator if len(header) > 1 else "\t")


def split(lines: Iterable[tuple[int, str]], separator: str, width: int = 0) -> Iterator[SplitRow]:
    """Each row that is not empty. It reads beyond a line only to look for a closing quote."""
    rest, put_back = iter(lines), deque[tuple[int, str]]()

    def take() -> tuple[int, str] | None:
        return put_back.popleft() if put_back else next(rest, None)

    def extended(source: list[str]) -> Iterator[str]:
        yield source[0]
        while len(source) < MAX_ROW_LINES and (more := take()):
            source.append(more[1])
            yield more[1]

    while taken := take():
        number, text = taken
        cells, source, sound = text.split(separator), [text], True
        if '"' in text:
            read = [text]
            padless = (_PADDED.sub('"', line) + "\n" for line in extended(read))
            reader = csv.reader(padless, delimiter=separator, skipinitialspace=True, strict=True)
            try:
                quoted = _first_row(reader)
            except csv.Error:
                sound = False
            else:
                if separator != "\t" or not _whole_rows(read, width):
                    cells, source = quoted, read
            put_back.extendleft(reversed([*enumerate(read, number)][len(source) :]))
        cells = [_unescaped(cell.strip()) for cell in cells]
        if any(cells):
            yield SplitRow(TableLine(number, cells), sound, source)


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


def checked(path: Path, row: SplitRow, separator: str, width: int) -> TableLine:
    """A row's cells, if its quotes close and it fits under the header."""
    line = row.line
    # Most programs that write TSV quote nothing, so there a quote is just a character.
    if not row.is_sound and separator != "\t":
        raise FileError(
            f"{path}: line {line.number} has a quote that does not close at the end of a "
            f"cell (within {MAX_ROW_LINES:,} lines). "
            'Put the whole cell in quotes, and write each quote inside it as "".'
        )
    if not any(line.cells[width:]):
        return line
    if width == 1 and not row.source[0].startswith('"'):
        return TableLine(line.number, [row.source[0].strip()])
    raise FileError(
        f"{path}: line {line.number} has {len(line.cells)} cells, but the header has "
        f"{width}. Put quotes around a cell that holds a {_SEPARATORS[separator]}."
    )
