"""An input's tables as HTML, laid out to fit a phone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil

from pcru_studio.evaluation.templates import fill_template
from .data_table import DataTable

_MOST_SIDE_BY_SIDE = 3  # fields of a list that can head its columns
_WIDTH = 26  # letters that fit beside the labels


def tables_html(tables: Sequence[DataTable], facts: Sequence[str] = ()) -> str:
    """With no tables, the `facts` are listed."""
    pieces = [
        (piece, _runs_down(table))
        for table in tables
        for piece in ([table] if _runs_down(table) else _pieces(table))
    ]
    return fill_template("data.html", tables=pieces, facts=() if tables else facts).strip()


def _runs_down(table: DataTable) -> bool:
    """Whether each record has a row, and not a column. A list with few fields is smallest so."""
    return table.is_list and len(table.fields) <= min(_MOST_SIDE_BY_SIDE, len(table.records))


def _pieces(table: DataTable) -> Iterator[DataTable]:
    """The table, cut into equal pieces whose columns fit."""
    words = (word for each in table.fields for cell in each.cells for word in cell.shown.split())
    most = max(1, _WIDTH // max(6, max(map(len, words), default=0) + 1))
    count = len(table.records)
    size = ceil(count / ceil(count / most))
    for at in range(0, count, size):
        fields = (replace(each, cells=each.cells[at : at + size]) for each in table.fields)
        filled = tuple(each for each in fields if any(cell.shown for cell in each.cells))
        more = table.more if at + size >= count else 0
        yield replace(table, fields=filled, records=table.records[at : at + size], more=more)
