"""One row's text under the table, with its data and the ways to correct it."""

from functools import partial

from PySide6.QtWidgets import QWidget

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.gui.corrections.menu import CorrectionMenu
from pcru_studio.gui.hub import Hub, LastDrawn
from pcru_studio.gui.widgets.controls import button
from pcru_studio.gui.widgets.layouts import column, row
from pcru_studio.gui.widgets.words import Words
from pcru_studio.workspace.jobs.corrections import CorrectionKind
from pcru_studio.workspace.jobs.outputs import OpenedText
from pcru_studio.workspace.outputs import OutputsState

_BUTTONS: dict[CorrectionKind, tuple[str, str]] = {
    "retype": ("Retype…", "pencil-outline"),
    "never": ("Never say this…", "cancel"),
    "when": ("Only when…", "filter-outline"),
    "prefer": ("Prefer this…", "star-outline"),
}
_HINT = "For the marked words. To mark others, click one or drag over several."


class OpenedTextView(QWidget):
    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._hub, self._drawn = hub, LastDrawn()
        self._state = hub.session.feature(OutputsState)
        self.facts, self.words = Words("The row's data", 4), Words("The row's text", 4)
        self.words.chosen.connect(self._word_chosen)
        self.menu = CorrectionMenu(hub, self.words, self._origin)
        self.buttons = {
            kind: button(text, partial(self.menu.correct, kind), glyph, "link")
            for kind, (text, glyph) in _BUTTONS.items()
        }
        for each in self.buttons.values():
            each.setToolTip(_HINT)
        tools = row(*self.buttons.values(), None, spacing=2)
        self.setLayout(column(self.words, self.facts, tools, margins=(9, 0, 9, 4)))

    def refresh(self, pattern: str = "") -> None:
        """Show the opened row, with the sentence of a pattern marked."""
        opened = self._state.opened.value
        for each in self.buttons.values():
            each.setEnabled(self._origin() is not None)
        if opened and self._state.opened.current and self._drawn.changed("text", opened, pattern):
            show_opened(self.words, opened, pattern)
            self.facts.remark("; ".join(map(": ".join, opened.facts)))

    def _origin(self) -> tuple[Row, str, int] | None:
        opened, writer = self._state.opened.current_value, self._state.writer
        return (opened.row, writer.mode, writer.seed) if opened and opened.text and writer else None

    def _word_chosen(self, at: int) -> None:
        if opened := self._state.opened.value:
            self._hub.select_rule(opened.rules[at])


def show_opened(words: Words, opened: OpenedText, pattern: str, *, clickable: bool = True) -> None:
    if opened.problem:
        words.remark(opened.problem, "error")
        words.light(None)
        return
    words.say(opened.text, opened.words if clickable else (), rendering=opened.rendering)
    words.setTextCursor(words.cursor_over((0, 0)))
    words.light(next((stretch for stretch, own in opened.sentences if own == pattern), None))
