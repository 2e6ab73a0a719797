"""Finding a row's input among its cells, which depends on what the grammar reads."""

from dataclasses import replace
from functools import lru_cache

from pcru_studio.engine.errors import InputError
from pcru_studio.engine.grammar.input_line import InputLine
from pcru_studio.engine.records.fields import field_key, key_of, names_by_key
from pcru_studio.engine.records.readers import READERS, SEQUENCE_FIELDS
from .rows import Row


def as_read(row: Row, line: InputLine | None) -> Row:
    """A row with its data where the reader looks for it.

    A column called Data or ref is taken for the inputs or the texts, but is still a field to a
    grammar that names it. A row of plain JSON has no input column, and is its own input.
    """
    if line is None or not (reader := READERS[line.reader]).uses_cells:
        return row
    if reader.input_from_cells is None:
        cells = _named_cells(row, line)
        return replace(row, columns={**row.columns, **cells}, headers=("", "")) if cells else row
    cells = {**row.columns, **_named_cells(row, line)}
    if not _reads_any(line, tuple(cells)) or _is_input(row.input, line):
        return row
    return replace(row, input=reader.input_from_cells(cells), headers=("", ""))


def is_field(name: str, line: InputLine | None) -> bool:
    """Whether a grammar reads a column of this name as a field."""
    return line is not None and READERS[line.reader].uses_cells and _reads_any(line, (name,))


def _named_cells(row: Row, line: InputLine) -> dict[str, str]:
    pairs = zip(row.headers, (row.input, row.text), strict=True)
    return {name: cell for name, cell in pairs if name and _reads_any(line, (name,))}


def _is_input(data: str, line: InputLine) -> bool:
    try:
        return any(_reads_any(line, tuple(each)) for each in READERS[line.reader].read(data, {}))
    except InputError:
        return data.lstrip().startswith(("{", "["))  # and the reader says what is wrong with it


@lru_cache(maxsize=1024)
def _reads_any(line: InputLine, names: tuple[str, ...]) -> bool:
    wanted = {key_of(field) for field in line.fields} - {*SEQUENCE_FIELDS}
    if not wanted.isdisjoint(names_by_key(names)):
        return True
    nested = tuple(f"{field_key(name)}_" for name in names)
    return READERS[line.reader].nests_fields and any(key.startswith(nested) for key in wanted)
