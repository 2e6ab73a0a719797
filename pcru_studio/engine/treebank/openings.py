"""The first columns of earlier charts. Texts often open alike, and most goals are sought there."""

from collections.abc import Hashable
from typing import Generic, TypeVar

LONGEST = 6  # in tokens; longer openings seldom recur
MAX_SIZE = 100_000  # goals and nodes

_Column = TypeVar("_Column")


class Openings(Generic[_Column]):
    """Holds those of one top goal, the latest, since each input has a goal of its own."""

    def __init__(self) -> None:
        self._top: Hashable = None
        self._columns: dict[tuple[Hashable, tuple[str, ...]], _Column] = {}
        self._size = 0

    def get(self, top: Hashable, tokens: tuple[str, ...]) -> _Column | None:
        """The column whose next token is the last of these."""
        return self._columns.get((top, tokens))

    def keep(self, top: Hashable, tokens: tuple[str, ...], column: _Column, size: int) -> None:
        if top != self._top or self._size > MAX_SIZE:
            self._top, self._columns, self._size = top, {}, 0
        self._columns[top, tokens] = column
        self._size += size
