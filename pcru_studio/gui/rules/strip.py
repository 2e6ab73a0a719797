"""The strip under the editor, with a page each for problems, expectations and uses."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from pcru_studio.gui.expectations.strip import ExpectationList
from pcru_studio.gui.hub import Hub
from pcru_studio.gui.widgets.controls import ElidedLabel
from pcru_studio.gui.widgets.layouts import column, frame, row
from .problems import ProblemList
from .reader_prompt import ReaderPrompt
from .uses import UseList

MOST_ROWS = 4  # a list grows to this many, then scrolls
EXPECTATIONS_HEIGHT = 150


class Strip(QWidget):
    """Tabs and their lists: one line high while there is nothing to list, or it is folded."""

    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self.table = ProblemList()
        self.errors = self.table.errors
        self.table.verticalHeader().sectionResized.connect(lambda: self.fit())
        self.uses = UseList()
        self.reader_prompt = ReaderPrompt(hub)
        self.expectations = ExpectationList(hub)
        self.expectations.setFixedHeight(EXPECTATIONS_HEIGHT)
        self.place = ElidedLabel(kind="muted")
        self.place.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.page: QWidget | None = self.table
        self.tabs = {
            page: self._tab(title, page)
            for title, page in (
                ("Problems", self.table),
                ("Expectations", self.expectations),
                ("Uses", self.uses),
            )
        }
        top = row(
            *(self.tabs[self.table], self.errors, self.table.warnings),
            *(self.tabs[self.expectations], self.expectations.chip),
            *(self.tabs[self.uses], self.uses.chip, None, self.place),
            margins=(6, 2, 10, 2),
            spacing=4,
        )
        parts = self.reader_prompt, frame("footer", top), *self.tabs
        self.setLayout(column(*parts, margins=(0, 0, 0, 1)))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.fit()

    def turn_to(self, page: QWidget | None) -> None:
        self.page = page
        if page is not self.uses:
            self.uses.name = None
            self.uses.chip.say("")
        self.fit()

    def fit(self) -> None:
        for page, tab in self.tabs.items():
            shown = page is self.page
            tab.setChecked(shown)
            if isinstance(page, ProblemList | UseList):
                rows = page.source.total
                heights = page.verticalHeader()
                most = heights.defaultSectionSize() * MOST_ROWS
                page.setFixedHeight(min(heights.length(), most) + 2)
                shown = shown and rows > 0
            page.setVisible(shown)
        self.tabs[self.uses].setVisible(self.page is self.uses)

    def _tab(self, title: str, page: QWidget) -> QToolButton:
        tab = QToolButton()
        tab.setText(title)
        tab.setObjectName("strip")
        tab.setCheckable(True)
        tab.clicked.connect(lambda: self._clicked(page, tab.isChecked()))
        return tab

    def _clicked(self, page: QWidget, checked: bool) -> None:
        folds = page is self.table and self.table.source.total
        self.turn_to(page if checked else None if folds else self.table)
