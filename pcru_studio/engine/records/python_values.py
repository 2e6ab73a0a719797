"""An input that a program gives as a dict, or a list of them, as the readers' records."""

import json
from collections.abc import Iterable, Mapping

from pcru_studio.engine.errors import InputError
from . import json_reader
from .cells import Cell
from .readers import Reader, Record, make_record

Fields = Mapping[str, object]


def records(data: object, reader: Reader) -> list[Record]:
    """The same records as the data's JSON gives."""
    given = [data] if isinstance(data, Mapping) else data
    if not isinstance(given, list | tuple) or not all(isinstance(r, Mapping) for r in given):
        raise InputError(
            f"An input is a string, a Row, a dict or a list of dicts, not {type(data).__name__}."
        )
    try:
        read = json_reader.read(json.dumps(list(map(_plain, given))), {})
    except RecursionError:
        raise InputError("The input is nested too deeply.") from None
    return [{**own, **_verbatim(fields, reader)} for own, fields in zip(read, given, strict=True)]


def _verbatim(fields: Fields, reader: Reader) -> Record:
    """The fields that JSON would change: a `Cell` with its amount, and a table's True or False."""
    kept = (Cell, bool) if reader.reads_cells else (Cell,)
    return make_record(
        (str(name), value if isinstance(value, Cell) else str(value))
        for name, value in fields.items()
        if isinstance(value, kept)
    )


def _plain(value: object) -> object:
    if value is None or isinstance(value, str | bool | int | float):
        return value
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if hasattr(value, "tolist"):  # numpy's arrays and numbers
        return _plain(value.tolist())
    if isinstance(value, set | frozenset):
        value = sorted(value, key=str)
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return list(map(_plain, value))
    return str(value)
