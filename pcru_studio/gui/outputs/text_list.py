"""The text of every row."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial

from PySide6.QtGui import QHideEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from pcru_studio.authoring.proofreading.patterns import Pattern
from pcru_studio.engine.corpus.markup import plain_text
from pcru_studio.engine.wording import counted
from pcru_studio.gui.hub import Hub, LastDrawn
from pcru_studio.gui.widgets.controls import ElidedLabel, button
from pcru_studio.gui.widgets.layouts import column, frame, row
from pcru_studio.gui.widgets.notices import EmptyState
from pcru_studio.gui.widgets.table import TableView
from pcru_studio.gui.widgets.table_model import Column
from pcru_studio.workspace.outputs import OutputsState
from .verdict_buttons import VERDICT_MARKS

_MOST_EARLY = 40  # rows, where the list ends before its view does


class TextList(QWidget):
    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._hub, self._drawn = hub, LastDrawn()
        self._state = state = hub.session.feature(OutputsState)
        self.pattern = ""  # whose rows alone are shown
        self.table = TableView("Texts", wraps=True)
        self.table.visited.connect(state.open_row)
        self.table.verticalScrollBar().valueChanged.connect(self._note_view)
        self._texts: list[str] = []
        self._early: set[int] = set()  # the rows whose texts are newer than the others
        self.body = EmptyState(self.table)
        self.count, self.narrowing = ElidedLabel(kind="muted"), ElidedLabel()
        self.show_all = button("Show all", partial(self.narrow, None), kind="link")
        self._narrowed = frame(
            "lit", row(self.narrowing, None, self.show_all, margins=(12, 2, 8, 2))
        )
        self.tools = row(self.count)
        self.setLayout(column(self._narrowed, self.body))

    def narrow(self, pattern: Pattern | None) -> None:
        self.pattern = pattern.text if pattern else ""
        self._hub.changed.emit()

    def refresh(self, wanted: str) -> None:
        state = self._state
        found, approval = state.result.value, state.approval
        assert found and approval
        self._narrowed.setVisible(bool(self.pattern))
        self.narrowing.setText(f"The rows with “{self.pattern}”")
        if self._drawn.changed("texts", approval, wanted, self.pattern):

            def mark(at: int) -> tuple[str, str]:
                if at in self._early:
                    return "timer-sand", "muted"
                if at in found.problems:
                    return "alert-circle-outline", "error"
                unapproved = "rejected" if at in approval.rejected else "unread"
                return VERDICT_MARKS[unapproved if at in approval.unapproved else "approved"]

            def shown(text: str) -> str:
                return plain_text(text, found.markup) or "(no text)"

            self._texts, self._early = list(found.texts), set()
            numbers = range(1, len(found.texts) + 1)
            self.table.fill(
                Column("Row", numbers, "number", len(str(len(numbers))) + 1),
                Column("Text", self._texts, show=shown, mark=mark, searched=True),
                only=self._only(wanted),
            )
        self._show_early(found.texts, state.early_texts)
        rows = self.table.source.rows
        self.body.show_content_if(rows, "No text fits", "Change the filter or the search.")
        self.count.setText(f"{counted(len(rows), 'row')} shown")
        if rows:
            if not self.table.choose(state.row):
                self.table.choose(rows[0])
            if self.table.row != state.row:
                state.open_row(self.table.row)
        self._note_view()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._note_view()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._state.view(())

    def _note_view(self) -> None:
        table = self.table
        first, last = max(table.rowAt(0), 0), table.rowAt(table.viewport().height())
        rows = table.source.rows[first : first + _MOST_EARLY if last < 0 else last + 1]
        self._state.view(rows if self.isVisible() else ())

    def _show_early(self, texts: Sequence[str], early: Mapping[int, str]) -> None:
        """Put newer texts in the place of some. Whether those are approved is yet to be seen."""
        if self._drawn.changed("early", id(self._texts), early):
            for at in self._early:
                self._texts[at] = texts[at]
            self._early = {
                at for at, text in early.items() if at < len(texts) and text != texts[at]
            }
            for at in self._early:
                self._texts[at] = early[at]
            self.table.viewport().update()

    def _only(self, wanted: str) -> Collection[int] | None:
        found, filtered = self._state.result.value, self._state.rows_with(wanted)
        if not (found and self.pattern):
            return filtered
        own = set(found.by_text[self.pattern].rows if self.pattern in found.by_text else ())
        return own if filtered is None else own.intersection(filtered)
