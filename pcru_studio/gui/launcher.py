"""`pcru-studio`: open the window, or say why it cannot open.

Qt is imported late, because importing it is one of the things that can fail, and because worker
processes import this module too.
"""

import argparse
import ctypes
import os
import sys
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from pcru_studio.engine.bundled import find_grammar
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.libraries import missing_library

if TYPE_CHECKING:
    from _typeshed import SupportsWrite
    from PySide6.QtWidgets import QApplication

WITHOUT_WINDOW = "The `pcru` command does the same work without a window: try `pcru --help`."

# What Qt loads on Linux, and the Debian or Ubuntu package that has it.
LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


class _Parser(argparse.ArgumentParser):
    def _print_message(self, message: str, file: "SupportsWrite[str] | None" = None) -> None:
        _tell(message, file or sys.stderr)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _Parser(
        prog="pcru-studio", description="Open the pCRU Studio window.", epilog=WITHOUT_WINDOW
    )
    parser.add_argument(
        "file",
        nargs="?",
        metavar="PROJECT or GRAMMAR",
        help="a .pcruproj file, a .pcru file, or the name of a bundled grammar such as wind",
    )
    parser.add_argument("--version", action="version", version=version("pcru-studio"))
    parser.add_argument("--present", action="store_true", help="open the presentation too")
    parser.add_argument(
        "-v", "--verbose", action="store_true", help="print the log as it is written"
    )
    options = parser.parse_args(arguments)
    if not find_spec("PySide6"):
        _tell(f"pcru-studio: {missing_library('the window', 'PySide6')}\n", sys.stderr)
        return 1
    try:
        path: Path | None = None if options.file is None else find_grammar(options.file)
    except PcruError as error:
        return _refuse(str(error))
    if sys.platform == "linux" and not has_display(os.environ):
        return _refuse(
            "There is no display to open a window on: neither DISPLAY nor WAYLAND_DISPLAY is set.\n"
            "Start it from a desktop, or connect with `ssh -X`."
        )
    try:
        application = _start_qt()
        from pcru_studio.workspace.runtime.faults import logging_to_file
        from .application import run
    except ImportError as error:
        return _refuse(advice(str(error), missing_packages()))
    if not _has_fonts():
        return _refuse(
            "No font is installed. On Debian or Ubuntu:\n    sudo apt install fonts-dejavu-core"
        )
    with logging_to_file(verbose=options.verbose):
        return run(application, path, options.present)


def has_display(environment: Mapping[str, str]) -> bool:
    """Whether a display is named, or a Qt platform that needs none."""
    platform = environment.get("QT_QPA_PLATFORM", "")
    if platform and not platform.startswith(("xcb", "wayland")):
        return True
    return bool(environment.get("DISPLAY") or environment.get("WAYLAND_DISPLAY"))


def missing_packages(libraries: Mapping[str, str] = LIBRARIES) -> list[str]:
    missing = []
    for library, package in libraries.items() if sys.platform == "linux" else ():
        try:
            ctypes.CDLL(library)
        except OSError:
            missing.append(package)
    return missing


def advice(reason: str, packages: Sequence[str]) -> str:
    """What to do when Qt cannot start, since Qt blames the cursor library for anything."""
    if packages:
        return (
            "The window needs system libraries that are not installed. On Debian or Ubuntu:\n"
            f"    sudo apt install {' '.join(packages)}"
        )
    return f"The window cannot open: {reason.rstrip('.')}."


def _start_qt() -> "QApplication":
    from PySide6.QtCore import QtMsgType, qInstallMessageHandler
    from PySide6.QtWidgets import QApplication

    messages: list[str] = []

    def listen(kind: QtMsgType, _context: object, message: str) -> None:
        messages.append(message)
        if kind == QtMsgType.QtFatalMsg:
            # Qt aborts as soon as this returns.
            os._exit(_refuse(advice(messages[0].splitlines()[0], missing_packages())))

    qInstallMessageHandler(listen)
    application = QApplication(["pcru-studio"])
    qInstallMessageHandler(None)
    return application


def _has_fonts() -> bool:
    from PySide6.QtGui import QFontDatabase

    return bool(QFontDatabase.families())


def _refuse(message: str) -> int:
    _tell(f"pcru-studio: {message}\n{WITHOUT_WINDOW}\n", sys.stderr)
    return 1


def _tell(message: str, stream: "SupportsWrite[str] | None") -> None:
    """Write a message, or show it in a box on Windows, where a GUI script has no streams."""
    if stream is not None:
        stream.write(message)
    elif sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, message, "pCRU Studio", 0)
