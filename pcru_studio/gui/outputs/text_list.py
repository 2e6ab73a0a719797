"""The text of every row."""

from collections.abc import Collection
from functools import partial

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


class TextList(QWidget):
    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._hub, self._drawn = hub, LastDrawn()
        self._state = state = hub.session.feature(OutputsState)
        self.pattern = ""  # whose rows alone are shown
        self.table = TableView("Texts", wraps=True)
        self.table.visited.connect(state.open_row)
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
                if at in found.problems:
                    return "alert-circle-outline", "error"
                unapproved = "rejected" if at in approval.rejected else "unread"
                return VERDICT_MARKS[unapproved if at in approval.unapproved else "approved"]

            def shown(text: str) -> str:
                return plain_text(text, found.markup) or "(no text)"

            numbers = range(1, len(found.texts) + 1)
            self.table.fill(
                Column("Row", numbers, "number", len(str(len(numbers))) + 1),
                Column("Text", found.texts, show=shown, mark=mark, searched=True),
                only=self._only(wanted),
            )
        rows = self.table.source.rows
        self.body.show_content_if(rows, "No text fits", "Change the filter or the search.")
        self.count.setText(f"{counted(len(rows), 'row')} shown")
        if rows:
            if not self.table.choose(state.row):
                self.table.choose(rows[0])
            if self.table.row != state.row:
                state.open_row(self.table.row)

    def _only(self, wanted: str) -> Collection[int] | None:
        found, filtered = self._state.result.value, self._state.rows_with(wanted)
        if not (found and self.pattern):
            return filtered
        own = set(found.by_text[self.pattern].rows if self.pattern in found.by_text else ())
        return own if filtered is None else own.intersection(filtered)
