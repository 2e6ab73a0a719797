"""The report's bars. Each chart has a fixed scale, so a poor best system does not look good."""

from collections.abc import Sequence
from typing import NamedTuple


class ReportBar(NamedTuple):
    label: str
    value: float
    figure: str
    colour: str
    margin: float = 0.0  # half its interval


class ChartScale(NamedTuple):
    low: float
    high: float
    unit: str = ""

    def place(self, value: float) -> float:
        """How far along the scale a value is, in percent. It stops at the ends."""
        return 100 * min(max((value - self.low) / (self.high - self.low), 0), 1)

    @property
    def ticks(self) -> list[str]:
        return [f"{at:g}{self.unit}" for at in (self.low, (self.low + self.high) / 2, self.high)]


class ReportChart(NamedTuple):
    scale: ChartScale
    bars: Sequence[ReportBar]


def percentage(part: int, whole: int) -> str:
    """A percentage, which is never 100% for less than everything."""
    return f"{min(part / whole, 0.999):.1%}" if part < whole else "100%"
