"""The tabs beside the editor, and the badge that says whether the visible one is up to date."""

from collections.abc import Sequence

from PySide6.QtGui import QIcon, QResizeEvent
from PySide6.QtWidgets import QFrame, QStackedWidget, QTabBar

from pcru_studio.gui import icons
from pcru_studio.gui.hub import Hub
from pcru_studio.gui.panel import Panel
from pcru_studio.gui.widgets.controls import Chip
from pcru_studio.gui.widgets.layouts import column, frame, row
from pcru_studio.workspace.pages import PageId

MARKS = {
    "current": ("✓ Up to date", "good"),
    "updating": ("Updating…", "warning"),
    "stale": ("Stale", "warning"),
    "failed": ("Failed", "error"),
}
_NARROW = "QTabBar::tab { padding-left: 5px; padding-right: 5px; }"
_AROUND = 60  # pixels of margins and of the badge's padding


class Tabs(QFrame):
    def __init__(self, hub: Hub, panels: Sequence[Panel]) -> None:
        super().__init__()
        self.panels = panels
        self.bar = QTabBar(expanding=False)
        self.bar.setAccessibleName("Panels")
        self._narrow, self._full_width = False, 0
        self.mark = Chip()
        self._pages = QStackedWidget()
        for panel in panels:
            self.bar.addTab(panel.title)
            self._pages.addWidget(panel)
            panel.turned.connect(self._show_status)
        self.setObjectName("card")
        top = frame("header", row(self.bar, None, self.mark, margins=(6, 0, 10, 0)))
        self.setLayout(column(top, self._pages))
        self.bar.currentChanged.connect(self._turned)
        self.bar.tabBarClicked.connect(self._clicked)
        hub.page_wanted.connect(self.turn_to)
        hub.changed.connect(self._show_status)
        self.restyle()

    @property
    def current(self) -> Panel:
        return self.panels[self.bar.currentIndex()]

    def turn_to(self, page: PageId) -> None:
        holders = (at for at, panel in enumerate(self.panels) if panel.turn_to(page))
        if (holder := next(holders, None)) is None:
            raise LookupError(f"No tab of the window holds the page {page!r}.")
        self.bar.setCurrentIndex(holder)
        self.current.shown.claim_keys()

    def restyle(self) -> None:
        for at, panel in enumerate(self.panels):
            role = "accent" if panel is self.current else "muted"
            self.bar.setTabIcon(at, QIcon() if self._narrow else icons.icon(panel.glyph, role))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Where the tabs would not all fit, they give up their icons and close up."""
        super().resizeEvent(event)
        if not self._narrow:
            self._full_width = self.bar.sizeHint().width()
        badge = max(self.mark.fontMetrics().horizontalAdvance(text) for text, _ in MARKS.values())
        narrow = self.width() < self._full_width + badge + _AROUND
        if narrow != self._narrow:
            self._narrow = narrow
            self.bar.setStyleSheet(_NARROW if narrow else "")
            self.restyle()

    def _clicked(self, at: int) -> None:
        self.bar.setCurrentIndex(at)  # Qt reports the click before it turns the tab
        self.current.shown.claim_keys()

    def _turned(self) -> None:
        self._pages.setCurrentWidget(self.current)
        self.restyle()
        self._show_status()

    def _show_status(self) -> None:
        now = self.current.shown.status()
        text, tone = MARKS[now.state]
        passing = now.state == "updating" and self.current.session.checks.are_rules_known
        say = self.mark.say_soon if passing else self.mark.say
        say("" if self.current.shown.explained else text, tone, now.message)
