"""Finds every control of a window by itself, and works it with the mouse.

Each control is remembered with the clicks that brought it into view, which are made again if it has
gone. That is how each button of a dialog gets its turn, though the first may close the dialog.
"""

import re
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import count

import pytest
from PySide6.QtCore import QEvent, QEventLoop, QPoint, Qt, QThread, QTimer
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QCheckBox,
    QComboBox,
    QDialogButtonBox,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMenu,
    QMenuBar,
    QMessageBox,
    QTabBar,
    QTableView,
    QTextEdit,
    QWidget,
)
from shiboken6 import isValid

from tests.gui.driving import LEFT, NO_KEYS, PATIENCE

FAULT = "fault of its own"


class Fault(AssertionError):
    pass


@dataclass(frozen=True)
class Control:
    """Its name is the same each time that its dialog or its menu is made."""

    name: str
    route: tuple[str, ...]  # the names of the controls that led to it
    tabs: tuple[str, ...]  # and of the tabs that were on show, the outermost first
    at_start: bool  # it was found before anything had changed the project


class Crawler:
    """`start` opens the project to be crawled. File dialogs are answered from `folder`."""

    def __init__(self, studio, start: Callable[[], None], folder):
        self.window, self.session = studio.window, studio.session
        self.worked, self.missed = [], {}
        self._start, self._folder = start, folder
        self._known, self._waiting, self._faults = set(), [], []
        self._saves = count()
        self._last = ""

    def run(self):
        """Raises `Fault` at the first exception, or message about one."""
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(sys, "excepthook", self._caught)
            self._steps = self._crawl()
            self._perform(lambda: True)
        for close in self._close_all():
            close()
            self._look_again()
        if self._faults:
            raise Fault(f"After {' > '.join(self.worked[-3:])}:\n{self._faults[0]}")

    def _caught(self, kind, error, trace):
        self._faults.append("".join(traceback.format_exception(error)))

    # A click may not return until the menu or dialog that it opened has closed. So the crawl is a
    # generator of events, which is taken up again from within that menu's or dialog's loop.

    def _perform(self, going):
        while going() and not self._faults and (event := next(self._steps, None)):
            level = QThread.currentThread().loopLevel()
            watcher = QTimer(interval=5)
            watcher.timeout.connect(partial(self._go_on_within, level))
            watcher.start()
            event()
            watcher.stop()
            if not level:
                QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            self._look_again()

    def _look_again(self):
        for name in "_front", "_controls":
            vars(self).pop(name, None)

    def _go_on_within(self, level):
        if QThread.currentThread().loopLevel() <= level:
            return
        self._look_again()
        if (front := self._front) is not self.window:
            try:
                self._perform(lambda: isValid(front) and front.isVisible())
            finally:
                if isValid(front) and front.isVisible():
                    front.close()

    def _crawl(self):
        yield from self._restart()
        self._discover(())
        while self._waiting:
            control = self._waiting.pop()
            if (yield from self._reach(control)):
                self.worked.append(control.name)
                self.missed.pop(control.name, None)
                yield from self._work(control.name)
                if not self._elsewhere:
                    self._discover((*control.route, control.name))
            elif control.name not in self.missed:  # it has one more turn, if it is seen again
                self.missed[control.name] = control
                self._known.remove(control.name)

    def _reach(self, control):
        """By the shortest end of its route that will do, or else by all of it from the start."""
        if self._elsewhere or (control.at_start and self._changed):
            yield from self._restart()
        route = (*control.route, control.name)
        while self._front is not self.window and self._controls.keys().isdisjoint(route):
            yield self._front.close
        yield from self._turn_to(control.tabs)
        usable = self._controls
        start = max((at for at, name in enumerate(route) if name in usable), default=len(route))
        if (yield from self._follow(route[start:-1], control)):
            return True
        yield from self._restart()
        return (yield from self._follow(control.route, control))

    def _follow(self, steps, control):
        for step in steps:
            while step not in self._controls and self._front is not self.window:
                yield self._front.close
            if step in self._controls:
                yield from self._work(step)
        if control.name not in self._controls:
            yield from self._turn_to(control.tabs)
        return control.name in self._controls

    def _turn_to(self, tabs):
        for tab in tabs if self._front is self.window and tabs != self._tabs() else ():
            if tab not in self._tabs() and tab in self._controls:
                yield from self._work(tab)

    def _work(self, name):
        events, self._last = self._controls[name], name
        yield from events()
        yield from self._settle()

    def _close_all(self):
        while self._front is not self.window:
            yield self._front.close

    def _restart(self):
        yield from self._close_all()
        self.window.show()
        self.session.set_keep_trained(True)
        self._start()
        self.window.commands.actions["reset_layout"].trigger()  # which opens what was folded
        self._files, self._last = self.session.files, ""
        self._project = self._files.project, self._files.texts
        yield from self._settle()

    @property
    def _changed(self):
        files = self.session.files
        same = (files.project, files.texts) == self._project and self.session.keep_trained
        return not (same and self.window.isVisible()) or self.window.hub.welcoming

    @property
    def _elsewhere(self):
        """Another project or another corpus is open, which is not the state to be crawled."""
        files = self.session.files
        return files is not self._files or files.corpora != self._project[0].corpora

    def _settle(self):
        session = self.session
        yield QApplication.processEvents
        yield from _wait_until(
            lambda: session.files is not self._files or not (session.typing or session.running)
        )
        yield QApplication.processEvents
        said = [result.error for result in session.results]
        said += [label.text() for label in self._front.findChildren(QLabel)]
        self._faults += [text for text in said if FAULT in text]

    def _discover(self, route):
        found = [(name, route) for name in self._controls]
        if self._front is self.window:  # an item may have come alive in a menu that is closed
            for title in self.window.menuBar().actions():
                menu = f"Menu {_plain(title.text())}"
                found += [(name, (*route, menu)) for name in _items(_menu_of(title), menu)]
        tabs = self._tabs()
        found.sort(key=lambda each: ": choice of" in each[0])  # last, as they change what is shown
        for name, way in reversed(found):
            if name not in self._known:
                self._known.add(name)
                self._waiting.append(Control(name, way, tabs, not self._changed))

    # What can be worked now

    @cached_property
    def _front(self):
        front = QApplication.activePopupWidget() or QApplication.activeModalWidget()
        shown = (w for w in QApplication.topLevelWidgets() if w.isVisible())
        others = (w for w in shown if w.windowType() != Qt.WindowType.ToolTip)
        return front or next((w for w in others if w is not self.window), self.window)

    def _tabs(self):
        bars = [each for each in _usable(self.window, "MainWindow") if isinstance(each[0], QTabBar)]
        bars.sort(key=lambda each: each[1].count("/"))
        return tuple(_tab(bar, where, bar.currentIndex()) for bar, where in bars)

    @cached_property
    def _controls(self):
        """By name, a function that gives the events for each."""
        front = self._front
        if isinstance(front, QMenu):
            if not front.property("opener"):
                front.setProperty("opener", self._last)
                front.aboutToHide.connect(lambda: front.setProperty("opener", ""))
            return _items(front, front.property("opener"))
        if isinstance(front, QFileDialog):
            cancel = front.findChild(QDialogButtonBox).button(
                QDialogButtonBox.StandardButton.Cancel
            )
            return {
                f"{front.windowTitle()}: Cancel": partial(_click, cancel),
                f"{self._last}: a file": partial(self._choose_file, front),
            }
        place = _plain(front.text()[:40]) if isinstance(front, QMessageBox) else ""
        found = {}
        for widget, where in _usable(front, place or type(front).__name__):
            for name, events in _ways_to_work(widget, where):
                # Of a row of like controls, the first and the last stand for all.
                found[f"{name} (last)" if name in found else name] = events
        return found

    def _choose_file(self, dialog):
        patterns = re.findall(r"\*\.\w+", dialog.selectedNameFilter())
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            path = self._folder / f"saved {next(self._saves)}"
        elif dialog.fileMode() == QFileDialog.FileMode.Directory:
            path = self._folder
        else:
            fitting = (path for each in patterns for path in sorted(self._folder.glob(each)))
            path = next(fitting, None) or min(self._folder.iterdir())
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        yield dialog.accept


def _wait_until(condition):
    limit = QTimer(singleShot=True)
    limit.start(PATIENCE)
    while not condition():
        assert limit.isActive(), "The window did not come to rest."
        yield partial(QApplication.processEvents, QEventLoop.ProcessEventsFlag.WaitForMoreEvents)


def _usable(parent, where):
    """Each widget that is on show and enabled, with the names of the panels that hold it."""
    for child in parent.children():
        shown = isinstance(child, QWidget) and child.isVisible() and not child.isWindow()
        if shown and child.isEnabled():
            yield child, where
            own = type(child).__module__.startswith("pcru_studio")
            yield from _usable(child, f"{where}/{type(child).__name__}" if own else where)


def _ways_to_work(widget, where):
    name = _plain(widget.accessibleName())
    if isinstance(widget, QAbstractButton):
        text = name or _plain(widget.text()) or widget.objectName()
        yield f"{where}: {text}", partial(_click, widget)
    elif isinstance(widget, QMenuBar):
        for title in widget.actions():
            point = widget.actionGeometry(title).center()
            yield f"Menu {_plain(title.text())}", partial(_click, widget, point)
    elif isinstance(widget, QTabBar):
        for at in range(widget.count()):
            point = widget.tabRect(at).center()
            yield _tab(widget, where, at), partial(_click, widget, point)
    elif isinstance(widget, QComboBox):
        yield f"{where}: choice of {name}", partial(_choose_next, widget)
    elif isinstance(widget, QTableView) and widget.model().rowCount():
        for at in range(widget.model().columnCount()):
            point = widget.visualRect(widget.model().index(0, at)).center()
            yield f"{where}: {name}, column {at}", partial(_click, widget.viewport(), point)
    policy = widget.contextMenuPolicy()
    if policy in (Qt.ContextMenuPolicy.ActionsContextMenu, Qt.ContextMenuPolicy.CustomContextMenu):
        yield f"{where}: right click on {name}", partial(_right_click, widget)
    elif isinstance(widget, QLineEdit | QTextEdit):  # these menus are Qt's own, and all alike
        yield f"Any {type(widget).__name__}: right click", partial(_right_click, widget)
    elif "contextMenuEvent" in vars(type(widget)) and "pcru_studio" in type(widget).__module__:
        yield f"{where}: right click on {name}", partial(_right_click, widget)


def _tab(bar, where, at):
    return f"{where}: tab {_plain(bar.tabText(at))}"


def _items(menu, opener):
    return {
        f"{opener} > {_plain(action.text())}": partial(_choose, menu, action)
        for action in menu.actions()
        if action.isEnabled() and action.isVisible() and not action.isSeparator()
    }


def _menu_of(action):
    """PySide 6.7 takes a menu for deleted soon after `action.menu()` has given it."""
    return QMenu.menuInAction(action)


def _plain(text):
    """Without what changes from one showing to the next."""
    return re.sub(r"\d[\d.,]*", "#", text.replace("&", "").split("\t")[0]).strip(" •")


def _click(widget, point=None):
    if point is None:
        point = QPoint(8, widget.height() // 2) if isinstance(widget, QCheckBox) else QPoint()
    yield partial(QTest.mousePress, widget, LEFT, NO_KEYS, point)
    if isValid(widget):
        yield partial(QTest.mouseRelease, widget, LEFT, NO_KEYS, point)


def _choose(menu, action):
    submenu, point = _menu_of(action), menu.actionGeometry(action).center()
    yield from _click(menu, point)
    if submenu:  # it opens after a moment
        yield from _wait_until(submenu.isVisible)
    elif isValid(menu) and menu.isVisible():  # a list of ticks, which would pile up slow work
        yield from _click(menu, point)


def _right_click(widget):
    target = widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget
    point = QPoint(12, 8)
    yield partial(QTest.mouseClick, target, Qt.MouseButton.RightButton, NO_KEYS, point)
    # The platform adds this event to a real click.
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, target.mapToGlobal(point))
    yield partial(QApplication.sendEvent, target, event)


def _choose_next(box):
    yield from _click(box, QPoint(box.width() - 8, box.height() // 2))
    for key in Qt.Key.Key_Down, Qt.Key.Key_Return:
        yield partial(QTest.keyClick, box.view(), key)
    if isValid(box):
        yield box.hidePopup
