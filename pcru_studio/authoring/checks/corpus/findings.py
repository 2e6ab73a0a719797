"""How the checks against a corpus speak of its rows."""

from typing import NamedTuple

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.wording import counted

_LONGEST_INPUT = 160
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


def row_example(row: Row, rows: int) -> str:
    """The end of a message."""
    text = " ".join(row.shown_input.split())
    shown = text if len(text) <= _LONGEST_INPUT else f"{text[: _LONGEST_INPUT - 1]}…"
    return f"{'The first' if rows > 1 else 'It'} is on line {row.line}: {shown}"


def listed(texts: list[str]) -> str:
    more = len(texts) - _MOST_LISTED
    return ", ".join(texts[:_MOST_LISTED]) + (f" and {more:,} more" if more > 0 else "")
