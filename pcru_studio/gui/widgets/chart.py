"""Charts in the colours of the theme: labelled bars, grouped bars and lines."""

import html
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle
from pathlib import Path
from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from pcru_studio.gui import theme
from . import saving
from .plotting import numpy, pyqtgraph

Colour = QColor | str  # a string names a field of the theme, and follows a change of theme

# pyqtgraph's symbols, with the characters that stand for them in a legend.
_SYMBOLS = {"o": "●", "s": "■", "t1": "▲", "d": "◆", "t": "▼", "star": "★", "t2": "►", "t3": "◄"}
ARROW_STEPS: dict[int, int] = {
    Qt.Key.Key_Up: -1,
    Qt.Key.Key_Left: -1,
    Qt.Key.Key_Down: 1,
    Qt.Key.Key_Right: 1,
}
_LONGEST_LABEL = 30  # in mean characters


@dataclass(frozen=True)
class Bar:
    label: str
    value: float
    figure: str  # written to the right of the bars
    colour: Colour
    error: float | None = None  # drawn to each side of the value


@dataclass(frozen=True)
class Series:
    """A value for each group of bars, or for each place along a line."""

    name: str
    values: Sequence[float]
    colour: Colour
    dashed: bool = False


class Chart(QWidget):
    """What all charts share: the theme, export, and choosing by a click or an arrow key."""

    chosen = Signal(int)
    selected: int | None = None
    _places: Sequence[float] = ()  # of the things to choose among, along their axis

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(6 * self.fontMetrics().height() + 30)

    @cached_property
    def view(self) -> Any:
        """The plot, made when first shown, so that the window does not wait for pyqtgraph."""
        view = pyqtgraph.PlotWidget(self, enableMenu=False)
        view.setAntialiasing(True)
        view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        view.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        plot = view.getPlotItem()
        plot.ctrlMenu.setParent(view, Qt.WindowType.Popup)  # or it outlives the chart
        plot.setMouseEnabled(False, False)
        plot.hideButtons()
        plot.setContentsMargins(10, 4, 10, 2)
        for side in "left", "bottom":
            plot.getAxis(side).setStyle(tickLength=3, maxTickLevel=0)
            plot.getAxis(side).enableAutoSIPrefix(False)
        self._prepare(plot)
        view.show()
        return view

    def showEvent(self, event: QShowEvent) -> None:
        self.view.setGeometry(self.rect())
        self.restyle()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.isVisible():
            self.view.setGeometry(self.rect())

    def select(self, number: int | None) -> None:
        if number != self.selected:
            self.selected = number
            self.restyle()

    def restyle(self) -> None:
        if not self.isVisible():
            return
        plot = self.view.getPlotItem()
        plot.clear()
        self.view.setBackground(theme.colour("surface"))
        for side in "left", "bottom":
            plot.getAxis(side).setPen(theme.colour("line"))
            plot.getAxis(side).setTextPen(theme.colour("muted"))
        self._plot(plot)

    def export(self) -> None:
        saving.export(self, "Export the chart", "chart", saving.PICTURES, self.write)

    def write(self, path: Path) -> None:
        saving.write_picture(path, self.view.scene(), QRectF(self.view.viewport().rect()))

    def _prepare(self, plot: Any) -> None:
        raise NotImplementedError

    def _plot(self, plot: Any) -> None:
        raise NotImplementedError

    def _coordinate(self, point: QPointF) -> float:
        return point.x()

    def _outline(self, number: int) -> Any:
        ink = theme.colour("text")
        return pyqtgraph.mkPen(ink, width=2) if number == self.selected else pyqtgraph.mkPen(None)

    def _elided(self, label: str) -> str:
        metrics = self.fontMetrics()
        room = _LONGEST_LABEL * metrics.averageCharWidth()
        return str(metrics.elidedText(label, Qt.TextElideMode.ElideRight, room))

    def _choose(self, number: int) -> None:
        if 0 <= number < len(self._places):
            self.select(number)
            self.chosen.emit(number)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = self.view.mapToScene(event.position().toPoint())
        at = self._coordinate(self.view.getPlotItem().getViewBox().mapSceneToView(point))
        if gaps := [abs(place - at) for place in self._places]:
            self._choose(gaps.index(min(gaps)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := ARROW_STEPS.get(event.key()):
            self._choose(0 if self.selected is None else self.selected + step)
        else:
            event.ignore()


class BarChart(Chart):
    """Horizontal bars, with an optional dashed reference line."""

    bars: Sequence[Bar] = ()
    end: float | None = None  # of the scale, where values have one
    _reference: float | None = None

    def draw(self, bars: Sequence[Bar], reference: float | None = None) -> None:
        self.bars, self._reference, self._places = bars, reference, range(len(bars))
        self.setAccessibleDescription("; ".join(f"{bar.label}: {bar.figure}" for bar in bars))
        self.restyle()

    def _prepare(self, plot: Any) -> None:
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        plot.invertY()
        plot.showAxis("right")
        plot.getAxis("right").setPen(None)
        for side in "left", "right":
            plot.getAxis(side).setStyle(tickLength=0, tickTextOffset=8, hideOverlappingLabels=False)

    def _coordinate(self, point: QPointF) -> float:
        return point.y()

    def _plot(self, plot: Any) -> None:
        ink = theme.colour("text")
        for side, labels in (
            ("left", [self._elided(bar.label) for bar in self.bars]),
            ("right", [bar.figure for bar in self.bars]),
        ):
            axis = plot.getAxis(side)
            axis.setTextPen(ink)
            axis.setTicks([list(enumerate(labels))])
            axis.setWidth(max(map(self.fontMetrics().horizontalAdvance, labels), default=0) + 16)
        end = self.end or max((b.value + (b.error or 0) for b in self.bars), default=0) or 1
        thickness = 0.62 * min(len(self.bars) / 4, 1)  # a few bars do not swell to fill the chart
        for number, bar in enumerate(self.bars):
            look = {"brush": _colour(bar.colour), "pen": self._outline(number)}
            plot.addItem(
                pyqtgraph.BarGraphItem(
                    x0=0, y=[number], width=[bar.value], height=thickness, **look
                )
            )
            if bar.error:
                plot.addItem(_error_bar(bar.value, number, bar.error, ink))
        if self._reference is not None:
            dashes = pyqtgraph.mkPen(ink, style=Qt.PenStyle.DashLine)
            plot.addItem(pyqtgraph.InfiniteLine(self._reference, pen=dashes))
        plot.setRange(xRange=(0, end * 1.01), yRange=(-0.6, len(self.bars) - 0.4), padding=0)


class _SeriesChart(Chart):
    """Several series, with a legend at the right and titles on the axes."""

    series: Sequence[Series] = ()
    _titles = ("", "")
    _marks = "■"

    def _prepare(self, plot: Any) -> None:
        self._legend = pyqtgraph.LabelItem(justify="left")
        plot.layout.addItem(self._legend, 2, 3)

    def _set(self, places: Sequence[object], series: Sequence[Series], x: str, y: str) -> None:
        self.series, self._titles = series, (x, y)
        lines = (
            f"{each.name}: "
            + ", ".join(f"{v:.3g} at {at}" for at, v in zip(places, each.values, strict=True))
            for each in series
        )
        self.setAccessibleDescription("; ".join(lines))
        self.restyle()

    def _plot(self, plot: Any) -> None:
        for side, title in zip(("bottom", "left"), self._titles, strict=True):
            plot.getAxis(side).setLabel(html.escape(title), color=theme.current().muted)
        entries = (
            f'<span style="color:{_colour(series.colour).name()}">{mark}</span> '
            + html.escape(self._elided(series.name))
            for series, mark in zip(self.series, cycle(self._marks))
        )
        legend = "<br>".join(entries) if len(self.series) > 1 else ""
        self._legend.setText(legend, color=theme.colour("text"))
        self._plot_series(plot)

    def _plot_series(self, plot: Any) -> None:
        raise NotImplementedError


class GroupedBarChart(_SeriesChart):
    """Upright bars, one of each series in each group. A click chooses a whole group."""

    groups: Sequence[str] = ()

    def draw(
        self, groups: Sequence[str], series: Sequence[Series], x_title: str, y_title: str
    ) -> None:
        self.groups, self._places = groups, range(len(groups))
        self._set(groups, series, x_title, y_title)

    def _plot_series(self, plot: Any) -> None:
        plot.getAxis("bottom").setTicks([list(enumerate(map(self._elided, self.groups)))])
        width, top = 0.8 / max(len(self.series), 1), 0.0
        for at, series in enumerate(self.series):
            xs = [place - 0.4 + width * (at + 0.5) for place in self._places]
            look = {
                "brush": _colour(series.colour),
                "pens": list(map(self._outline, range(len(xs)))),
            }
            plot.addItem(pyqtgraph.BarGraphItem(x=xs, height=series.values, width=width, **look))
            top = max(top, max(series.values, default=0))
        plot.setRange(xRange=(-0.6, len(self.groups) - 0.4), yRange=(0, top * 1.06 or 1), padding=0)


class LineChart(_SeriesChart):
    """Lines over the same x values, told apart by their symbols as well as their colours."""

    _marks = "".join(_SYMBOLS.values())

    def draw(
        self, xs: Sequence[float], series: Sequence[Series], x_title: str, y_title: str
    ) -> None:
        self._places = xs
        self._set(xs, series, x_title, y_title)

    def _plot_series(self, plot: Any) -> None:
        xs = list(self._places)
        ticks = [[(x, f"{x:,g}") for x in xs]] if len(xs) <= 12 else None
        plot.getAxis("bottom").setTicks(ticks)
        for series, symbol in zip(self.series, cycle(_SYMBOLS)):
            colour = _colour(series.colour)
            style = Qt.PenStyle.DashLine if series.dashed else Qt.PenStyle.SolidLine
            pen = pyqtgraph.mkPen(colour, width=2, style=style)
            shape = symbol if len(xs) <= 60 else None
            marks = {"symbol": shape, "symbolBrush": colour, "symbolPen": None, "symbolSize": 8}
            plot.plot(xs, list(series.values), pen=pen, antialias=True, **marks)
        if self.selected is not None and self.selected < len(xs):
            plot.addItem(pyqtgraph.InfiniteLine(xs[self.selected], pen=theme.colour("line")))
        plot.enableAutoRange()


def _colour(colour: Colour) -> QColor:
    return theme.colour(colour) if isinstance(colour, str) else colour


def _error_bar(x: float, y: float, error: float, colour: QColor) -> Any:
    xs, ys, widths = (numpy.array([value]) for value in (x, y, 2 * error))
    pen = pyqtgraph.mkPen(colour, width=1.2)
    return pyqtgraph.ErrorBarItem(x=xs, y=ys, width=widths, beam=0.24, pen=pen)
