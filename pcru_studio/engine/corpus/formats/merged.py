"""A workbook's merged cells, whose value counts in every row and column that they cover."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from openpyxl.utils.cell import range_boundaries

from .table import MAX_COLUMNS, TableLine

_MERGE = re.compile(rb"""<(?:\w+:)?mergeCell\s[^>]*?ref=["']([A-Z]+\d+:[A-Z]+\d+)["']""")


class Merge(NamedTuple):
    """A merged range, ends included. Rows count from 1, as lines do, and columns from 0."""

    top: int
    bottom: int
    left: int
    right: int


def merges_in(sheet_xml: bytes) -> list[Merge]:
    """A sheet's merged ranges, from its XML, since openpyxl's streaming reader skips them."""
    bounds = (range_boundaries(ref.decode()) for ref in _MERGE.findall(sheet_xml))
    return sorted(Merge(top, bottom, left - 1, right - 1) for left, top, right, bottom in bounds)


def filled(
    lines: Iterable[TableLine], merges: Sequence[Merge], width: int = 0
) -> Iterator[TableLine]:
    """Copy each merged value down its rows and, as far as `width`, across its columns."""
    pending, open_merges = list(reversed(merges)), list[tuple[Merge, str]]()
    for number, cells in lines:
        while pending and pending[-1].top <= number:
            merge = pending.pop()
            if merge.top == number and merge.left < min(len(cells), MAX_COLUMNS):
                open_merges.append((merge, cells[merge.left]))
        open_merges = [each for each in open_merges if each[0].bottom >= number]
        for merge, value in open_merges:
            end = max(min(merge.right + 1, width), merge.left + 1)
            cells = cells + [""] * (end - len(cells))
            cells[merge.left : end] = [value] * (end - merge.left)
        yield TableLine(number, cells)


def headings(merges: Sequence[Merge], header: TableLine) -> set[int]:
    """The rows below a header that are one cell across the table: subtitles and footnotes."""
    used = [at for at, name in enumerate(header.cells) if name]
    across = (m for m in merges if len(used) > 2 and m.left <= used[0] and m.right >= used[-1])
    return {merge.top for merge in across if merge.top > header.number}


def grouped_names(above: TableLine, header: TableLine, merges: Sequence[Merge]) -> list[str]:
    """Repeated column names, with the merged name above them: Home Goals and Away Goals."""
    names = list(header.cells)
    for merge in merges:
        if merge.top == above.number and merge.bottom < header.number:
            group = "".join(above.cells[merge.left : merge.left + 1])
            own = header.cells[merge.left : merge.right + 1]
            if group and any(0 < own.count(n) < header.cells.count(n) for n in own if n):
                names[merge.left : merge.left + len(own)] = [f"{group} {name}" for name in own]
    return names


def has_second_level(header: TableLine, below: TableLine, merges: Sequence[Merge]) -> bool:
    """Whether a header goes on in the next row: a name spans both, or has others under it."""
    bottoms = {merge.bottom for merge in merges if merge.top == header.number}
    return {header.number, below.number} <= bottoms
