"""Versioned JSON documents that hold a dataclass."""

import json
from dataclasses import MISSING, asdict, dataclass, fields, is_dataclass
from functools import cache
from pathlib import Path
from typing import Any, Generic, TypeVar, get_args, get_origin, get_type_hints

from pcru_studio.engine.errors import FileError
from pcru_studio.engine.storage import read_text

T = TypeVar("T")

_KINDS = {str: "text", int: "a whole number", bool: "true or false"}
_hints = cache(get_type_hints)


class _Misshapen(Exception):
    pass


@dataclass(frozen=True)
class Format(Generic[T]):
    kind: type[T]
    name: str  # under the document's `format` key
    title: str  # for messages
    version: int
    limit: int  # in bytes

    def dump(self, content: Any) -> str:
        document = {"format": self.name, "version": self.version, **asdict(content)}
        return json.dumps(document, ensure_ascii=False, indent=1) + "\n"

    def load(self, path: Path) -> T:
        text = read_text(path, self.limit)
        try:
            document = json.loads(text) if text.lstrip().startswith("{") else {}
            if document.get("format") != self.name:
                raise FileError(f"{path}: this is not a {self.title}.")
            version = _shaped(int, document.get("version"), "version")
            if version > self.version:
                raise FileError(
                    f"{path}: this {self.title} has format version {version}, and this pCRU "
                    f"Studio reads up to version {self.version}. Upgrade pCRU Studio to open it."
                )
            content: T = _shaped(self.kind, document, "it")
            return content
        except json.JSONDecodeError as error:
            raise self.damaged(path, f"its JSON breaks off at line {error.lineno}") from None
        except _Misshapen as error:
            raise self.damaged(path, str(error)) from None
        except (ValueError, RecursionError):
            raise self.damaged(path, "a part of it is too large") from None

    def damaged(self, path: Path, cause: str) -> FileError:
        return FileError(f"{path}: the {self.title} is damaged: {cause}.")


def _shaped(kind: Any, value: Any, name: str) -> Any:
    """JSON as the dataclass, tuple or plain value that an annotation names."""
    if get_origin(kind) is tuple:
        if not isinstance(value, list):
            raise _Misshapen(f"{name} must be a list")
        return tuple(_shaped(get_args(kind)[0], each, f"each of {name}") for each in value)
    if isinstance(kind, type) and is_dataclass(kind):
        if not isinstance(value, dict):
            raise _Misshapen(f"{name} must be an object")
        for field in fields(kind):
            if field.name not in value and field.default is MISSING:
                raise _Misshapen(f"{name} must have the key {field.name!r}")
        hints = _hints(kind)
        return kind(**{key: _shaped(hints[key], value[key], key) for key in hints if key in value})
    if type(value) is not kind:
        raise _Misshapen(f"{name} must be {_KINDS[kind]}")
    # A browser may cut a comment in the middle of a surrogate pair.
    return value.encode("utf-8", "replace").decode() if isinstance(value, str) else value
