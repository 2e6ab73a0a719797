"""How the checks against a corpus speak of its rows."""

from collections.abc import Mapping
from typing import NamedTuple

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.wording import counted

_LONGEST_CELL = 50
_MOST_LISTED = 3


class RowsRead(NamedTuple):
    """How many rows a count is out of, and how many there are."""

    read: int
    total: int

    def phrase(self, rows: int) -> str:
        """As in `3 rows`, or `3 of the 1,000 rows tried`."""
        if self.read == self.total:
            return counted(rows, "row")
        return f"{rows:,} of the {self.read:,} rows tried"


def row_example(row: Row, rows: int, cells: Mapping[str, str]) -> str:
    """The end of a message, with the row's cells that it is about."""
    quoted = ", ".join(f"{name}={_cut(text)}" for name, text in list(cells.items())[:_MOST_LISTED])
    place = f"{'The first' if rows > 1 else 'It'} is on line {row.line}"
    return f"{place}: {quoted}" if quoted else f"{place}."


def listed(texts: list[str], most: int = _MOST_LISTED) -> str:
    more = len(texts) - most
    return ", ".join(texts[:most]) + (f" and {more:,} more" if more > 0 else "")


def _cut(cell: str) -> str:
    text = " ".join(cell.split())
    return text if len(text) <= _LONGEST_CELL else f"{text[: _LONGEST_CELL - 1]}…"
