"""numpy and pyqtgraph, imported on first use. They would be a fifth of the window's start."""

from importlib import import_module
from typing import Any

from PySide6.QtCore import QObject, QTimer


class _Later:
    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> Any:
        return getattr(import_module(self._name), attribute)


numpy, pyqtgraph = _Later("numpy"), _Later("pyqtgraph")


def import_soon(owner: QObject) -> None:
    """One at a time, before anyone can have turned to a chart."""
    QTimer.singleShot(300, owner, lambda: numpy.array)
    QTimer.singleShot(600, owner, lambda: pyqtgraph.PlotWidget)
