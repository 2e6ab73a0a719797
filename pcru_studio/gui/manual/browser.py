"""The manual's window: its contents, a search, and the page."""

from pathlib import PurePosixPath

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QTextCursor
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QWidget

from pcru_studio.engine import storage
from pcru_studio.gui.widgets import saving
from pcru_studio.gui.widgets.controls import search_box
from pcru_studio.gui.widgets.layouts import column, frame, row
from pcru_studio.gui.widgets.notices import EmptyState
from . import pages
from .page import Page


class Browser(QDialog):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setWindowTitle("pCRU Studio manual")
        self.page = Page()
        self.search = search_box("Search the manual")
        self.contents = QListWidget()
        self.contents.setObjectName("contents")
        self.contents.setAccessibleName("Contents")
        self._items = {name: QListWidgetItem(pages.title(name)) for name in pages.PAGES}
        for item in self._items.values():
            self.contents.addItem(item)
        self._found = EmptyState(self.page, "magnify")
        side = frame("card", column(self.search, self.contents, margins=(8, 8, 8, 8), spacing=8))
        side.setFixedWidth(self.contents.sizeHintForColumn(0) + 70)
        self.setLayout(row(side, frame("card", column(self._found)), margins=(8, 8, 8, 8)))
        self.resize(window.size() * 0.85)
        self.contents.currentRowChanged.connect(self._chosen)
        self.page.anchorClicked.connect(self._follow)
        self.search.textChanged.connect(self._narrow)
        self.search.returnPressed.connect(self._find_next)

    def turn_to(self, name: str, place: str = "") -> None:
        self.search.clear()
        self.contents.setCurrentItem(self._items[name])
        if place:
            self.page.turn_to(name, place)

    def _chosen(self, at: int) -> None:
        if at >= 0:
            self.page.turn_to(pages.PAGES[at])
            self._find_next()

    def _follow(self, link: QUrl) -> None:
        name = PurePosixPath(link.path()).stem or self.page.name
        if link.scheme() == pages.SAVE:
            self._save(link.path())
        elif link.isRelative() and name in self._items:
            self.turn_to(name, link.fragment())
        else:
            here = QUrl.fromLocalFile(pages.page(self.page.name))
            QDesktopServices.openUrl(here.resolved(link))

    def _save(self, name: str) -> None:
        content, suffix = pages.files(self.page.name)[name].encode(), PurePosixPath(name).suffix
        kinds = [(f"{suffix[1:].upper()} file", [suffix])]
        saving.export(
            self, "Save the example", name, kinds, lambda path: storage.write_bytes(path, content)
        )

    def _narrow(self, words: str) -> None:
        found = pages.search(words)
        for name, item in self._items.items():
            item.setHidden(name not in found)
        if not found:
            self._found.say("No page has these words", "Try fewer, or others.")
            return
        self._found.show_content()
        if self.page.name not in found:
            self.contents.setCurrentItem(self._items[found[0]])
        self.page.moveCursor(QTextCursor.MoveOperation.Start)
        self._find_next()

    def _find_next(self) -> None:
        if (words := self.search.text()) and not self.page.find(words):
            self.page.moveCursor(QTextCursor.MoveOperation.Start)
            self.page.find(words)


def show(window: QWidget, name: str) -> None:
    """Open the manual at a page. A window has one manual."""
    browser = window.findChild(Browser, options=Qt.FindChildOption.FindDirectChildrenOnly)
    browser = browser or Browser(window)
    browser.show()
    browser.turn_to(name)
    browser.raise_()
    browser.activateWindow()
