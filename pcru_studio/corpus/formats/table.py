"""What every format gives, and how a header is told from the title above it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

MAX_COLUMNS = 1_000
HEADER_SEARCH = 50  # the header is among this many rows at the top, not counting empty ones

Wanted = Sequence[Sequence[str]]
"""The names that the input column may have, and those of the text column."""


class Line(NamedTuple):
    number: int  # where the row starts in its file
    cells: list[str]


@dataclass(frozen=True)
class Table:
    header: list[str]
    lines: Iterable[Line]  # read once, and lazily, so that a preview is quick
    notes: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()


def column_key(name: str) -> str:
    """What is left of a column's name when case and spacing are ignored."""
    return "_".join(name.casefold().split())


def find_header(top: Sequence[Line], wanted: Wanted) -> tuple[tuple[int, bool, int], int]:
    """How good the best header among the top rows is, and its index.

    A header names the wanted columns. Failing that, it is the first row as full as the rest.
    """
    widths = [sum(map(bool, line.cells)) for line in top]
    usual = max(Counter(widths).items(), key=lambda item: (item[1], item[0]))[0]
    keys = [{column_key(name) for name in names} for names in wanted]

    def merit(index: int) -> tuple[int, bool]:
        cells = {column_key(cell) for cell in top[index].cells}
        # A table with many empty cells has a header fuller than its usual row.
        return sum(bool(cells & names) for names in keys), widths[index] >= usual

    best = max(range(len(top)), key=merit)
    return (*merit(best), min(widths[best], usual)), best


def title_note(above: Sequence[Line], header: Line) -> tuple[str, ...]:
    return (f"the header is on line {header.number}; what is above it is left out.",) * bool(above)
