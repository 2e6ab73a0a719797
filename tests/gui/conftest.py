import gc

import pytest
from PySide6.QtCore import QEvent, QObject, QSettings, Qt, Signal
from PySide6.QtWidgets import QApplication

from pcru_studio.gui import theme
from pcru_studio.gui.window import MainWindow
from pcru_studio.project.open_files import ProjectFiles
from pcru_studio.project.project_file import CorpusEntry, Project, save_project
from pcru_studio.workspace.runtime import pools
from pcru_studio.workspace.runtime.workers import Pool
from tests.gui.driving import CORPUS, GRAMMAR, Driver


@pytest.fixture(autouse=True)
def surroundings(qapp, tmp_path):
    """Nothing passes from one test to the next: no setting, theme, clipboard or window."""
    qapp.setOrganizationName("pcru-studio-tests")
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "ini"))
    QSettings().setValue("folder", str(tmp_path))
    theme.apply(theme.LIGHT)
    qapp.clipboard().clear()
    gc.disable()  # as in the application, where Qt's objects must die on the main thread
    yield
    delete_what_is_due()
    gc.collect(0)
    gc.enable()
    leaked = [repr(widget) for widget in qapp.topLevelWidgets()]
    for widget in qapp.topLevelWidgets():
        widget.deleteLater()
    delete_what_is_due()
    assert leaked == []


class WarmPools(QObject):
    """Worker processes take a second to start, so each window borrows those of the last."""

    posted = Signal(object)

    def __init__(self):
        super().__init__()
        self.posted.connect(self.call, Qt.ConnectionType.QueuedConnection)
        self.pools = []

    def call(self, callback):
        callback()

    def make_window(self):
        spare = iter(list(self.pools))

        def lend(_post, *arguments, **named):
            if not (pool := next(spare, None)):
                self.pools.append(pool := Pool(self.posted.emit, *arguments, **named))
            return pool

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(pools, "Pool", lend)
            window = make_window()
        results = window.session.results
        window.session.close = lambda: [result.cancel() for result in results]
        return window


@pytest.fixture(scope="session")
def warm(qapp):
    lender = WarmPools()
    yield lender
    for pool in lender.pools:
        pool.close()


def make_window():
    QApplication.instance().setStyleSheet("")  # as at launch, which builds the window far sooner
    with theme.applied_after(theme.current()):
        window = MainWindow()
    window.showNormal()
    window.resize(1366, 720)  # what a 1366×768 screen leaves
    return window


def dispose(window):
    window.file_actions.close()
    window.session.close()
    window.deleteLater()
    delete_what_is_due()


def delete_what_is_due():
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def project(tmp_path):
    (tmp_path / "gust.pcru").write_text(GRAMMAR)
    (tmp_path / "gust.tsv").write_text(CORPUS)
    path = tmp_path / "gust.pcruproj"
    save_project(Project(tmp_path / "gust.pcru", (CorpusEntry(tmp_path / "gust.tsv"),)), path)
    return path


@pytest.fixture
def studio(qtbot, warm, project):
    """A new window with a small project, trained."""
    window = warm.make_window()
    driver = Driver(qtbot, window)
    try:
        driver.until(window.isActiveWindow)
        window.session.open(ProjectFiles.open(project))
        driver.settle()
        yield driver
        assert QApplication.activeModalWidget() is None
    finally:
        dispose(window)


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
