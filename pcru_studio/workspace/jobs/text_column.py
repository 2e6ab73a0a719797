"""A column of cells as a few long strings.

With an object for each cell, sending a large corpus to a job would block the window, and so would
each visit of the garbage collector.
"""

from array import array
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import overload

BLOCK = 1024  # cells in one string


class TextColumn(Sequence[str]):
    def __init__(self, cells: Sequence[str]) -> None:
        blocks = [cells[at : at + BLOCK] for at in range(0, len(cells), BLOCK)]
        self._size = len(cells)
        self._skipped = 0  # cells of the first block that are not the column's
        self._texts = list(map("".join, blocks))
        self._starts = [array("I", accumulate(map(len, block), initial=0)) for block in blocks]
        # A `Cell` knows more than its text.
        self._whole = {at: cell for at, cell in enumerate(cells) if type(cell) is not str}

    def __len__(self) -> int:
        return self._size

    @overload
    def __getitem__(self, at: int) -> str: ...
    @overload
    def __getitem__(self, at: slice) -> list[str]: ...
    def __getitem__(self, at: int | slice) -> str | list[str]:
        if isinstance(at, slice):
            return list(map(self.__getitem__, range(self._size)[at]))
        if (at := range(self._size)[at]) in self._whole:
            return self._whole[at]
        block, place = divmod(self._skipped + at, BLOCK)
        starts = self._starts[block]
        return self._texts[block][starts[place] : starts[place + 1]]

    def __iter__(self) -> Iterator[str]:
        return map(self.__getitem__, range(self._size))

    def __contains__(self, cell: object) -> bool:
        return isinstance(cell, str) and self.find(cell) is not None

    def find(self, cell: str) -> int | None:
        """The first row that has a cell."""
        for block, (text, starts) in enumerate(zip(self._texts, self._starts, strict=True)):
            place = 0 if block else self._skipped
            while place < len(starts) - 1 and (at := text.find(cell, starts[place])) >= 0:
                if at > starts[place]:
                    place = bisect_left(starts, at)
                elif starts[place + 1] - at == len(cell):
                    row = block * BLOCK + place - self._skipped
                    return row if row < self._size else None
                else:
                    place += 1
        return None

    def part(self, start: int, stop: int) -> "TextColumn":
        """Some of the rows, without making their cells."""
        part, whole = TextColumn(()), self._whole
        start, stop, _ = slice(start, stop).indices(self._size)
        first, part._skipped = divmod(self._skipped + start, BLOCK)
        blocks = slice(first, (self._skipped + stop) // BLOCK + 1)
        part._size, part._texts, part._starts = (
            stop - start,
            self._texts[blocks],
            self._starts[blocks],
        )
        if whole:
            part._whole = {at - start: whole[at] for at in range(start, stop) if at in whole}
        return part
