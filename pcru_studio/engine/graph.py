"""Searching a graph that is given as a function."""

from collections.abc import Callable, Iterable
from typing import TypeVar

_Node = TypeVar("_Node")


def reachable(first: Iterable[_Node], below: Callable[[_Node], Iterable[_Node]]) -> list[_Node]:
    """The first nodes and all that they lead to, each once, breadth first."""
    found = list(dict.fromkeys(first))
    seen = set(found)
    for node in found:
        for other in below(node):
            if other not in seen:
                seen.add(other)
                found.append(other)
    return found
