"""numpy and pyqtgraph, imported on first use. They would take a fifth of the start-up time."""

from importlib import import_module
from typing import Any

from PySide6.QtCore import QObject, QTimer


class _LazyModule:
    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> Any:
        return getattr(import_module(self._name), attribute)


numpy, pyqtgraph = _LazyModule("numpy"), _LazyModule("pyqtgraph")


def import_soon(owner: QObject) -> None:
    """Import them one at a time, just after start-up, before any chart is likely to be shown."""
    QTimer.singleShot(300, owner, lambda: numpy.array)
    QTimer.singleShot(600, owner, lambda: pyqtgraph.PlotWidget)
