"""The table that every panel uses: it sorts, filters, copies and exports."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QItemSelectionModel, QMargins, QModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QPainter
from PySide6.QtWidgets import (
    QApplication,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from pcru_studio.engine.corpus.export import export_table, table_text
from pcru_studio.gui import icons, theme
from . import saving
from .controls import delay
from .table_model import Column, ModelIndex, TableModel

PADDING = 5
MOST_WRAPPED = 300  # rows that are measured at once; in a longer table, only those in view


class TableView(QTableView):
    """A table whose signals and methods number the rows as before any sorting or filtering.

    One that `wraps` gives a long text more lines.
    """

    moved = Signal(int)  # the user made another row the current one
    picked = Signal(int)  # the user clicked a row, or pressed Enter on it
    visited = Signal(int)  # either of those two
    cell_clicked = Signal(int, str)  # a row and the title of a column

    def __init__(self, name: str, *, wraps: bool = False) -> None:
        super().__init__()
        self.source = TableModel(self._keeping_row)
        self.groups: Sequence[int] = ()  # each row's group; a line is drawn between groups
        self._quiet = False
        self._follows = False  # the current row is to stay in view while those above it wrap
        self.setModel(self.source)
        self.setAccessibleName(name)
        self.setItemDelegate(_Cells(self))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setAlternatingRowColors(True)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setIconSize(QSize(15, 15))
        side = self.verticalHeader()
        side.hide()
        side.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        side.setMinimumSectionSize(1)
        side.setDefaultSectionSize(self.fontMetrics().height() + 9)
        top = self.horizontalHeader()
        # With the table's own selection, painting the header would visit every selected row.
        top.setSelectionModel(QItemSelectionModel(self.source, top))
        top.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        top.setSortIndicatorShown(True)
        top.setSortIndicatorClearable(True)
        top.sortIndicatorChanged.connect(self._sort)
        self.selectionModel().currentRowChanged.connect(self._moved)
        self.clicked.connect(self._clicked)
        self.moved.connect(self.visited)
        self.picked.connect(self.visited)
        self._wrapping = delay(self, 0, self._wrap)
        if wraps:
            self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
            top.sectionResized.connect(lambda: self._wrapping.start())
            self.source.modelReset.connect(self._wrapping.start)
            self.verticalScrollBar().valueChanged.connect(self._scrolled)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        for text, glyph, does in (
            ("Copy", "content-copy", self.copy),
            ("Export as CSV…", "tray-arrow-down", self.export),
        ):
            action = QAction(text, self)
            icons.set_icon(action, glyph)
            action.triggered.connect(does)
            self.addAction(action)

    @property
    def row(self) -> int | None:
        index = self.currentIndex()
        return self.source.rows[index.row()] if index.isValid() else None

    def fill(self, *columns: Column, only: Collection[int] | None = None) -> None:
        """Show these columns, keeping the current row, the sorting and the search."""
        relaid = [c.title for c in columns] != [c.title for c in self.source.columns]
        scrolled = self.verticalScrollBar().value()
        with self._keeping_row():
            self.source.fill(columns, only)
        if relaid:
            self._lay_out()
        self.verticalScrollBar().setValue(scrolled)

    def search(self, text: str) -> None:
        with self._keeping_row():
            self.source.search(text)

    def choose(self, row: int | None) -> bool:
        """Make a row current, if no filter hides it, without a signal."""
        position = None if row is None else self.source.position(row)
        self._quiet = True
        if position is None:
            self.selectionModel().clear()
        elif row != self.row:
            self.setCurrentIndex(self.source.index(position, 0))
            self._follows = True
        self._quiet = False
        return position is not None

    @property
    def selected_rows(self) -> list[int]:
        selection = self.selectionModel().selection()
        ranges = map(selection.at, range(selection.count()))
        positions = {p for part in ranges for p in range(part.top(), part.bottom() + 1)}
        return [self.source.rows[position] for position in sorted(positions)]

    def copy(self) -> None:
        if rows := self.selected_rows:
            QApplication.clipboard().setText(table_text((), self.source.cells(rows), "\t"))

    def export(self) -> None:
        name = self.accessibleName().lower().replace(" ", "-") + ".csv"
        saving.export(self, "Export the table", name, [saving.CSV], self.write)

    def write(self, path: Path) -> None:
        titles = [column.title for column in self.source.columns]
        export_table(path, titles, self.source.cells(self.source.rows))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.row is not None:
            self.picked.emit(self.row)
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Disable Qt's search as you type, which would ask the model for every row."""

    @contextmanager
    def _keeping_row(self) -> Iterator[None]:
        row = self.row
        yield
        self.choose(row)

    def _lay_out(self) -> None:
        top, metrics = self.horizontalHeader(), self.fontMetrics()
        digit = metrics.horizontalAdvance("0")
        top.setMinimumSectionSize(4 * digit)
        for number, column in enumerate(self.source.columns):
            if column.width:
                top.setSectionResizeMode(number, QHeaderView.ResizeMode.Interactive)
                title = min(metrics.horizontalAdvance(column.title), 20 * digit)
                top.resizeSection(number, max(column.width * digit, title + 14) + 20)
            else:
                top.setSectionResizeMode(number, QHeaderView.ResizeMode.Stretch)

    def _scrolled(self) -> None:
        if self.source.rowCount() > MOST_WRAPPED:
            self._wrapping.start()

    def _wrap(self) -> None:
        rows, least = range(self.source.rowCount()), self.verticalHeader().defaultSectionSize()
        if len(rows) > MOST_WRAPPED:
            rows = rows[max(self.rowAt(0), 0) :][: self.window().height() // least]
        self.setWordWrap(True)
        for at in rows:
            self.setRowHeight(at, max(self.sizeHintForRow(at), least))
        if self._follows and self.source.rowCount() > MOST_WRAPPED:
            self.scrollTo(self.currentIndex())
        self._follows = False

    def _sort(self, column: int, order: Qt.SortOrder) -> None:
        with self._keeping_row():
            self.source.sort(column, order)

    def _moved(self, index: QModelIndex) -> None:
        if index.isValid() and not self._quiet:
            self.moved.emit(self.source.rows[index.row()])

    def _clicked(self, index: QModelIndex) -> None:
        if index.isValid():
            row, title = self.source.rows[index.row()], self.source.columns[index.column()].title
            self.picked.emit(row)
            self.cell_clicked.emit(row, title)


class _Cells(QStyledItemDelegate):
    """Pads the cells, and draws a bar before the figure in a column of bars."""

    def __init__(self, table: TableView) -> None:
        super().__init__(table)
        self._table, self._source = table, table.source

    def sizeHint(self, option: QStyleOptionViewItem, index: ModelIndex) -> QSize:
        inner = QStyleOptionViewItem(option)
        inner.rect = option.rect - QMargins(PADDING, 0, PADDING, 0)
        return super().sizeHint(inner, index) + QSize(2 * PADDING, 6)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        column = self._source.columns[index.column()]
        inner = QStyleOptionViewItem(option)
        inner.rect = option.rect - QMargins(PADDING, 0, PADDING, 0)
        inner.state &= ~(QStyle.StateFlag.State_HasFocus | QStyle.StateFlag.State_MouseOver)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, theme.colour("selection"))
            inner.state &= ~QStyle.StateFlag.State_Selected
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.fillRect(0, option.rect.y(), 2, option.rect.height(), theme.colour("accent"))
        groups, rows, at = self._table.groups, self._source.rows, index.row()
        if groups and at and groups[rows[at]] != groups[rows[at - 1]]:
            painter.fillRect(
                option.rect.adjusted(0, 0, 0, 1 - option.rect.height()), theme.colour("line")
            )
        if column.kind == "leading":
            inner.textElideMode = Qt.TextElideMode.ElideLeft
        if column.kind == "bar":
            share = column.values[rows[at]]
            room = inner.rect.width() - option.fontMetrics.horizontalAdvance("<0.000") - 16
            if share is not None and room > 0:
                _draw_bar(painter, QRectF(inner.rect.x() + 3, 0, room, 8), option, share)
                inner.rect = inner.rect - QMargins(room + 6, 0, 0, 0)
        super().paint(painter, inner, index)


def _draw_bar(painter: QPainter, bar: QRectF, option: QStyleOptionViewItem, share: float) -> None:
    bar.moveTop(option.rect.center().y() - bar.height() / 2 + 1)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    for role, width in (("border", bar.width()), ("bar", bar.width() * share)):
        bar.setWidth(width)
        painter.setBrush(theme.colour(role))
        painter.drawRoundedRect(bar, 2, 2)
    painter.restore()
