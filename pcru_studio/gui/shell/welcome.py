"""The welcome page: the ways to begin, the examples and the recent projects."""

from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QLayout, QPushButton, QSizePolicy, QWidget

from pcru_studio.gui import icons
from pcru_studio.gui.hub import Hub
from pcru_studio.gui.widgets.controls import ElidedLabel, Slot, button, label
from pcru_studio.gui.widgets.layouts import column, frame, header, holder, row, scroll_area
from pcru_studio.gui.widgets.text import caption, clipped, tooltip
from pcru_studio.project.examples import examples
from pcru_studio.workspace.pages import PageId
from . import preferences
from .file_actions import FileActions

WIDEST = 1120
_WAYS = (
    ("draft", "table-large", "Start from a spreadsheet", "Draft rules from your data and texts"),
    ("new", "file-plus-outline", "Write a new grammar", "Begin with a few rules to replace"),
    (
        "tutorial",
        "school-outline",
        "Follow the tutorial",
        "From data to a generator in ten minutes",
    ),
)
_DROP = "You can also drop a spreadsheet, a grammar or a project on this window."


class Entry(QPushButton):
    """A button with a title, and a line that says more."""

    def __init__(self, title: str, summary: str, does: Slot, glyph: str = "") -> None:
        super().__init__(autoDefault=True)  # so that Enter presses it
        self._glyph, self._picture = glyph, label()
        self._picture.setParent(self)
        self._picture.setVisible(bool(glyph))
        self.setProperty("kind", "way" if glyph else "entry")
        self.setAccessibleName(title)
        self.setAccessibleDescription(summary)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        names = ElidedLabel(title, "heading" if glyph else "link"), ElidedLabel(summary, "muted")
        words = column(*names, spacing=2)
        if glyph:
            self._lines = row(self._picture, words, margins=(18,) * 4, spacing=14, grow=words)
        else:
            self._lines = row(words, margins=(10, 7, 10, 7))
        self.setLayout(self._lines)
        self.clicked.connect(lambda: does())
        self.restyle()

    def restyle(self) -> None:
        if self._glyph:
            self._picture.setPixmap(icons.icon(self._glyph, "accent").pixmap(32, 32))

    def sizeHint(self) -> QSize:
        return self._lines.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.sizeHint().height())


class WelcomePage(QWidget):
    left = Signal()  # for the project that is open

    def __init__(self, hub: Hub, file_actions: FileActions) -> None:
        super().__init__()
        self._hub, self._file_actions = hub, file_actions
        self.setAccessibleName("Welcome")
        self.back = button("", self.left.emit, "arrow-left")
        self.ways = {
            name: Entry(title, summary, hub.command(name), glyph)
            for name, glyph, title, summary in _WAYS
        }
        self.examples = [
            Entry(each.title, each.summary, partial(self._open_example, each.path))
            for each in examples()
        ]
        grid, lines = QGridLayout(), (len(self.examples) + 1) // 2
        grid.setSpacing(0)
        for at, entry in enumerate(self.examples):
            grid.addWidget(entry, at % lines, at // lines)
        self.recent: list[Entry] = []
        self._recent = column()
        self._none_yet = label("The projects that you open or save will be listed here.", "muted")
        self._none_yet.setWordWrap(True)
        self._none_yet.setContentsMargins(10, 7, 10, 7)
        self.open = button("Open…", hub.command("open"), "folder-open-outline", "link")
        for each in self.back, self.open:
            each.setAutoDefault(True)

        greeting = label("pCRU Studio")
        greeting.setObjectName("greeting")
        purpose = label("Write, train and debug generators that turn data into text.", "muted")
        cards = QGridLayout()
        cards.setSpacing(12)
        for at, way in enumerate(self.ways.values()):
            cards.addWidget(way, 0, at)
            cards.setColumnStretch(at, 1)
        recent = column(self._none_yet, self._recent)
        cards.addWidget(_card("Try an example", grid), 1, 0, 1, 2)
        cards.addWidget(_card("Recent projects", recent, self.open), 1, 2)
        top = row(column(greeting, purpose, spacing=2), None, self.back)
        page = holder(column(top, cards, label(_DROP, "muted"), spacing=14))
        page.setMaximumWidth(WIDEST)
        middle = row(None, page, None, margins=(24, 12, 24, 12), spacing=0)
        middle.setStretchFactor(page, 1000)
        self.setLayout(column(scroll_area(column(None, middle, None))))

    def refresh(self, project: str | None) -> None:
        """List the recent projects afresh, and offer the way back to one that is open."""
        self.back.setText(caption(f"Back to {clipped(project or '', 40)}"))
        self.back.setVisible(project is not None)
        for entry in self.recent:
            entry.hide()
            entry.deleteLater()
        self.recent = [self._recent_entry(path) for path in preferences.recent() if path.exists()]
        for entry in self.recent:
            self._recent.addWidget(entry)
        self._none_yet.setVisible(not self.recent)
        order = self.back, *self.ways.values(), *self.examples, *self.recent, self.open
        for first, second in pairwise(order):
            QWidget.setTabOrder(first, second)

    def take_focus(self) -> None:
        """Enter then leads to the likeliest place."""
        first = self.recent[0] if self.recent else self.ways["draft"]
        (first if self.back.isHidden() else self.back).setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.back.isVisible():
            self.left.emit()
        else:
            super().keyPressEvent(event)

    def _recent_entry(self, path: Path) -> Entry:
        entry = Entry(path.name, str(path.parent), partial(self._file_actions.open, path))
        entry.setToolTip(tooltip(str(path)))
        return entry

    def _open_example(self, path: Path) -> None:
        if self._file_actions.open(path):
            self._hub.show_page(PageId.COMPARE)


def _card(title: str, content: QLayout, *tools: QWidget) -> QWidget:
    top = header(label(title, "title"), None, *tools)
    body = column(content, None, margins=(2, 6, 2, 6))
    return frame("card", column(top, body))
