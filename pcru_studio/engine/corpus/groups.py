"""Rows that share an input: their texts are references for one another."""

from collections.abc import Hashable, Iterable

from pcru_studio.engine.grammar.input_line import InputLine
from pcru_studio.engine.records import columns_reader
from pcru_studio.engine.records.readers import reads_cells
from .inputs import as_read
from .rows import Row

EVERY_COLUMN = InputLine(columns_reader.READER.name, ())
"""For grouping by the cells where there is no grammar."""


def input_key(row: Row, line: InputLine | None = None) -> Hashable:
    """A key that is equal for rows with the same input, as an `input` line reads them."""
    row = as_read(row, line)
    if reads_cells(line) and row.columns:
        return tuple(row.columns.items())
    return " ".join(row.input.split())


def by_input(rows: Iterable[Row], line: InputLine | None = None) -> list[list[Row]]:
    """The rows of each input, in order of first appearance. A row with no input stands alone."""
    groups: dict[Hashable, list[Row]] = {}
    for at, row in enumerate(rows):
        groups.setdefault(input_key(row, line) or at, []).append(row)
    return list(groups.values())


def references(rows: Iterable[Row]) -> list[list[str]]:
    """For each row, the texts of all the rows that share its input."""
    keyed = [(input_key(row) or at, row.text) for at, row in enumerate(rows)]
    texts: dict[Hashable, list[str]] = {key: [] for key, _ in keyed}
    for key, text in keyed:
        if text:
            texts[key].append(text)
    return [texts[key] for key, _ in keyed]
