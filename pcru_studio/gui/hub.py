"""Joins the session to Qt, and the panels to one another without their knowing each other."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal

from pcru_studio.engine.errors import Fix, Span
from pcru_studio.workspace.pages import PageId
from pcru_studio.workspace.selection import RuleSubject, Sentences
from pcru_studio.workspace.session import Session


class Hub(QObject):
    changed = Signal()  # something in the session has changed; each panel redraws what did
    advanced = Signal()  # a job has made progress

    # Requests between panels. The panel that can meet one listens for it.
    span_wanted = Signal(Span)
    page_wanted = Signal(object)  # a `PageId`
    text_wanted = Signal(str, str)  # a grammar file's name and its new text, as one undo step
    fix_wanted = Signal(Fix)  # edits to the text as it stands, as one undo step
    figures_wanted = Signal(str)  # a rule, to be shown in the Training tab
    draft_wanted = Signal(Path)  # a new project, from this corpus
    command_wanted = Signal(str)  # by its identifier
    message_wanted = Signal(str, int)  # in the status bar, for some milliseconds

    _posted = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.welcoming = False  # the welcome page is on show, in place of the panels
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)
        self.session = Session(self._posted.emit, self.changed.emit, self.advanced.emit)

    def show_page(self, page: PageId) -> None:
        self.page_wanted.emit(page)

    def say(self, message: str, milliseconds: int = 6000) -> None:
        self.message_wanted.emit(message, milliseconds)

    def reveal_rule(self, rule: str) -> None:
        """Show a rule in the editor, leaving the inspector as it is."""
        if span := self.session.place_of(rule):
            self.span_wanted.emit(span)

    def select_rule(self, rule: str) -> None:
        self.session.select(subject=RuleSubject(rule))
        self.reveal_rule(rule)

    def show_sentences(self, sentences: Sentences) -> None:
        self.session.select(sentences=sentences)
        self.show_page(PageId.SENTENCES)

    def show_figures(self, rule: str) -> None:
        self.show_page(PageId.TRAINING)
        self.figures_wanted.emit(rule)

    def command(self, name: str) -> Callable[[], None]:
        """A function that runs the command with this identifier."""
        return lambda: self.command_wanted.emit(name)

    def _call(self, callback: Callable[[], None]) -> None:
        callback()


class LastDrawn:
    """Remembers what each part of a panel last drew. Large results compare by identity."""

    def __init__(self) -> None:
        self._last: dict[str, tuple[object, ...]] = {}

    def changed(self, part: str, *values: object) -> bool:
        """Store a part's values, and say whether they are new. No values force a redraw."""
        if self._last.get(part) == values:
            return False
        self._last[part] = values
        return True
