"""Running the window, once the launcher has found that Qt can start."""

import gc
import signal
import sys
import traceback
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QSettings, QTimer
from PySide6.QtWidgets import QApplication

from pcru_studio.workspace.runtime.faults import log_fault
from . import theme
from .shell import preferences
from .widgets import plotting
from .widgets.notices import complain
from .window import MainWindow


def run(application: QApplication, path: Path | None, present: bool = False) -> int:
    application.setOrganizationName("pcru-studio")
    application.setApplicationName("pcru-studio")
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    with theme.applied_after(preferences.chosen_theme()):
        window = MainWindow()
    window.start(path, welcome=not present)
    window.show()
    plotting.import_soon(window)
    if present:
        window.commands.run_once_enabled("present")

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        sys.__excepthook__(kind, error, trace)
        sys.excepthook = sys.__excepthook__  # one message, should the fault recur at every repaint
        where = log_fault("".join(traceback.format_exception(error)))
        advice = f"Save your work and start the studio again. {where}".rstrip()
        complain(
            window, "pCRU Studio met a fault of its own.", f"{kind.__name__}: {error}\n\n{advice}"
        )

    sys.excepthook = report
    signal.signal(signal.SIGINT, lambda *_: QTimer.singleShot(0, window.close))
    collect_garbage_on_timer(window)
    try:
        return application.exec()
    finally:
        window.session.close()


def collect_garbage_on_timer(window: MainWindow) -> None:
    """Collect garbage only on the main thread, where Qt's objects must be destroyed."""
    # Left to itself, the collector may run on a thread that talks to a worker. The timer also
    # gives Python its chance to notice Ctrl+C.
    gc.freeze()
    gc.disable()
    collector = QTimer(window, interval=500)
    collector.timeout.connect(_collect)
    collector.start()


def _collect() -> None:
    counts, limits = gc.get_count(), gc.get_threshold()
    if counts[0] > limits[0]:
        gc.collect(2 if counts[2] > limits[2] else 1 if counts[1] > limits[1] else 0)
