"""Where a domain, such as `wind`, adds to the layers above the engine.

A domain gives the dotted name of an object, which is imported only when its layer asks for it.
So no layer imports a domain, and a deployed generator loads no form, command or widget.
"""

from collections import defaultdict
from pkgutil import resolve_name
from typing import Any, Literal

ExtensionPoint = Literal[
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
