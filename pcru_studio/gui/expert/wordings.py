"""The expert's review of the wordings, one at a time, with no rule in sight."""

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from pcru_studio.authoring.proofreading import flags
from pcru_studio.authoring.proofreading.patterns import Pattern, Proofreading
from pcru_studio.authoring.proofreading.verdicts import PatternVerdict
from pcru_studio.engine.corpus.markup import plain_text
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.wording import count_text, counted, share_text
from pcru_studio.gui.hub import Hub, LastDrawn
from pcru_studio.gui.outputs.opened_text import show_opened
from pcru_studio.gui.outputs.verdict_buttons import VerdictButtons
from pcru_studio.gui.widgets.controls import Chip, ProgressBar, label, tool
from pcru_studio.gui.widgets.layouts import column, frame, holder, row
from pcru_studio.gui.widgets.notices import EmptyState, complain
from pcru_studio.gui.widgets.table import TableView
from pcru_studio.gui.widgets.table_model import Column
from pcru_studio.gui.widgets.words import Words
from pcru_studio.workspace.outputs import OutputsState

_QUESTION = "Is the marked sentence true to the data, and well put?"
_DOUBTS = {
    flags.LAST_RESORT_FLAG: "a stand-in sentence",
    flags.UNSAID: "may leave data out",
    flags.DOUBLED: "may repeat a word",
    flags.RAW_LIST: "may have a raw list",
    flags.SAME_OPENING: "may begin like its neighbours",
}


class WordingReview(QWidget):
    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._hub, self._drawn = hub, LastDrawn()
        self._state = hub.session.feature(OutputsState)
        self._place = 0
        self._rows: list[int] = []  # that have the wording on show
        self.words, self.alike = (
            Words("The text", 6),
            TableView("Texts with this wording", wraps=True),
        )
        self.alike.horizontalHeader().hide()
        self.alike.visited.connect(self._show_example)
        self.words.setObjectName("saying")
        self.facts, self.share = TableView("The data", wraps=True), label(kind="muted")
        self.facts.horizontalHeader().hide()
        self.flags = Chip()
        self.place, self.common = label(kind="title"), label(kind="muted", wrap=True)
        self.bar = ProgressBar("Share of texts approved")
        self.bar.setFixedWidth(140)
        self.verdicts = VerdictButtons(self._judge, self)
        self.earlier = tool("Previous wording", "chevron-left", lambda: self.step(-1))
        self.later = tool("Next wording", "chevron-right", lambda: self.step(1))
        top = row(self.earlier, self.place, self.later, None, self.share, self.bar)
        asking = row(self.verdicts, None, self.flags)
        text = column(
            label(_QUESTION, "title"), self.words, asking, self.common, self.alike,
            margins=(16, 14, 16, 14), spacing=12,
        )  # fmt: skip
        data = column(label("The data", "title"), self.facts, margins=(16, 14, 16, 14), spacing=12)
        halves = row(frame("card", data), frame("card", text), spacing=12)
        halves.setStretch(0, 2)
        halves.setStretch(1, 3)
        self.body = EmptyState(holder(column(top, halves, spacing=8, grow=halves)))
        self.setLayout(column(self.body))
        self.setFocusProxy(self.words)
        hub.changed.connect(self._refresh)

    @property
    def pattern(self) -> Pattern | None:
        patterns = self._state.result.value.patterns if self._state.result.value else ()
        return patterns[self._place % len(patterns)] if patterns else None

    def step(self, direction: int) -> None:
        self._place += direction
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._drawn = LastDrawn()
        self._state.watch("expert", True)

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._state.watch("expert", False)

    def _refresh(self) -> None:
        state = self._state
        if not self.isVisible():
            return
        if not ((approval := state.approval) and approval.verdicts and state.result.current):
            is_working = bool(self._hub.session.running)
            self.body.say(
                "Getting the texts ready…" if is_working else "There are no texts to read"
            )
            return
        if self._drawn.changed("patterns", state.result.value):
            self._place = self._next_unread(-1)
        self._place %= len(approval.verdicts)
        pattern, found = self.pattern, state.result.value
        assert pattern and found
        if self.body.empty:
            self.body.show_content()
            self.setFocus()
        self.place.setText(
            f"Wording {count_text(self._place + 1)} of {count_text(len(approval.verdicts))}"
        )
        self.share.setText(
            f"{share_text(approval.approved, approval.rows)} of the texts are approved"
        )
        self.bar.show_progress(approval.approved, approval.rows)
        self.verdicts.show_verdict(approval.verdicts[self._place])
        if self._drawn.changed("pattern", pattern):
            self._show_pattern(found, pattern)
        if (opened := state.opened.current_value) and self._drawn.changed("text", opened, pattern):
            show_opened(self.words, opened, pattern.text, clickable=False)
            names, values = ([each[at] for each in opened.facts] for at in (0, 1))
            self.facts.fill(Column("Field", names), Column("Value", values))

    def _show_pattern(self, found: Proofreading, pattern: Pattern) -> None:
        self._rows, total = found.rows_to_read(pattern), counted(len(found.texts), "text")
        self.common.setText(f"This wording is in {count_text(len(pattern.rows))} of {total}:")
        self.flags.say(", ".join(_DOUBTS[flag] for flag in pattern.flags).capitalize(), "warning")
        self.alike.fill(
            Column("Text", [plain_text(found.texts[at], found.markup) for at in self._rows])
        )
        self.alike.choose(0)
        self._show_example(0)

    def _show_example(self, at: int) -> None:
        self._state.open_row(self._rows[at])

    def _next_unread(self, after: int) -> int:
        verdicts = self._state.approval.verdicts if self._state.approval else []
        places = (*range(after + 1, len(verdicts)), *range(after + 1))
        return next((at for at in places if verdicts[at] == "unread"), max(after, 0))

    def _judge(self, verdict: PatternVerdict) -> None:
        if pattern := self.pattern:
            try:
                self._state.judge([pattern.text], verdict)
            except PcruError as error:
                complain(self, "This could not be kept.", str(error))
            if verdict != "unread":
                self.step(self._next_unread(self._place) - self._place)
