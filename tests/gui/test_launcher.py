import ast
import os
import subprocess
import sys

import pytest

from pcru_studio.gui import launcher
from tests.gui.standalone import IN_A_FOLDER

linux = pytest.mark.skipif(sys.platform != "linux", reason="displays are named only on Linux")


FAULTY = """
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from pcru_studio.gui import launcher, window

def read_the_message():
    print(ascii(QApplication.activeModalWidget().text()))

def start(self, path, welcome):
    QTimer.singleShot(0, lambda: 1 / 0)
    QTimer.singleShot(0, read_the_message)
    QTimer.singleShot(0, lambda: QApplication.exit(0))

window.MainWindow.start = start
launcher.main([])
"""


def launch(*arguments, **variables):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    done = subprocess.run(
        [sys.executable, "-m", "pcru_studio", *arguments],
        env=environment | variables,
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert done.returncode == 1 and "Traceback" not in done.stderr and "`pcru`" in done.stderr
    return done.stderr


@linux
def test_with_no_display_it_says_so():
    assert "no display" in launch()


def test_a_platform_that_cannot_start_is_a_message_and_no_abort():
    assert "The window" in launch(QT_QPA_PLATFORM="no-such-platform")


def test_a_library_that_cannot_load_is_a_message(tmp_path):
    (tmp_path / "PySide6.py").write_text("raise ImportError('libEGL.so.1: cannot open')")
    assert "The window" in launch(QT_QPA_PLATFORM="offscreen", PYTHONPATH=str(tmp_path))


def test_an_uncaught_fault_is_logged_and_the_message_names_the_log(tmp_path):
    command = [sys.executable, "-c", IN_A_FOLDER + FAULTY, tmp_path]
    message = ast.literal_eval(subprocess.check_output(command, text=True, timeout=120))
    log = tmp_path / "studio.log"
    assert "ZeroDivisionError" in message and message.endswith(f"The details are in {log}")
    assert "Traceback" in (text := log.read_text("utf-8")) and "ZeroDivisionError" in text


def test_an_unknown_grammar_lists_the_bundled_ones():
    assert "gusts, leaflet, marine" in launch("wnid")


@linux
def test_the_advice_names_only_the_missing_packages():
    missing = launcher.missing_packages({"libm.so.6": "libc6", "libabsent.so.9": "libabsent9"})
    assert launcher.advice("anything", missing).endswith("sudo apt install libabsent9")


def test_the_window_does_not_wait_for_heavy_libraries():
    code = "import sys, pcru_studio.gui.application; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"jinja2", "numpy", "openpyxl", "pyqtgraph", "sacrebleu", "scipy"} & {*loaded}
