"""The patterns, the commonest first, to be read and judged one after another."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from pcru_studio.authoring.proofreading.flags import UNSAID
from pcru_studio.authoring.proofreading.patterns import Pattern
from pcru_studio.authoring.proofreading.verdicts import PatternVerdict
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.wording import count_text
from pcru_studio.gui.hub import Hub, LastDrawn
from pcru_studio.gui.widgets.controls import ElidedLabel, tool
from pcru_studio.gui.widgets.layouts import column, row
from pcru_studio.gui.widgets.notices import EmptyState, complain
from pcru_studio.gui.widgets.table import TableView
from pcru_studio.gui.widgets.table_model import Column
from pcru_studio.workspace.outputs import OutputsState
from .verdict_buttons import VERDICT_MARKS, VerdictButtons


class PatternList(QWidget):
    rows_wanted = Signal(object)  # those of a pattern

    def __init__(self, hub: Hub, listener: QWidget) -> None:
        super().__init__()
        self._state, self._drawn = hub.session.feature(OutputsState), LastDrawn()
        self._patterns: Sequence[Pattern] = ()
        self._columns: list[Column] = []
        self._example = 0
        self.table = TableView("Patterns", wraps=True)
        self.table.visited.connect(lambda: self._show_example(0))
        self.table.cell_clicked.connect(self._clicked)
        self.body = EmptyState(self.table)
        self.verdicts = VerdictButtons(self._judge, listener)
        self.place = ElidedLabel(kind="muted")
        self.earlier = tool("Previous example", "chevron-left", lambda: self._step(-1))
        self.later = tool("Next example", "chevron-right", lambda: self._step(1))
        self.tools = row(
            self.verdicts, self.earlier, self.later, self.place, spacing=4, grow=self.place
        )
        self.setLayout(column(self.body))

    @property
    def pattern(self) -> Pattern | None:
        return None if self.table.row is None else self._patterns[self.table.row]

    def refresh(self, wanted: str) -> None:
        found, approval = self._state.result.value, self._state.approval
        assert found and approval
        chosen, position = self.pattern, max(self.table.currentIndex().row(), 0)
        is_new = self._drawn.changed("patterns", found)
        if is_new:
            self._patterns = patterns = found.patterns
            flags = [", ".join(each.flags) or None for each in patterns]
            self._columns = [
                Column("Rows", [len(each.rows) for each in patterns], "link", 4, count_text),
                Column("Pattern", [each.text for each in patterns], searched=True),
            ]
            if any(flags):
                marks = [_FLAG if own else None for own in flags]
                self._columns.append(Column("Flags", flags, width=15, mark=marks.__getitem__))
        if self._drawn.changed("verdicts", approval, wanted):
            own = approval.verdicts
            verdicts = Column(
                "Verdict", own, "text", 11, str.capitalize, lambda at: VERDICT_MARKS[own[at]]
            )
            self.table.fill(verdicts, *self._columns, only=self._state.patterns_with(wanted))
        if is_new:
            same = (
                at for at, each in enumerate(self._patterns) if chosen and each.text == chosen.text
            )
            self.table.choose(next(same, None))
        rows = self.table.source.rows
        if self.table.row is None and rows:
            self.table.choose(rows[min(position, len(rows) - 1)])
        self.body.show_content_if(rows, "No pattern fits", "Change the filter or the search.")
        self.verdicts.show_verdict(
            None if self.table.row is None else approval.verdicts[self.table.row]
        )
        if self._drawn.changed("chosen", self.pattern):
            self._show_example(0)

    def resume(self) -> None:
        self._show_example(self._example)

    def _judge(self, verdict: PatternVerdict) -> None:
        table = self.table
        if table.row is None or not self.isVisible():
            return
        judged, rows = table.selected_rows or [table.row], table.source.rows
        following = rows[rows.index(judged[-1]) + 1 :][:1]
        try:
            self._state.judge([self._patterns[at].text for at in judged], verdict)
        except PcruError as error:
            complain(self, "The verdict was not kept.", str(error))
        # A rejected pattern stays, since the next step is to correct it.
        if following and verdict == "approved" and table.choose(following[0]):
            self._show_example(0)

    def _step(self, direction: int) -> None:
        self._show_example(self._example + direction)

    def _show_example(self, number: int) -> None:
        pattern, found = self.pattern, self._state.result.value
        if not (pattern and found):
            self.place.setText("")
            return
        rows = found.rows_to_read(pattern)
        self._example = number % len(rows)
        unsaid = (
            f" Unsaid in some: {', '.join(pattern.unsaid)}." if UNSAID in pattern.flagged else ""
        )
        own = rows[self._example]
        self.place.setText(
            f"Example {count_text(self._example + 1)} of {count_text(len(rows))}, "
            f"row {count_text(own + 1)}.{unsaid}"
        )
        for each in self.earlier, self.later:
            each.setEnabled(len(rows) > 1)
        self._drawn.changed("chosen", pattern)
        self._state.open_row(own)

    def _clicked(self, at: int, title: str) -> None:
        if title == "Rows":
            self.rows_wanted.emit(self._patterns[at])


_FLAG = "flag-outline", "warning"
