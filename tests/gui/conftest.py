import gc

import pytest
from PySide6.QtCore import QEvent, QSettings
from PySide6.QtWidgets import QApplication

from pcru_studio.gui import theme
from pcru_studio.gui.window import MainWindow
from pcru_studio.workspace.project import CorpusEntry, Project, save_project
from pcru_studio.workspace.project_files import ProjectFiles
from tests.gui.driving import CORPUS, GRAMMAR, Driver


@pytest.fixture(autouse=True)
def surroundings(qapp, tmp_path):
    """Settings in a temporary folder, and garbage collected as the application does it."""
    qapp.setOrganizationName("pcru-studio-tests")
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "ini"))
    QSettings().setValue("folder", str(tmp_path))
    theme.apply(theme.LIGHT)
    gc.disable()
    yield
    gc.collect(0)
    gc.enable()


@pytest.fixture(scope="session")
def kept():
    """Holds one window for the tests to share, since its processes take a second to start."""
    windows = []
    yield windows
    for window in windows:
        dispose(window)


def make_window():
    window = MainWindow()
    window.showNormal()
    window.resize(1366, 720)  # what a 1366×768 screen leaves
    return window


def dispose(window):
    window.session.close()
    window.hide()
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()


@pytest.fixture
def project(tmp_path):
    (tmp_path / "gust.pcru").write_text(GRAMMAR)
    (tmp_path / "gust.tsv").write_text(CORPUS)
    path = tmp_path / "gust.pcruproj"
    save_project(Project(tmp_path / "gust.pcru", (CorpusEntry(tmp_path / "gust.tsv"),)), path)
    return path


@pytest.fixture
def studio(qtbot, kept, project):
    """The window with a small project, trained."""
    if not kept:
        kept.append(make_window())
    window = kept[0]
    window.show()
    window.activateWindow()
    window.session.open(ProjectFiles.open(project))
    window.training.turn_to("Probabilities")
    window.tabs.turn_to("Sentences")
    driver = Driver(qtbot, window)
    driver.settle()
    yield driver
    left = QApplication.activeModalWidget()
    while modal := QApplication.activeModalWidget():  # or it would fail the later tests too
        modal.reject()
    window.hide()
    assert left is None


@pytest.fixture
def launch(qtbot):
    """Starts a window of its own, as the launcher does."""
    windows = []

    def start(path=None):
        windows.append(make_window())
        windows[-1].start(path)
        return Driver(qtbot, windows[-1])

    yield start
    for window in windows:
        dispose(window)
