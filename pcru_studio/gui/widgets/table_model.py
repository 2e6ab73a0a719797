"""A table model over columns of plain values.

It sorts and filters a list of row numbers itself: a proxy model would call back into Python for
every comparison.
"""

import heapq
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, QTimer

from pcru_studio.gui import icons, theme
from .text import tooltip

ModelIndex = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ROOT = QModelIndex()
SORT_BATCH = 10_000  # rows that can be sorted with no pause that anyone would notice
LONGEST_CELL = 400  # characters drawn; a longer value is whole in a copy or an export


@dataclass(frozen=True, eq=False)
class Column:
    """Values of one type, with None for a blank.

    A link is a number that leads somewhere when clicked. A bar's values lie between 0 and 1.
    A leading text is aligned to the right, and cut short at its start.
    """

    title: str
    values: Sequence[Any]
    kind: Literal["text", "code", "leading", "number", "link", "bar"] = "text"
    width: int = 0  # in digits; 0 shares the room that is left
    show: Callable[[Any], str] = str
    mark: Callable[[int], tuple[str, str] | None] | None = None  # a row's glyph and colour role
    searched: bool = False

    def text(self, row: int) -> str:
        value = self.values[row]
        return "" if value is None else self.show(value)


class TableModel(QAbstractTableModel):
    """Columns, sorted and filtered. `rows` holds the numbers of the visible rows, in order."""

    def __init__(self, keeping_row: Callable[[], AbstractContextManager[None]]) -> None:
        super().__init__()
        self._keeping_row = keeping_row
        self._steps: Iterator[list[int] | None] = iter(())
        self._stepper = QTimer(self, interval=0)
        self._stepper.timeout.connect(self._sort_further)
        self._finding: Iterator[Sequence[int] | None] = iter(())
        self._finder = QTimer(self, interval=0)
        self._finder.timeout.connect(self._find_further)
        self.columns: Sequence[Column] = ()
        self.rows: Sequence[int] = ()
        self.total = 0
        self._sorted: Sequence[int] = ()
        self._sorting = (-1, False)
        self._words: list[str] = []
        self._only: Collection[int] | None = None
        self._folded: list[str] = []  # of the first rows, as far as a search has needed them

    def fill(self, columns: Sequence[Column], only: Collection[int] | None = None) -> None:
        with self._resetting():
            before = [id(column.values) for column in self.columns if column.searched]
            if before != [id(column.values) for column in columns if column.searched]:
                self._folded = []
            self.columns, self._only = columns, only
            total = len(columns[0].values) if columns else 0
            self.rows, self.total = self.rows if total == self.total else (), total
            self._sort()

    def search(self, text: str) -> None:
        """Keep the rows that hold every word of `text`, in any letter case."""
        with self._resetting():
            self._words = text.casefold().split()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        with self._resetting():
            self._sorting = (column, order == Qt.SortOrder.DescendingOrder)
            self._sort()

    def position(self, row: int) -> int | None:
        return self.rows.index(row) if row in self.rows else None

    def cells(self, rows: Iterable[int]) -> Iterator[list[Any]]:
        """Rows for a spreadsheet: numbers unrounded, everything else as it is shown."""
        for row in rows:
            yield [
                column.values[row]
                if column.kind not in _TEXT_KINDS and column.values[row] is not None
                else column.text(row)
                for column in self.columns
            ]

    @contextmanager
    def _resetting(self) -> Iterator[None]:
        """Reset the model around a change, and filter the rows again after it."""
        self.beginResetModel()
        yield
        self._filter()
        self.endResetModel()

    def _sort(self) -> None:
        """Sort a short table now, and a long one between events, keeping its order until then."""
        number, descending = self._sorting
        self._stepper.stop()
        wanted = 0 <= number < len(self.columns)
        if not wanted or len(self._sorted) != self.total:
            self._sorted = range(self.total)
        if wanted:
            self._steps = _sort_steps(self.columns[number], descending)
            if self.total > SORT_BATCH:
                self._stepper.start()
            else:
                self._sorted = next(order for order in self._steps if order is not None)

    def _sort_further(self) -> None:
        if (order := next(self._steps)) is not None:
            self._stepper.stop()
            with self._keeping_row(), self._resetting():
                self._sorted = order

    @property
    def is_working(self) -> bool:
        return self._stepper.isActive() or self._finder.isActive()

    def _filter(self) -> None:
        """Search a short table now, and a long one between events, keeping its rows until then."""
        self._finder.stop()
        self._finding = self._filter_steps()
        if self._words and self.total > SORT_BATCH:
            self._finder.start()
        else:
            self.rows = next(rows for rows in self._finding if rows is not None)

    def _find_further(self) -> None:
        if (rows := next(self._finding)) is not None:
            self._finder.stop()
            with self._keeping_row():
                self.beginResetModel()
                self.rows = rows
                self.endResetModel()

    def _filter_steps(self) -> Iterator[Sequence[int] | None]:
        rows, only, folded = self._sorted, self._only, self._folded
        if only is not None:
            rows = [row for row in rows if row in only]
        searched = [column.values for column in self.columns if column.searched]
        while self._words and (done := len(folded)) < self.total:
            batch = range(done, min(done + SORT_BATCH // max(len(searched), 1) + 1, self.total))
            cells = zip(*(map(values.__getitem__, batch) for values in searched), strict=True)
            folded += map(str.casefold, map("\n".join, cells)) if searched else [""] * len(batch)
            yield None
        for word in self._words:
            earlier, kept = rows, list[int]()
            for at in range(0, len(earlier), 5 * SORT_BATCH):
                kept += [row for row in earlier[at : at + 5 * SORT_BATCH] if word in folded[row]]
                yield None
            rows = kept
        yield rows

    def rowCount(self, parent: ModelIndex = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: ModelIndex = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: ModelIndex, role: int = Role.DisplayRole) -> Any:
        answer = _DATA_BY_ROLE.get(role)
        return answer and answer(self.columns[index.column()], self.rows[index.row()])

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        if role not in _HEADER_ROLES or orientation != Qt.Orientation.Horizontal:
            return None
        if section >= len(self.columns):
            return None
        column = self.columns[section]
        return column.title if role == Role.DisplayRole else _alignment(column)


def _sort_steps(column: Column, descending: bool) -> Iterator[list[int] | None]:
    """Sort in steps: yield None after each batch of work, and at last the rows' order."""
    values, is_text = column.values, column.kind in _TEXT_KINDS
    rows = range(len(values))
    batches = [rows[at : at + SORT_BATCH] for at in rows[::SORT_BATCH]]
    keys: list[Any] = []
    for batch in batches:
        own = map(values.__getitem__, batch)
        if is_text:
            keys += ("" if value is None else str(value).casefold() for value in own)
        else:
            keys += (-1 if value is None else value for value in own)
        yield None
    with suppress(ValueError):
        keys = [float(key or "-inf") for key in keys] if is_text else keys
    runs = [*map(list, batches)]
    for run in runs:
        run.sort(key=keys.__getitem__, reverse=descending)
        yield None
    merged, order = heapq.merge(*runs, key=keys.__getitem__, reverse=descending), list[int]()
    for _ in batches:
        order += islice(merged, SORT_BATCH)
        yield None
    yield order


def _alignment(column: Column) -> Qt.AlignmentFlag:
    right = column.kind in ("number", "link", "leading")
    side = Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft
    return side | Qt.AlignmentFlag.AlignVCenter


def _decoration(column: Column, row: int) -> Any:
    mark = column.mark(row) if column.mark else None
    return icons.icon(*mark) if mark else None


_TEXT_KINDS = ("text", "code", "leading")
_HEADER_ROLES = {int(Role.DisplayRole), int(Role.TextAlignmentRole)}
_DATA_BY_ROLE: dict[int, Callable[[Column, int], Any]] = {
    Role.DisplayRole: lambda column, row: column.text(row)[:LONGEST_CELL].replace("\n", " "),
    Role.ToolTipRole: lambda column, row: (
        tooltip(column.text(row)) if column.kind in _TEXT_KINDS else None
    ),
    Role.TextAlignmentRole: lambda column, _: _alignment(column),
    Role.FontRole: lambda column, _: theme.code_font() if column.kind == "code" else None,
    Role.ForegroundRole: lambda column, _: (
        theme.colour("accent") if column.kind == "link" else None
    ),
    Role.DecorationRole: _decoration,
}
