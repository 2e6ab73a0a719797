"""Fitting a table's columns to what they hold, and its rows to the room that it has."""

from PySide6.QtGui import QFontMetrics, QResizeEvent

from pcru_studio.gui import theme
from .controls import delay
from .table import TableView

MOST_MEASURED = 1_000  # rows
_AROUND = 24  # pixels of a cell's padding, or of a title's


class FittedTable(TableView):
    """A table whose long texts get more lines only as far as every row then stays in view."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._fitting = delay(self, 0, self._fit)
        self.horizontalHeader().sectionResized.connect(lambda: self._fitting.start())
        self.source.modelReset.connect(self._fitting.start)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fitting.start()

    def _fit(self) -> None:
        least, room = self.verticalHeader().defaultSectionSize(), self.viewport().height()
        rows, line = range(self.source.rowCount()), QFontMetrics(theme.code_font()).lineSpacing()
        self.setWordWrap(len(rows) * least + line <= room)
        heights = [max(self.sizeHintForRow(at), least) if self.wordWrap() else least for at in rows]
        while sum(heights) > room and (tallest := max(heights)) > least:
            heights[heights.index(tallest)] = max(tallest - line, least)
        for at, height in enumerate(heights):
            self.setRowHeight(at, height)


def fit_column(table: TableView, number: int, most: int) -> None:
    """Fit a column that has a width of its own to its longest text, up to `most` characters."""
    column, plain = table.source.columns[number], table.fontMetrics()
    metrics = QFontMetrics(theme.code_font()) if column.kind == "code" else plain
    texts = {column.text(row)[:most] for row in range(min(table.source.total, MOST_MEASURED))}
    widest = max(map(metrics.horizontalAdvance, texts), default=0)
    glyph = table.iconSize().width() + 6 if column.mark else 0
    title = plain.horizontalAdvance(column.title[:most]) + 10  # and the mark of the sorting
    table.setColumnWidth(number, max(widest + glyph, title) + _AROUND)
