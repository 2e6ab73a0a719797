"""A window to drive outside pytest, with settings of its own."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QEventLoop, QSettings, QTimer
from PySide6.QtWidgets import QApplication

from pcru_studio.gui import theme
from pcru_studio.gui.application import collect_garbage_on_timer
from pcru_studio.gui.widgets import plotting
from tests.gui.conftest import dispose, make_window
from tests.gui.driving import Driver

# The start of a script that runs the launcher, with its log and settings in the folder `argv[1]`.
IN_A_FOLDER = """
import pathlib, sys, platformdirs
from PySide6.QtCore import QSettings

platformdirs.user_log_path = lambda *_, **__: pathlib.Path(sys.argv[1])
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, sys.argv[1])
"""


class Waiter:
    """Stands in for qtbot."""

    def wait(self, milliseconds):
        loop = QEventLoop()
        QTimer.singleShot(milliseconds, loop.quit)
        loop.exec()

    def waitUntil(self, condition, timeout):
        for _ in range(timeout // 20):
            if condition():
                return
            self.wait(20)
        raise TimeoutError


@contextmanager
def standalone(shade=theme.LIGHT):
    """A driver, and a folder for its files."""
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(XDG_STATE_HOME=scratch, XDG_DATA_HOME=scratch)
        app = QApplication([])
        app.setOrganizationName("pcru-studio-tests")
        QSettings.setDefaultFormat(QSettings.Format.IniFormat)
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, scratch)
        theme.apply(shade)
        window = make_window()
        collect_garbage_on_timer(window)
        plotting.import_soon(window)
        Waiter().wait(1000)
        try:
            yield Driver(Waiter(), window), Path(scratch)
        finally:
            dispose(window)
