"""The `columns` reader: the other columns of the corpus row are the fields of one record."""

from collections.abc import Mapping

from pcru_studio.engine.errors import InputError
from . import json_reader, slots_reader
from .readers import Reader, Record, make_record

_EXAMPLE = "home=Leeds, away=York"


def read(data: str, columns: Mapping[str, str]) -> list[Record]:
    """A row's columns as one record. A typed input has no row, and is read as slots or JSON."""
    if columns:
        return [make_record(columns.items())]
    if data.lstrip().startswith(("{", "[")):
        return json_reader.read(data, columns)
    if not data.strip():
        raise InputError(f"The input has no columns. Name them like this: {_EXAMPLE}.")
    return slots_reader.read(data, columns)


READER = Reader("columns", read, _EXAMPLE, "each other column is a field", reads_cells=True)
