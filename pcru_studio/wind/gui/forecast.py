"""A data file's series, with the readings that are chosen for a forecast."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from pcru_studio.gui import theme
from pcru_studio.gui.hub import Hub
from pcru_studio.gui.widgets.chart import Chart
from pcru_studio.gui.widgets.controls import ElidedLabel, label, spin_box, text_box, tool
from pcru_studio.gui.widgets.dialog import FormDialog, form
from pcru_studio.gui.widgets.layouts import column, frame, header
from pcru_studio.gui.widgets.plotting import pyqtgraph
from pcru_studio.wind import segmenting
from pcru_studio.wind.data_files import DataFile, Reading
from pcru_studio.workspace.pages import PageId

_LEGEND = "Solid: speed. Dashed: gusts. Large dots are reported; click a reading to change that."


class SeriesChart(Chart):
    readings: Sequence[Reading] = ()
    reported: Sequence[Reading] = ()

    def draw(self, readings: Sequence[Reading], reported: Sequence[Reading]) -> None:
        self.readings, self.reported = readings, reported
        self._places = [(r.time - readings[0].time).total_seconds() / 3600 for r in readings]
        self.setAccessibleDescription(
            "; ".join(f"{r.stamp} {r.direction} {r.speed:g}" for r in reported)
        )
        self.restyle()

    def _prepare(self, plot: Any) -> None:
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def _plot(self, plot: Any) -> None:
        pairs = list(zip(self._places, self.readings, strict=True))
        plot.getAxis("bottom").setTicks([[(x, reading.stamp) for x, reading in pairs]])
        plot.getAxis("left").setLabel("Knots", color=theme.current().muted)
        dashes = pyqtgraph.mkPen(theme.colour("warning"), width=2, style=Qt.PenStyle.DashLine)
        plot.plot(self._places, [reading.gust for reading in self.readings], pen=dashes)
        for readings, ink, size in (self.readings, "line", 7), (self.reported, "accent", 15):
            xs, colour = [x for x, reading in pairs if reading in readings], theme.colour(ink)
            marks = {"symbol": "o", "symbolBrush": colour, "symbolPen": None, "symbolSize": size}
            pen = pyqtgraph.mkPen(colour, width=2)
            plot.plot(xs, [reading.speed for reading in readings], pen=pen, **marks)
        for x, reading in pairs:
            ink = "accent" if reading in self.reported else "muted"
            name = pyqtgraph.TextItem(reading.direction, theme.colour(ink), anchor=(0.5, -0.3))
            name.setPos(x, reading.speed)
            plot.addItem(name)
        top = max((max(reading.gust, reading.speed) for reading in self.readings), default=1)
        last = max(self._places, default=1)
        plot.setRange(xRange=(-1, last + 1), yRange=(-0.1 * top, 1.1 * top + 1), padding=0)


class ForecastDialog(FormDialog):
    def __init__(self, parent: QWidget, hub: Hub, data: DataFile) -> None:
        super().__init__(parent, "Forecast from a data file", "Generate")
        self._hub, self._data = hub, data
        self.hours = spin_box("Hours", 1, 24, "From the first reading.")
        self.hours.setValue(segmenting.HOURS)
        self.hours.valueChanged.connect(self._choose)
        self.chart = SeriesChart("Wind speed over time")
        self.chart.chosen.connect(self._toggle)
        self.vector = text_box("Vector")
        self.vector.setFont(theme.code_font())
        title = ", ".join(filter(None, (data.site, f"{data.readings[0].time:%d %B %Y}")))
        export = tool("Export the chart as PNG or SVG", "tray-arrow-down", self.chart.export)
        top = header(ElidedLabel(title, "title"), None, label("Hours", "muted"), self.hours, export)
        card = frame("card", column(top, self.chart, margins=(2, 0, 2, 3)))
        self.set_content(card, label(_LEGEND, "muted"), form(("&Vector", self.vector)))
        self.resize(820, 500)
        self._choose()

    def use(self) -> None:
        self._hub.session.select(typed=self.vector.text(), as_form=False)
        self._hub.show_page(PageId.COMPARE)

    def _choose(self) -> None:
        readings = segmenting.first_hours(self._data, self.hours.value())
        self._show(readings, segmenting.choose(readings))

    def _toggle(self, at: int) -> None:
        chart = self.chart
        if reported := sorted({chart.readings[at]}.symmetric_difference(chart.reported)):
            self._show(chart.readings, reported)

    def _show(self, readings: Sequence[Reading], reported: Sequence[Reading]) -> None:
        self.chart.draw(readings, reported)
        self.vector.setText(segmenting.vector(reported))
