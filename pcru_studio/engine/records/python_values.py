"""An input that a program gives as a dict, or a list of them, as the readers' records."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from pcru_studio.engine.errors import InputError
from . import json_reader
from .cells import Cell
from .json_values import DECODER, JsonNumber, Members
from .readers import Reader, Record, make_record

Fields = Mapping[str, object]


def records(data: object, reader: Reader) -> list[Record]:
    """The same records as the data's JSON gives."""
    if isinstance(data, dict) and _is_text(data):
        return [make_record(data.items())]
    given = [data] if isinstance(data, Mapping) else data
    if not isinstance(given, list | tuple) or not all(isinstance(r, Mapping) for r in given):
        raise InputError(
            f"An input is a string, a Row, a dict or a list of dicts, not {type(data).__name__}."
        )
    if not given:
        raise json_reader.no_objects()
    try:
        return [_record(fields, reader) for fields in given]
    except RecursionError:
        raise InputError("The input is nested too deeply.") from None


def _is_text(fields: Fields) -> bool:
    """Whether JSON would change nothing, as in a row of a CSV file."""
    texts: list[Any] = [*fields, *fields.values()]
    return {*map(type, texts)} == {str} and "".join(texts).isprintable()


def _record(fields: Fields, reader: Reader) -> Record:
    record = json_reader.of_members(_members(fields))
    # JSON would lose a `Cell`'s amount, and the spelling of a table's True or False.
    kinds = (Cell, bool) if reader.reads_cells else (Cell,)
    kept = [
        (str(name), value if isinstance(value, Cell) else str(value))
        for name, value in fields.items()
        if isinstance(value, kinds)
    ]
    return {**record, **make_record(kept)} if kept else record


def _members(fields: Mapping[Any, object]) -> Members:
    return Members({str(key): _decoded(value) for key, value in fields.items()}.items())


def _decoded(value: object) -> object:
    """A value as the `json` reader would decode it."""
    if isinstance(value, str):
        return str.__str__(value)  # an enum's member is its value
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, int):
        return JsonNumber(int.__repr__(value))
    if isinstance(value, float):
        return DECODER.decode(json.dumps(value))
    if isinstance(value, Mapping):
        return _members(value)
    if hasattr(value, "tolist"):  # numpy's arrays and numbers
        return _decoded(value.tolist())
    if isinstance(value, set | frozenset):
        value = sorted(value, key=str)
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return list(map(_decoded, value))
    return str(value)
