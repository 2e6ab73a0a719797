"""Telling a table's header from the title above it and the data below it."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from pcru_studio.engine.records.fields import column_key
from pcru_studio.engine.records.numbers import amounts
from .table import TableLine, Wanted

UNAMBIGUOUS_NAMES = {"input", "text"}  # the others are also ordinary values: Mr, Data, Reference
_LONG = re.compile(r"\S\s+\S|[(\[{]|[^\x00-\u2e7f]{4}")  # words, brackets, or Chinese
_BRACKET = re.compile(r"[\[{=]|\w\(")
_MISSING = {"-", "?", "n/a", "na", "none", "null", "unknown"}
_MOST_NOTES = 8  # rows of notes above a header
_YEAR = re.compile(r"(19|20)\d\d")


class Header(NamedTuple):
    index_in_top: int
    named: int  # how many of the input and text columns it names
    width: int


def find_header(top: Sequence[TableLine], wanted: Wanted) -> Header:
    """The first row that is as full as the rest, unless another is plainly the header."""
    widths = [sum(map(bool, line.cells)) for line in top]
    usual = max(Counter(widths).items(), key=lambda item: (item[1], item[0]))[0]
    # A table with many empty cells has a header fuller than its usual row.
    best = next(at for at, width in enumerate(widths) if width >= usual)
    while best and _is_partial_header(top, best - 1, widths[best - 1], usual):
        best -= 1
    # Notes above a narrow table may be as full as it is.
    later = range(best + 1, min(best + _MOST_NOTES, len(top) - 1))
    best = next((at for at in later if _set_apart(top, at) and labels_numbers(top, at)), best)
    named = [_named(line, wanted) for line in top]
    for at, columns in enumerate(named):
        if len(columns) > len(named[best]) and _is_header(top, at, best, columns, wanted):
            best = at
    return Header(best, len(named[best]), min(max(widths[best], len(top[best].cells)), usual))


def title_note(above: Sequence[TableLine], header: TableLine) -> tuple[str, ...]:
    note = f"the header is on line {header.number}; what is above it is left out."
    return (note,) if above else ()


def _named(line: TableLine, wanted: Wanted) -> list[int]:
    """Where a row has a name for the input column, and one for the text column."""
    keys = [column_key(cell) for cell in line.cells]
    found = ([keys.index(key) for key in map(column_key, names) if key in keys] for names in wanted)
    return [columns[0] for columns in found if columns]


def is_tidy_table(top: Sequence[TableLine], header: Header) -> bool:
    """Whether there are several columns, with plain names, and every row has them all."""
    names, *rows = (line.cells for line in top[header.index_in_top :])
    plain = not any(_BRACKET.search(name) for name in names) and not all(map(_is_number, names))
    return plain and header.width > 1 and {*map(len, rows)} == {len(names)}


def labels_numbers(top: Sequence[TableLine], at: int) -> bool:
    """Whether there are columns of numbers below a row, and it has a name over each."""
    alike = _like_numbers_below(top, at)
    return bool(alike) and not any(alike) and not _MISSING & {*map(column_key, top[at].cells)}


def _is_partial_header(top: Sequence[TableLine], at: int, width: int, usual: int) -> bool:
    """Whether a row that leaves a column unnamed, as pandas does its index, is the header."""
    cells, first = top[at].cells, top[at + 1].cells
    numbers = _like_numbers_below(top, at + 1)
    if not all(numbers):
        return False  # the row below has names over numbers
    if width == 1 and cells[0]:
        return usual == 2 and all(map(_is_number, first))  # one column, with decimal commas
    unnamed = next(i for i, cell in enumerate(cells) if cell)
    if unnamed and unnamed + width >= len(first) and any(first[:unnamed]):
        return True
    below = [line for line in top[at + 2 :] if line.cells != first]
    recurs = any(cell in _column(below, i) for i, cell in enumerate(first))
    return 1 < width == usual - 1 and (bool(numbers) or recurs)


def _like_numbers_below(top: Sequence[TableLine], at: int) -> list[bool]:
    """For each column that holds numbers below a row, whether the row's own cell is like them."""
    alike = []
    for i, cell in enumerate(top[at].cells):
        if cell and (below := _column(top[at + 1 :], i)) and all(map(_is_number, below)):
            names_a_year = _YEAR.fullmatch(cell) and not any(map(_YEAR.fullmatch, below))
            alike.append(_is_number(cell) and not names_a_year)
    return alike


def _is_header(
    top: Sequence[TableLine], at: int, rival: int, columns: Sequence[int], wanted: Wanted
) -> bool:
    """Whether a row that holds a column's name is a header, and not a title or a row of data."""
    keys = {column_key(top[at].cells[i]) for i in columns}
    chosen = {column_key(names[0]) for names in wanted if len(names) == 1}
    wordy = any(_is_wordy(top[at + 1 :], column) for column in columns)
    if at < rival:
        return sum(map(bool, top[at].cells)) > 1 and (wordy or len(columns) > 1)
    if keys & chosen:
        return True
    if at + 1 == len(top) or any(_like_numbers_below(top, at)):
        return False
    set_apart = _set_apart(top, at)
    if len(columns) > 1:
        return wordy or set_apart or at == 1
    if keys & UNAMBIGUOUS_NAMES and (set_apart or (at == 1 and not any(top[0].cells[1:]))):
        return True
    return wordy and (set_apart or not _is_wordy(top[rival + 1 : at], columns[0]))


def _set_apart(top: Sequence[TableLine], at: int) -> bool:
    """Whether an empty row stands above a row, in a file that has not one above each."""
    gaps = [after.number - line.number > 1 for line, after in pairwise(top)]
    return gaps[at - 1] and not all(gaps)


def _is_wordy(lines: Sequence[TableLine], column: int) -> bool:
    cells = _column(lines, column)
    return 2 * sum(bool(_LONG.search(cell)) for cell in cells) > len(cells)


def _column(lines: Sequence[TableLine], at: int) -> list[str]:
    return [line.cells[at] for line in lines if at < len(line.cells) and line.cells[at]]


def _is_number(cell: str) -> bool:
    return bool(amounts(cell))
