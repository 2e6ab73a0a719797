"""What the window remembers between runs: theme, layout and recent files."""

import json
from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings, QSize, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMainWindow, QSplitter

from pcru_studio.gui import theme
from pcru_studio.gui.widgets.fold import Fold
from pcru_studio.gui.widgets.layouts import reset_shares
from pcru_studio.workspace.pages import PageId

MOST_RECENT = 8
SIZE = (1366, 768)
FRAME = 40  # room for the desktop's title bar
LAYOUT = "layout-1"  # a new number sets aside what was saved for other splitters


def chosen_theme() -> theme.Theme:
    """The user's choice, or else the desktop's."""
    dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    return theme.THEMES.get(str(QSettings().value("theme")), theme.DARK if dark else theme.LIGHT)


def choose_theme(chosen: theme.Theme) -> None:
    QSettings().setValue("theme", chosen.name)
    theme.apply(chosen)


def recent() -> list[Path]:
    try:
        return [Path(name) for name in json.loads(str(QSettings().value("recent", "[]")))]
    except (ValueError, TypeError):
        return []


def set_recent(paths: list[Path]) -> None:
    names = list(dict.fromkeys(map(str, paths)))[:MOST_RECENT]
    QSettings().setValue("recent", json.dumps(names))


def input_as_line() -> bool:
    """Whether the Compare page shows its input as a line, and not as a form."""
    return str(QSettings().value(f"{LAYOUT}/input-as-line")) == "1"


def set_input_as_line(on: bool) -> None:
    QSettings().setValue(f"{LAYOUT}/input-as-line", int(on))


def save_layout(window: QMainWindow, tab: PageId) -> None:
    settings = QSettings()
    settings.setValue(f"{LAYOUT}/window", window.saveGeometry())
    settings.setValue(f"{LAYOUT}/tab", tab.value)
    for split in _splitters(window):
        settings.setValue(f"{LAYOUT}/{split.objectName()}", split.saveState())
    for fold in _named_folds(window):
        settings.setValue(f"{LAYOUT}/folded-{fold.objectName()}", int(fold.folded))


def restore_layout(window: QMainWindow) -> PageId:
    """Restore the layout, and give its tab. An earlier release stored the tab's title."""
    settings = QSettings()
    room = window.screen().availableGeometry()
    window.resize(QSize(*SIZE).expandedTo(room.size() * 0.8))
    if isinstance(geometry := settings.value(f"{LAYOUT}/window"), QByteArray):
        window.restoreGeometry(geometry)
    elif room.width() < SIZE[0] + FRAME or room.height() < SIZE[1] + FRAME:
        window.resize(room.size() * 0.9)
        window.setWindowState(Qt.WindowState.WindowMaximized)
    for split in _splitters(window):
        if isinstance(state := settings.value(f"{LAYOUT}/{split.objectName()}"), QByteArray):
            split.restoreState(state)
    for fold in _named_folds(window):
        fold.set_folded(str(settings.value(f"{LAYOUT}/folded-{fold.objectName()}")) == "1")
    return PageId.__members__.get(str(settings.value(f"{LAYOUT}/tab")).upper(), PageId.CORPUS)


def reset_layout(window: QMainWindow) -> None:
    QSettings().remove(LAYOUT)
    for fold in window.findChildren(Fold):
        fold.reset()
    for split in _splitters(window):
        reset_shares(split)


def _named_folds(window: QMainWindow) -> list[Fold]:
    return [fold for fold in window.findChildren(Fold) if fold.objectName()]


def _splitters(window: QMainWindow) -> list[QSplitter]:
    return [split for split in window.findChildren(QSplitter) if split.property("shares")]
