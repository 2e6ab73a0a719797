"""Where a domain, such as `wind`, adds to the engine and the layers above it.

A domain gives the dotted name of an object, which is imported only when its layer asks for it.
So no layer imports a domain, and a deployed generator loads no form, command or widget.
"""

from collections import defaultdict
from collections.abc import Iterator, MutableMapping
from functools import cached_property
from pkgutil import resolve_name
from typing import Any, Literal, TypeVar

_T = TypeVar("_T")

ExtensionPoint = Literal[
    "readers",  # a dict of `Reader`s by name
    "systems",  # a dict of `SystemKind`s by name
    "form",  # a `ReaderForm`, in place of the form that the grammar's fields would give
    "picture",  # a function from an `InputForm` to a `Picture`, or to None
    "command_line",  # a named Typer, which becomes a group of `pcru` commands
    "window",  # a function that adds to the window's `Commands`, given its `FileActions` too
]

_NAMES: defaultdict[ExtensionPoint, list[str]] = defaultdict(list)


def extend(point: ExtensionPoint, name: str) -> None:
    """Register `package.module:object` at an extension point."""
    _NAMES[point].append(name)


def extensions(point: ExtensionPoint) -> list[Any]:
    return [resolve_name(name) for name in _NAMES[point]]


class Registry(MutableMapping[str, _T]):
    """Entries by name: the engine's own, and then those of an extension point."""

    def __init__(self, point: ExtensionPoint) -> None:
        self._point = point
        self._own: dict[str, _T] = {}

    @cached_property
    def _added(self) -> dict[str, _T]:
        return {name: entry for own in extensions(self._point) for name, entry in own.items()}

    def __getitem__(self, name: str) -> _T:
        return self._own[name] if name in self._own else self._added[name]

    def __setitem__(self, name: str, entry: _T) -> None:
        self._own[name] = entry

    def __delitem__(self, name: str) -> None:
        del self._own[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._own | self._added)

    def __len__(self) -> int:
        return len(self._own | self._added)
