"""Telling a table's header from the title above it and the data below it."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pcru_studio.corpus.formats.table import Line, Wanted, column_key
from pcru_studio.corpus.numbers import amounts

_SURE_NAMES = {"input", "text"}  # the others are also ordinary values: Mr, Data, Reference
_LONG = re.compile(r"\S\s+\S|[(\[{]|[^\x00-\u2e7f]{4}")  # words, brackets, or Chinese
_YEAR = re.compile(r"(19|20)\d\d")


class Header(NamedTuple):
    index_in_top: int
    named: int  # how many of the input and text columns it names
    width: int


def find_header(top: Sequence[Line], wanted: Wanted) -> Header:
    """The first row that is as full as the rest, unless another is plainly the header."""
    widths = [sum(map(bool, line.cells)) for line in top]
    usual = max(Counter(widths).items(), key=lambda item: (item[1], item[0]))[0]
    # A table with many empty cells has a header fuller than its usual row.
    best = next(at for at, width in enumerate(widths) if width >= usual)
    while best and _heads(top, best - 1, widths[best - 1], usual):
        best -= 1
    named = [_named(line, wanted) for line in top]
    for at, columns in enumerate(named):
        if len(columns) > len(named[best]) and _is_header(top, at, best, columns, wanted):
            best = at
    return Header(best, len(named[best]), min(max(widths[best], len(top[best].cells)), usual))


def title_note(above: Sequence[Line], header: Line) -> tuple[str, ...]:
    return (f"the header is on line {header.number}; what is above it is left out.",) * bool(above)


def _named(line: Line, wanted: Wanted) -> list[int]:
    """Where a row has a name for the input column, and one for the text column."""
    keys = [column_key(cell) for cell in line.cells]
    found = ([keys.index(key) for key in map(column_key, names) if key in keys] for names in wanted)
    return [columns[0] for columns in found if columns]


def _heads(top: Sequence[Line], at: int, width: int, usual: int) -> bool:
    """Whether a row that leaves a column unnamed, as pandas does its index, is the header."""
    cells, first, below = top[at].cells, top[at + 1].cells, top[at + 2 :]
    numeric = [i for i in range(len(first)) if _all(_column(below, i), _is_number)]
    years = [i for i in numeric if not _all(_column(below, i), _YEAR.fullmatch)]
    if any(first[i] and not _is_number(first[i]) for i in numeric) or (
        years and _YEAR.fullmatch(first[years[-1]])
    ):
        return False  # the row below has names over numbers
    if width == 1 and cells[0]:
        return usual == 2 and all(map(_is_number, first))  # one column, with decimal commas
    unnamed = next(i for i, cell in enumerate(cells) if cell)
    if unnamed and unnamed + width >= len(first) and any(first[:unnamed]):
        return True
    recurs = any(cell and cell in _column(below, i) for i, cell in enumerate(first))
    return width + 1 >= usual and (
        any(first[i] for i in numeric) or (recurs and not _repeated(top, at + 1))
    )


def _repeated(top: Sequence[Line], at: int) -> bool:
    return any(line.cells == top[at].cells for line in top[at + 1 :])


def _is_header(
    top: Sequence[Line], at: int, rival: int, columns: Sequence[int], wanted: Wanted
) -> bool:
    """Whether a row that holds a column's name is a header, and not a title or a row of data."""
    keys = {column_key(top[at].cells[i]) for i in columns}
    chosen = {column_key(names[0]) for names in wanted if len(names) == 1}
    if at < rival:
        return sum(map(bool, top[at].cells)) > 1 and _is_wordy(top[at + 1 :], columns[0])
    if len(columns) > 1 or keys & chosen:
        return True
    set_apart = top[at].number > top[at - 1].number + 1
    if keys & _SURE_NAMES and (set_apart or (at == 1 and not any(top[0].cells[1:]))):
        return True
    amid = _is_wordy(top[rival + 1 : at], columns[0]) and not set_apart
    return _is_wordy(top[at + 1 :], columns[0]) and not amid


def _is_wordy(lines: Sequence[Line], column: int) -> bool:
    cells = _column(lines, column)
    return 2 * sum(bool(_LONG.search(cell)) for cell in cells) > len(cells)


def _column(lines: Sequence[Line], at: int) -> list[str]:
    return [line.cells[at] for line in lines if at < len(line.cells) and line.cells[at]]


def _is_number(cell: str) -> bool:
    return bool(amounts(cell))


def _all(cells: Sequence[str], test: Callable[[str], object]) -> bool:
    return bool(cells) and all(map(test, cells))
