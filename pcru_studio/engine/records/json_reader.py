"""The `json` reader: an object is one record, and a list of objects is a sequence."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from pcru_studio.engine.errors import InputError
from .json_values import DECODER, Members, as_text
from .numbers import unambiguous
from .readers import NestedName, Reader, Record, make_record

_EXAMPLE = '{"home": "Leeds", "goals": 2}'
_JSON_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?")


def read(data: str, columns: Mapping[str, str]) -> list[Record]:
    try:
        value = DECODER.decode(data)
        objects = value if isinstance(value, list) else [value]
        if not objects or not all(isinstance(each, Members) for each in objects):
            raise no_objects()
        return list(map(of_members, objects))
    except json.JSONDecodeError as error:
        raise InputError(
            f"The input is not JSON at character {error.pos + 1}: {error.msg}. "
            f"Write it like {_EXAMPLE}."
        ) from None
    except RecursionError:
        raise InputError("The input is nested too deeply.") from None


def no_objects() -> InputError:
    return InputError(f"The input must be an object or a list of objects, like {_EXAMPLE}.")


def of_members(members: Members) -> Record:
    return make_record(_fields(members, ()))


def write(records: Sequence[Record]) -> str:
    objects = ", ".join(map(_object, records))
    return f"[{objects}]" if len(records) > 1 else objects


def of_cells(cells: Mapping[str, str]) -> str:
    """The object that a row's cells were read from. An object or a list is nested in it again."""
    return as_text(Members((name, _nested(cell)) for name, cell in cells.items()))


def _nested(cell: str) -> object:
    if cell.startswith(("{", "[")):
        with suppress(ValueError, RecursionError):
            return DECODER.decode(cell)
    return unambiguous(cell)


def _fields(members: Members, parents: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """An object's fields, flattened: `{"home": {"goals": 2}}` has `home_goals`."""
    for key, value in members:
        name = f"{parents[-1]}_{as_text(key)}" if parents else as_text(key)
        if isinstance(value, Members):
            yield from _fields(value, (*parents, name))
        else:
            yield NestedName.of(name, parents) if parents else name, as_text(value)


def _object(record: Mapping[str, str]) -> str:
    members = (f"{_quoted(name)}: {_json(value)}" for name, value in record.items() if value)
    return "{" + ", ".join(members) + "}"


def _json(value: str) -> str:
    """A value as JSON. A number or a list is unquoted, if it then reads back as spelled."""
    if _JSON_NUMBER.fullmatch(value):
        return value
    with suppress(ValueError, RecursionError):
        if value[0] == "[" and as_text(DECODER.decode(value)) == value:
            return value
    return _quoted(value)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


READER = Reader(
    "json",
    read,
    _EXAMPLE,
    "an object, or a list of them",
    write=write,
    input_from_cells=of_cells,
    nests_fields=True,
    takes_lists=True,
)
