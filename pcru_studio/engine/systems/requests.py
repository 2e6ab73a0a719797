"""A request to a generator, read from a line of JSON."""

import json
import re
from dataclasses import dataclass
from typing import NoReturn

from pcru_studio.engine.errors import InputError, LimitError
from pcru_studio.engine.model.modes import ALL_MODES
from pcru_studio.engine.records.json_values import JsonNumber, Members, as_text
from pcru_studio.engine.records.python_values import Fields

_KEYS = ("input", "mode", "seed", "variants")
_EXAMPLE = '{"input": "..."}'
_MOST_DIGITS = 100
_WHOLE = re.compile(rf"-?[0-9]{{1,{_MOST_DIGITS}}}")
_SHOWN = 40  # characters of a wrong key or value


@dataclass(frozen=True)
class Request:
    input: str | Fields | list[Fields]
    mode: str | None = None
    seed: int = 0
    variants: int | None = None


def read_request(line: str) -> Request:
    """An optional key that is null counts as absent, since typed languages send it so."""
    if not line.strip():
        raise InputError(f"The line is empty. A request is a JSON object, like {_EXAMPLE}.")
    try:
        given = _keys(_decoded(line))
        return Request(
            _input(given.get("input")),
            _mode(given.get("mode")),
            _whole_number("seed", given.get("seed")) or 0,
            _whole_number("variants", given.get("variants")),
        )
    except RecursionError:
        raise LimitError("The request is nested too deeply.") from None


def _refuse_constant(name: str) -> NoReturn:
    raise InputError(f"The line is not JSON, which has no {name}. Send null for a missing value.")


# Unlike a corpus's decoder, it takes only strict JSON: a program's mistake should be reported.
_DECODER = json.JSONDecoder(
    parse_int=JsonNumber,
    parse_float=JsonNumber,
    parse_constant=_refuse_constant,
    object_pairs_hook=Members,
)


def _decoded(line: str) -> object:
    try:
        value = _DECODER.decode(line)
        json.dumps(value, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        raise InputError(
            f"The line is not JSON at character {error.pos + 1}: {error.msg.removesuffix(' at')}. "
            "Send each request whole, on one line."
        ) from None
    except UnicodeEncodeError as error:
        half = ord(error.object[error.start])
        raise InputError(f"The request has \\u{half:x}, half of a surrogate pair.") from None
    return value


def _keys(request: object) -> dict[str, object]:
    if not isinstance(request, Members):
        raise InputError(f"A request is a JSON object, like {_EXAMPLE}, not {_shown(request)}.")
    given = _without_repeats(request)
    for key in given:
        if key not in _KEYS:
            raise InputError(
                f"A request has no key {_shown(key)}. Its keys are {', '.join(_KEYS)}, "
                "and the data goes inside input."
            )
    return given


def _without_repeats(members: Members) -> dict[str, object]:
    given: dict[str, object] = {}
    for key, value in members:
        if key in given:
            raise InputError(f"The request has the key {_shown(key)} twice.")
        given[key] = value
    return given


def _input(value: object) -> str | Fields | list[Fields]:
    if value is None:
        raise InputError(f"The request has no input. Write it like {_EXAMPLE}.")
    if isinstance(value, Members):
        return _fields(value)
    if isinstance(value, list) and value and all(isinstance(each, Members) for each in value):
        return list(map(_fields, value))
    if type(value) is str:
        return value
    raise InputError(
        f"The input must be a string, an object or a list of objects, not {_shown(value)}."
    )


def _fields(members: Members) -> Fields:
    """Each value as a JSON corpus's cell holds it, so that 1.50 keeps its digits."""
    return {
        key: _fields(value) if isinstance(value, Members) else as_text(value)
        for key, value in _without_repeats(members).items()
    }


def _mode(value: object) -> str | None:
    if value is None:
        return None
    if type(value) is not str or value not in ALL_MODES:
        raise InputError(f"There is no mode {_shown(value)}. There are: {', '.join(ALL_MODES)}.")
    return value


def _whole_number(key: str, value: object) -> int | None:
    if value is None:
        return None
    if not isinstance(value, JsonNumber) or not _WHOLE.fullmatch(value):
        raise InputError(
            f"The {key} must be a whole number of at most {_MOST_DIGITS} digits, "
            f"not {_shown(value)}."
            if isinstance(value, JsonNumber) and len(value) > _MOST_DIGITS
            else f"The {key} must be a whole number, not {_shown(value)}."
        )
    return int(value)


def _shown(value: object) -> str:
    source = as_text([value])[1:-1]
    return source if len(source) <= _SHOWN else source[: _SHOWN - 1] + "…"
