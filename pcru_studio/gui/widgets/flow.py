"""Widgets side by side, on as many lines as their widths need."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

_GAP, _LINE_GAP = 6, 3
_FEW_LINES = 3  # to keep to which the widgets give up some of the width that they want
_STEPS = 10


class FlowItem(NamedTuple):
    widget: QWidget
    least: int  # pixels of width
    wanted: int


class Flow(QWidget):
    def __init__(self, items: Sequence[FlowItem]) -> None:
        super().__init__()
        self.items = items
        for item in items:
            item.widget.setParent(self)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._lines = 1

    def sizeHint(self) -> QSize:
        return QSize(0, self._lines * (self._height() + _LINE_GAP) - _LINE_GAP)

    def resizeEvent(self, event: QResizeEvent) -> None:
        lines, height, items = self._broken(), self._height(), iter(self.items)
        for number, widths in enumerate(lines):
            scale = (self.width() - _GAP * (len(widths) - 1)) / sum(widths)
            if number == len(lines) - 1:
                scale = min(scale, 2)  # a short last line is not stretched out of shape
            left = 0.0
            for width in widths:
                top = number * (height + _LINE_GAP)
                next(items).widget.setGeometry(round(left), top, round(width * scale), height)
                left += width * scale + _GAP
        if len(lines) != self._lines:
            self._lines = len(lines)
            self.updateGeometry()

    def _height(self) -> int:
        return max(item.widget.sizeHint().height() for item in self.items)

    def _broken(self) -> list[list[float]]:
        """The widths on each line: the widest that need few lines, or no more than the least do."""
        ways = [self._wrapped(step / _STEPS) for step in range(_STEPS, -1, -1)]
        return next(way for way in ways if len(way) <= max(_FEW_LINES, len(ways[-1])))

    def _wrapped(self, share: float) -> list[list[float]]:
        lines: list[list[float]] = []
        for _, least, wanted in self.items:
            width = least + share * max(wanted - least, 0)
            if not lines or sum(lines[-1]) + _GAP * len(lines[-1]) + width > self.width():
                lines.append([])
            lines[-1].append(width)
        return lines
