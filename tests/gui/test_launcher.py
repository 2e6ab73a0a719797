import os
import subprocess
import sys

import pytest

from pcru_studio.gui import launcher

linux = pytest.mark.skipif(sys.platform != "linux", reason="displays are named only on Linux")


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
