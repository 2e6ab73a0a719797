"""What the tabs beside the editor have in common."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from pcru_studio.workspace.pages import PageId
from pcru_studio.workspace.runtime.results import Result
from pcru_studio.workspace.status import Status, status_of
from .hub import Hub, LastDrawn
from .widgets.notices import Banner, EmptyState, Offer

Results = list[Result[Any]]
REMEDIES = {"problems": "Show the first error", "train": "Train", "resume": "Try again"}


class Panel(QWidget):
    """A tab or a page, which draws from the session in `refresh`, only while it is visible."""

    page_id: PageId
    title = ""
    glyph = ""
    turned = Signal()  # another of its pages is now visible

    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self.hub, self.session = hub, hub.session
        self.drawn = LastDrawn()
        self.banner = Banner()
        self.explained = False  # the panel is empty and says why, so it needs no banner
        self.setAccessibleName(self.title)
        hub.changed.connect(self._changed)

    def results(self) -> Results:
        """The results that the panel shows, after those that they depend on."""
        return [self.session.corpus, self.session.coverage, self.session.model]

    def refresh(self) -> None:
        raise NotImplementedError

    @property
    def shown(self) -> "Panel":
        """The visible page, or the panel itself if it has no pages."""
        return self

    def turn_to(self, page: PageId) -> bool:
        """Show a page if it is this panel or one of its own, and say whether it is."""
        return page == self.page_id

    def claim_keys(self) -> None:
        """The user has turned here. A page whose commands are plain letters takes the focus."""

    def status(self) -> Status:
        return status_of(self.session, *self.results())

    def remedy(self, now: Status) -> Offer | None:
        """The button that would bring the results up to date, if there is one."""
        return (REMEDIES[now.remedy], self.hub.command(now.remedy)) if now.remedy else None

    def explain_absence(self, empty_state: EmptyState) -> None:
        """Say why there is no result yet, in the place where it will be."""
        now = self.status()
        self.explained = True
        if now.state == "failed":
            empty_state.say("This could not be done", now.message, self.remedy(now))
        elif now.remedy == "problems":
            empty_state.say(
                "The grammar has errors", "Results follow once they are mended.", self.remedy(now)
            )
        elif now.state == "stale":
            empty_state.say("Nothing to show yet", now.message, self.remedy(now))
        else:
            empty_state.say(now.message or "Working…", "You can go on editing in the meantime.")

    def ask_for_corpus(self, empty_state: EmptyState, why: str) -> None:
        self.explained = True
        if self.session.files.corpus:
            choose = ("Choose columns…", self.hub.command("map_columns"))
            why += " If a column holds texts, choose it. Generation works without them."
            empty_state.say("This corpus has no texts", why, choose)
            return
        offer = ("Open a corpus…", self.hub.command("open_corpus"))
        empty_state.say("No corpus yet", f"{why} Open a file, or drop one on this window.", offer)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._changed()

    def _changed(self) -> None:
        if not self.isVisible():
            return
        self.explained = False
        self.refresh()
        now = self.status()
        # While work is under way, the mark beside the tabs is enough, and nothing jumps.
        quiet = self.explained or now.state in ("current", "updating")
        tone = "error" if now.state == "failed" else "warning"
        self.banner.say("" if quiet else now.message, tone, self.remedy(now))
