"""JSON read without loss: numbers keep their spelling, and a repeated key keeps every value."""

import json


class JsonNumber(str):
    """A JSON number as it was spelled."""


class Members(tuple[tuple[str, object], ...]):
    """A JSON object's keys and values, in order."""


DECODER = json.JSONDecoder(
    parse_int=JsonNumber,
    parse_float=JsonNumber,
    parse_constant=lambda name: None if name == "NaN" else JsonNumber(name),
    object_pairs_hook=Members,
    strict=False,
)


def as_text(value: object) -> str:
    """A decoded value as a cell holds it: a string bare, null as nothing, the rest as JSON."""
    text = "" if value is None else value.strip() if isinstance(value, str) else _source(value)
    # JSON can spell half a surrogate pair.
    return text if text.isascii() else text.encode("utf-8", "replace").decode()


def items(value: str) -> list[str]:
    """The items of a value that holds a JSON list. Any other value is its own only item."""
    if value.startswith("["):
        try:
            return [as_text(item) for item in DECODER.decode(value)]
        except (ValueError, RecursionError):
            pass
    return [value] if value else []


def _source(value: object) -> str:
    if isinstance(value, JsonNumber):
        return value
    if isinstance(value, Members):
        return "{" + ", ".join(f"{_source(key)}: {_source(item)}" for key, item in value) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_source, value)) + "]"
    return json.dumps(value, ensure_ascii=False)
