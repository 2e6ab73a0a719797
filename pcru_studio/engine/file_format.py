"""What the stored files share: a version, and a shape that msgspec checks."""

import json
import re
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, TypedDict, TypeVar, cast

import msgspec

from .errors import FileError

_T = TypeVar("_T")

StoredPath = Annotated[str, msgspec.Meta(pattern=r"\A[^\x00]*\Z")]

# msgspec's words for what it expected, and ours.
_EXPECTED = {
    r"`int` >= (-?\d+)": r"must be \1 or more",
    r"`(int|float)` [<>]|Number out": "is out of range",
    r"`str` matching": "is not a path",
    r"`str` of length": "must not be empty",
    r"Expected `int \| float|Expected `float": "must be a number",
    r"Expected `int": "must be a whole number",
    r"Expected `str": "must be text in quotes",
    r"Expected `bool": "must be true or false",
    r"Expected `array": "must be a list",
}


class DamagedError(FileError):
    """Stored data makes no sense. The message completes "the file is damaged: "."""


class _Versioned(TypedDict):
    version: int


@dataclass(frozen=True)
class FileFormat:
    title: str  # for messages
    version: int  # the newest
    name: str | None = None  # under the `format` key, if it has one
    parse: Callable[[str], Any] = json.loads
    advice: str = ""  # for a damaged file

    def dump(self, content: Mapping[str, Any]) -> str:
        document = {"format": self.name, "version": self.version, **content}
        return json.dumps(document, ensure_ascii=False, indent=1) + "\n"

    @contextmanager
    def reading(self, text: str, file: object) -> Iterator[dict[str, Any]]:
        """Give a file's content. A `DamagedError` in the block becomes a message about the file."""
        try:
            document = self.parse(text)
            if not isinstance(document, dict) or self.name not in (None, document.get("format")):
                raise FileError(f"{file}: this is not a {self.title}.")
            if (version := validated(document, _Versioned)["version"]) > self.version:
                raise FileError(
                    f"{file}: this {self.title} has format version {version}, and this pCRU Studio "
                    f"reads up to version {self.version}. Upgrade pCRU Studio to open it."
                )
            if version < 1:
                raise DamagedError(f"there is no format version {version}")
            yield document
        except json.JSONDecodeError as error:
            raise self.damaged(file, f"its JSON breaks off at line {error.lineno}") from None
        except (DamagedError, ValueError, RecursionError) as error:
            raise self.damaged(file, str(error).rstrip(".")) from None

    def damaged(self, file: object, cause: str) -> FileError:
        return FileError(f"{file}: the {self.title} is damaged: {cause}. {self.advice}".rstrip())


def validated(data: object, shape: type[_T], hints: Mapping[str, str] | None = None) -> _T:
    """Plain data as `shape`. `hints` says what a key, such as `model.where`, must be."""
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        raise DamagedError(_in_plain_words(str(error), hints or {})) from None


def _in_plain_words(message: str, hints: Mapping[str, str]) -> str:
    problem, _, path = message.partition(" - at `")
    steps = re.findall(r"\.(\w+)(?:\[(\d+)\])?", path)
    places = [f"{key} {int(at) + 1}" if at else key for key, at in steps] or ["it"]
    if found := re.fullmatch(
        r"(?s)Object (missing required|contains unknown) field `(.*)`", problem
    ):
        what = f"no {found[2]}" if "missing" in found[1] else f"the unknown key {found[2]!r}"
        return f"{', '.join(places)} has {what}"
    within = f"in {', '.join(places[:-1])}, " if places[:-1] else ""
    if hint := hints.get(".".join(key for key, _ in steps)):
        return f"{within}{steps[-1][0]} must be {hint}"
    said = (at.expand(ours) for own, ours in _EXPECTED.items() if (at := re.search(own, problem)))
    return f"{within}{places[-1]} {next(said, 'is not of the right kind')}"


def read_key(project: Mapping[str, Any], key: str, shape: type[_T], hint: str, default: _T) -> _T:
    """Read one feature's key of the project file. A fault in it spoils only that feature."""
    holder = _holder(key, cast(Hashable, shape))
    try:
        found: _T = getattr(validated({key: project.get(key, default)}, holder, {key: hint}), key)
    except DamagedError as error:
        raise FileError(f"In the project, {error}.") from None
    return found


@cache
def _holder(key: str, shape: Any) -> type[msgspec.Struct]:
    """The window reads some keys after every change, and a new type is slow to make."""
    return msgspec.defstruct("Holder", [(key, shape)])
