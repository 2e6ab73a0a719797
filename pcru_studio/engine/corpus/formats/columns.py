"""A table's rows with one cell for each column, and a distinct name for each column."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from pcru_studio.engine.errors import LimitError
from pcru_studio.engine.records.cells import Cell
from pcru_studio.engine.records.fields import column_key
from .table import MAX_COLUMNS, Table, TableLine


@dataclass
class TablePart:
    header: list[str]
    lines: list[TableLine]
    notes: list[str] = field(default_factory=list)
    is_last: bool = True


def with_even_columns(path: Path, table: Table, size: int) -> Iterator[TablePart]:
    """The table in parts of `size` lines. A column with no name and no cell is left out."""
    rest = iter(table.lines)
    while lines := list(islice(rest, size)):
        part = _part(path, table.header, lines)
        part.is_last = len(lines) < size
        if part.lines:
            yield part


def _part(path: Path, header: Sequence[str], lines: Sequence[TableLine]) -> TablePart:
    used = {at for at, name in enumerate(header) if name}
    rows, repeats, faults = [], [], list[str]()
    may_repeat = len(used) > 1  # files joined end to end repeat their header
    for line in lines:
        if max(len(line.cells), len(header)) > MAX_COLUMNS:
            raise LimitError(
                f"{path}: line {line.number} is over the limit of {MAX_COLUMNS:,} columns."
            )
        if may_repeat and line.cells == header:
            repeats.append(line.number)
            continue
        used.update(at for at, cell in enumerate(line.cells) if cell)
        faults += (cell.fault for cell in line.cells if isinstance(cell, Cell) and cell.fault)
        rows.append(line)
    kept = sorted(used)
    names, notes = _names(header, kept)
    if repeats:
        notes.append(f"line {repeats[0]} repeats the header; every line that does is left out.")
    if faults:
        notes.append(faults[0] + (f" {len(faults):,} cells have no value." if faults[1:] else ""))
    square = [
        TableLine(number, [cells[at] if at < len(cells) else "" for at in kept])
        for number, cells in rows
    ]
    return TablePart(names, square, notes)


def _names(header: Sequence[str], kept: Sequence[int]) -> tuple[list[str], list[str]]:
    names: dict[str, str] = {}
    notes = []
    for at in kept:
        name = given = " ".join("".join(header[at : at + 1]).split()) or f"column {at + 1}"
        while column_key(name) in names:
            name = f"{name} {at + 1}"
        if name != given:
            notes.append(f"two columns are called {given!r}; the later one is read as {name!r}.")
        names[column_key(name)] = name
    return list(names.values()), notes
