"""The syntax tree of a line."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

TOO_NESTED = "This line is nested too deeply."


class Node(NamedTuple):
    """A lexeme (its kind in capitals) or a phrase, with its offsets in the line."""

    kind: str
    text: str
    start: int
    end: int
    children: tuple["Node", ...] = ()
    guard: tuple["Node", ...] = ()  # of a rule: its `when`, `says` and `otherwise`

    def walk(self) -> Iterator["Node"]:
        pending = [self]
        while pending:
            yield (node := pending.pop())
            pending += reversed((*node.guard, *node.children))


_Fields = tuple[str, str, int, int, tuple[Node, ...], tuple[Node, ...]]

new_node: Callable[[_Fields], Node] = partial(tuple.__new__, Node)
"""A node from all of its fields, in half the time that `Node(...)` takes."""


class Mistake(NamedTuple):
    start: int
    end: int
    message: str
    better: str = ""  # what to write in its place, where that is obvious


class MistakeError(Exception):
    def __init__(self, start: int, end: int, message: str, better: str = "") -> None:
        self.mistake = Mistake(start, end, message, better)
