"""The table of text cells that every corpus format is read into."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

MAX_COLUMNS = 1_000
HEADER_SEARCH = 50  # the header is among this many rows at the top, not counting empty ones

Wanted = Sequence[Sequence[str]]
"""The names that the input column may have, and those of the text column."""


class TableLine(NamedTuple):
    number: int  # where the row starts in its file
    cells: list[str]


@dataclass(frozen=True)
class Table:
    header: list[str]
    lines: Iterable[TableLine]  # read once, and lazily, so that a preview is quick
    notes: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()
    separator: str = ""  # of the cells, in a text file
