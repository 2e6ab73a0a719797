"""JSON Lines, an object a line, and JSON files that hold one table."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from pathlib import Path

from pcru_studio.engine.errors import FileError, LimitError
from pcru_studio.engine.records.fields import column_key
from pcru_studio.engine.records.json_values import DECODER, Members, as_text
from .table import MAX_COLUMNS, Table, TableLine, Wanted
from .text import read_lines

_BETWEEN = re.compile(r"[\s,]*")
_ROWS = ("rows", "data", "records", "items", "results", "entries", "examples", "value")

_Objects = Iterable[tuple[int, Members]]  # each with its line


def read(path: Path, encoding: str | None, wanted: Wanted) -> Table:
    lines, notes = read_lines(path, encoding)
    try:
        objects, more = read_objects(path, "\n".join(lines), wanted)
        return _table(path, objects, notes + more, {})
    except RecursionError:
        raise LimitError(f"{path}: a row is nested too deeply.") from None


def read_line(path: Path, number: int, text: str, known: Mapping[str, str]) -> Table:
    """One line as a table, which has the `known` columns first. They are by `column_key`."""
    try:
        return _table(path, _objects(path, text, number), (), dict(known))
    except RecursionError:
        raise LimitError(f"{path}: line {number} is nested too deeply.") from None


def _table(path: Path, objects: _Objects, notes: tuple[str, ...], header: dict[str, str]) -> Table:
    rows = []
    for number, members in objects:
        row = {}
        for name, member in members:
            header.setdefault(key := column_key(name := as_text(name)), name)
            if key in row:
                raise FileError(f"{path}: line {number} has the key {name!r} twice.")
            row[key] = as_text(member)
        if len(header) > MAX_COLUMNS:
            raise LimitError(f"{path}: its keys are over the limit of {MAX_COLUMNS:,} columns.")
        rows.append((number, row))
    table = (TableLine(number, [row.get(key, "") for key in header]) for number, row in rows)
    return Table(list(header.values()), (line for line in table if any(line.cells)), notes)


def read_objects(path: Path, text: str, wanted: Wanted) -> tuple[_Objects, tuple[str, ...]]:
    if (bare := text.strip()).startswith("[") and bare.endswith("]"):
        return _objects(path, text.replace("[", " ", 1).rstrip()[:-1]), ()
    objects = _objects(path, text)
    first = list(islice(objects, 2))
    if len(first) != 1:
        return chain(first, objects), ()
    rows, note = _unwrapped(first[0][1], wanted, by_line=path.suffix.lower() != ".json")
    return enumerate(rows, 1) if rows else first, (note,) if note else ()


def _unwrapped(whole: Members, wanted: Wanted, by_line: bool) -> tuple[list[Members], str]:
    """The rows that a file's only object holds, and a note. None if the object is itself a row."""
    members = {column_key(name): value for name, value in whole}
    inputs, texts = ({*map(column_key, names)} for names in wanted)
    if transposed := _from_columns(whole):
        return transposed, ""
    if texts & members.keys() or (inputs - {"data"} if not by_line else inputs) & members.keys():
        return [], ""
    lists = {name: rows for name, value in whole if (rows := _objects_in(value))}
    tables = [
        name
        for name, rows in lists.items()
        if len(whole) == 1
        or column_key(name) in _ROWS
        or any(column_key(key) in texts for key, _ in rows[0])
    ]
    if len(tables) == 1:
        others = ", ".join(repr(name) for name, _ in whole if name != tables[0])
        note = f"the rows are those in {tables[0]!r}; the rest ({others}) is left out."
        return lists[tables[0]], note if others else ""
    inner = whole[0][1] if len(whole) == 1 else None
    if isinstance(inner, Members) and (found := _unwrapped(inner, wanted, by_line))[0]:
        return found
    nested = lists or all(isinstance(value, list | Members) for _, value in whole)
    note = "the file is one object, and is read as one row. For a table, save a list of objects."
    return [], note if nested and not by_line else ""


def _objects_in(value: object) -> list[Members]:
    return value if isinstance(value, list) and all(isinstance(v, Members) for v in value) else []


def _from_columns(whole: Members) -> list[Members]:
    """The two layouts in which pandas saves a table by its columns."""
    members = dict(whole)
    names, data = members.get("columns"), members.get("data")
    if isinstance(names, list) and isinstance(data, list):
        rows = [row for row in data if isinstance(row, list) and len(row) == len(names)]
        if len(rows) == len(data):
            return [Members(zip(map(as_text, names), row, strict=True)) for row in rows]
    columns = {name: dict(value) for name, value in whole if isinstance(value, Members)}
    index = next(iter(columns.values()), {})
    same = len(columns) == len(whole) and all(c.keys() == index.keys() for c in columns.values())
    if not same or not all(key.isdecimal() for key in index):
        return []
    return [Members((name, column[key]) for name, column in columns.items()) for key in index]


def _objects(path: Path, text: str, first: int = 1) -> Iterator[tuple[int, Members]]:
    number, start, end = first, 0, 0
    while (gap := _BETWEEN.match(text, end)) and gap.end() < len(text):
        number += text.count("\n", start, gap.end())
        start = gap.end()
        try:
            value, end = DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise FileError(
                f"{path}: the object on line {number} is not JSON: {error.msg} "
                f"(line {first - 1 + error.lineno}, column {error.colno})."
            ) from None
        if not isinstance(value, Members):
            raise FileError(f'{path}: line {number} is not an object, such as {{"text": "…"}}.')
        yield number, value
