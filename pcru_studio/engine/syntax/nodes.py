"""The syntax tree of a line."""

from collections.abc import Iterator
from typing import NamedTuple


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


class Mistake(NamedTuple):
    start: int
    end: int
    message: str
    better: str = ""  # what to write in its place, where that is obvious


class MistakeError(Exception):
    def __init__(self, start: int, end: int, message: str, better: str = "") -> None:
        self.mistake = Mistake(start, end, message, better)
