"""A tab that holds several panels as pages."""

from collections.abc import Sequence

from pcru_studio.gui.hub import Hub
from pcru_studio.gui.panel import Panel, Results
from pcru_studio.gui.widgets.layouts import column, page_bar, row
from pcru_studio.workspace.pages import PageId


class Pages(Panel):
    def __init__(
        self, hub: Hub, page_id: PageId, title: str, glyph: str, pages: Sequence[Panel]
    ) -> None:
        self.page_id, self.title, self.glyph, self.pages = page_id, title, glyph, pages
        super().__init__(hub)
        self.bar, stack = page_bar(f"Pages of {title}", {page.title: page for page in pages})
        self.setLayout(column(self.banner, row(self.bar, None, margins=(8, 6, 8, 0)), stack))
        self.bar.currentChanged.connect(lambda: self.turned.emit())
        self.bar.tabBarClicked.connect(self._clicked)

    @property
    def shown(self) -> Panel:
        return self.pages[self.bar.currentIndex()]

    def turn_to(self, page: PageId) -> bool:
        own = [each.page_id for each in self.pages]
        if page in own:
            self.bar.setCurrentIndex(own.index(page))
        return page in (self.page_id, *own)

    def results(self) -> Results:
        return []

    def refresh(self) -> None:
        self.explained = True  # each page has a banner of its own

    def _clicked(self, at: int) -> None:
        self.bar.setCurrentIndex(at)  # Qt reports the click before it turns the page
        self.shown.claim_keys()
