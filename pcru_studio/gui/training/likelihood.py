"""How EM raised the corpus's likelihood."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from pcru_studio.engine.wording import counted
from pcru_studio.gui.widgets.chart import LineChart, Series
from pcru_studio.gui.widgets.controls import ElidedLabel, label, tool
from pcru_studio.gui.widgets.layouts import column, header


class Likelihood(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.chart = LineChart("Log likelihood of the training texts")
        self.legend = ElidedLabel(kind="muted")
        export = tool("Export the chart as PNG or SVG", "tray-arrow-down", self.chart.export)
        top = header(label("Log likelihood", "title"), self.legend, None, export, style="plain")
        self.setLayout(column(top, self.chart, margins=(0, 0, 0, 4)))

    def draw(self, curve: Sequence[float]) -> None:
        series = Series("Log likelihood", curve, "accent")
        self.chart.draw(range(len(curve)), [series], "Round of EM", "Log likelihood")
        ends = f"From {curve[0]:,.1f} with the 1/n split to {curve[-1]:,.1f}".replace("-", "−")
        self.legend.setText(f"{ends} after {counted(len(curve) - 1, 'round')}")
