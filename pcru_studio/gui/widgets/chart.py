"""A chart of labelled bars, in the colours of the theme."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pyqtgraph
from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent

from pcru_studio.gui import theme
from pcru_studio.gui.widgets import saving


@dataclass(frozen=True)
class Bar:
    label: str
    value: float
    figure: str  # written at the bar's end
    colour: QColor


class BarChart(pyqtgraph.PlotWidget):  # type: ignore[misc]
    """Horizontal bars against a dashed line. A click or an arrow key chooses one."""

    chosen = Signal(int)
    bars: Sequence[Bar] = ()
    selected: int | None = None
    _reference: float | None = None

    def __init__(self, name: str) -> None:
        super().__init__(enableMenu=False)
        self.setAccessibleName(name)
        self.setAntialiasing(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setMinimumHeight(6 * self.fontMetrics().height() + 30)
        plot = self.getPlotItem()
        plot.setMouseEnabled(False, False)
        plot.hideButtons()
        plot.invertY()
        plot.setContentsMargins(10, 4, 10, 2)
        plot.getAxis("left").setStyle(tickLength=0, tickTextOffset=8, hideOverlappingLabels=False)
        plot.getAxis("bottom").setStyle(tickLength=3, maxTickLevel=0)
        self.restyle()

    def draw(self, bars: Sequence[Bar], reference: float | None = None) -> None:
        self.bars, self._reference = bars, reference
        self.setAccessibleDescription("; ".join(f"{bar.label}: {bar.figure}" for bar in bars))
        self.restyle()

    def select(self, number: int | None) -> None:
        if number != self.selected:
            self.selected = number
            self.restyle()

    def restyle(self) -> None:
        plot, ink = self.getPlotItem(), theme.colour("text")
        plot.clear()
        self.setBackground(theme.colour("surface"))
        for side, role in (("left", "text"), ("bottom", "muted")):
            plot.getAxis(side).setPen(theme.colour("line"))
            plot.getAxis(side).setTextPen(theme.colour(role))
        plot.getAxis("left").setTicks([[(n, bar.label) for n, bar in enumerate(self.bars)]])
        widest = max((self.fontMetrics().horizontalAdvance(b.label) for b in self.bars), default=0)
        plot.getAxis("left").setWidth(widest + 16)
        end = max((bar.value for bar in self.bars), default=0) or 1
        for number, bar in enumerate(self.bars):
            pen = (
                pyqtgraph.mkPen(ink, width=2) if number == self.selected else pyqtgraph.mkPen(None)
            )
            plot.addItem(
                pyqtgraph.BarGraphItem(
                    x0=0, y=[number], width=[bar.value], height=0.62, brush=bar.colour, pen=pen
                )
            )
            figure = pyqtgraph.TextItem(bar.figure, color=ink, anchor=(0, 0.5))
            figure.setPos(end * 1.01, number)
            plot.addItem(figure)
        if self._reference is not None:
            dashes = pyqtgraph.mkPen(ink, style=Qt.PenStyle.DashLine)
            plot.addItem(pyqtgraph.InfiniteLine(self._reference, pen=dashes))
        plot.setRange(xRange=(0, end * 1.22), yRange=(-0.6, len(self.bars) - 0.4), padding=0)

    def export(self) -> None:
        saving.export(self, "Export the chart", "chart", saving.PICTURES, self.write)

    def write(self, path: Path) -> None:
        saving.write_picture(path, self.scene(), QRectF(self.viewport().rect()))

    def _choose(self, number: int) -> None:
        if 0 <= number < len(self.bars):
            self.select(number)
            self.chosen.emit(number)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = self.mapToScene(event.position().toPoint())
        self._choose(round(self.getPlotItem().getViewBox().mapSceneToView(point).y()))

    def mouseReleaseEvent(self, event: QEvent) -> None:
        event.accept()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
        if step := steps.get(event.key()):
            self._choose(0 if self.selected is None else self.selected + step)
        else:
            event.ignore()
