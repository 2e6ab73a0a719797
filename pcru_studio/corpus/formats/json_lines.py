"""JSON Lines, an object a line, and JSON files that hold one list of objects."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from pcru_studio.corpus.formats.table import MAX_COLUMNS, Line, Table, column_key
from pcru_studio.corpus.formats.text import read_lines
from pcru_studio.corpus.json_values import DECODER, Members, as_text
from pcru_studio.errors import FileError, LimitError

_BETWEEN = re.compile(r"[\s,]*")


def read(path: Path, encoding: str | None) -> Table:
    lines, notes = read_lines(path, encoding)
    header: dict[str, str] = {}
    rows = []
    for number, members in _objects(path, "\n".join(lines)):
        row = {}
        for name, text in members:
            header.setdefault(key := column_key(name), name.strip())
            if key in row:
                raise FileError(f"{path}: line {number} has the key {name!r} twice.")
            row[key] = text
        if len(header) > MAX_COLUMNS:
            raise LimitError(f"{path}: its keys are over the limit of {MAX_COLUMNS:,} columns.")
        rows.append((number, row))
    table = (Line(number, [row.get(key, "") for key in header]) for number, row in rows)
    return Table(list(header.values()), (line for line in table if any(line.cells)), notes)


def _objects(path: Path, text: str) -> Iterator[tuple[int, list[tuple[str, str]]]]:
    if (bare := text.strip()).startswith("[") and bare.endswith("]"):
        text = text.replace("[", " ", 1).rstrip()[:-1]
    number, start, end = 1, 0, 0
    while (gap := _BETWEEN.match(text, end)) and gap.end() < len(text):
        number += text.count("\n", start, gap.end())
        start = gap.end()
        try:
            value, end = DECODER.raw_decode(text, start)
            if not isinstance(value, Members):
                raise FileError(f'{path}: line {number} is not an object, such as {{"text": "…"}}.')
            yield number, [(as_text(name), as_text(member)) for name, member in value]
        except json.JSONDecodeError as error:
            raise FileError(
                f"{path}: the object on line {number} is not JSON: {error.msg} "
                f"(line {error.lineno}, column {error.colno})."
            ) from None
        except RecursionError:
            raise LimitError(f"{path}: line {number} is nested too deeply.") from None
