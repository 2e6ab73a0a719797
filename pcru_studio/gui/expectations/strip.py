"""The list of expectations, each with its verdict."""

from PySide6.QtWidgets import QMenu, QWidget

from pcru_studio.authoring.expectations import AnyExpectation
from pcru_studio.authoring.guarantees.guarantee import Guarantee
from pcru_studio.authoring.verdict import Verdict
from pcru_studio.gui.hub import Hub, LastDrawn
from pcru_studio.gui.widgets.controls import Chip, tool
from pcru_studio.gui.widgets.layouts import column, row
from pcru_studio.gui.widgets.notices import EmptyState
from pcru_studio.gui.widgets.table import TableView
from pcru_studio.gui.widgets.table_model import Column
from pcru_studio.workspace.expectations import Expectations
from pcru_studio.workspace.selection import ExpectationSubject
from pcru_studio.workspace.status import status_of
from .dialog import ExpectationDialog
from .guarantee_dialog import GuaranteeDialog

_MARKS = {
    "Holds": ("check-circle", "good"),
    "Weak": ("alert-outline", "warning"),
    "Fails": ("close-circle", "error"),
}
_INVITATION = "Say what no text may ever say, or what one input must be able to give."


class ExpectationList(QWidget):
    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._session, self._drawn = hub.session, LastDrawn()
        self._expectations = hub.session.feature(Expectations)
        self.chip = Chip()
        self.table = TableView("Expectations")
        self.table.visited.connect(self._select)
        self.table.doubleClicked.connect(lambda: self._change())
        self.kinds = QMenu(self)
        self.kinds.addAction("A Guarantee for Every Text…", self.ask_for_guarantee)
        self.kinds.addAction("An Expectation for One Input…", self.ask)
        self.add = tool("Add an expectation", "plus", self.kinds)
        self.change = tool("Change this expectation", "pencil-outline", self._change)
        self.remove = tool("Remove this expectation", "trash-can-outline", self._remove)
        self.body = EmptyState(self.table)
        tools = column(self.add, self.change, self.remove, None, margins=(0, 2, 4, 0))
        self.setLayout(row(self.body, tools, spacing=0))
        hub.changed.connect(self._refresh)
        self._refresh()

    def ask(self) -> None:
        ExpectationDialog(self, self._session).open()

    def ask_for_guarantee(self) -> None:
        GuaranteeDialog(self, self._session).open()

    @property
    def _chosen(self) -> AnyExpectation | None:
        return None if self.table.row is None else self._expectations.all[self.table.row]

    def _refresh(self) -> None:
        state = self._expectations
        if self._drawn.changed("list", state.all, state.verdicts.value, state.problem):
            self._fill()
        self.change.setEnabled(self._chosen is not None)
        self.remove.setEnabled(self._chosen is not None)
        if state.problem:
            self.chip.say("Unreadable", "error", state.problem)
        elif not state.all:
            self.chip.say("")
        elif status_of(self._session, state.verdicts).state != "current":
            self.chip.say("Stale")
        elif state.failing:
            self.chip.say(f"{state.failing} of {len(state.all)} failing", "error")
        elif state.weak:
            self.chip.say(f"{state.weak} of {len(state.all)} weak", "warning")
        else:
            self.chip.say(f"✓ {len(state.all)}", "good")

    def _fill(self) -> None:
        state, listed = self._expectations, self._expectations.all
        outcomes = [verdict and _outcome(verdict) for verdict in map(state.verdict, listed)]
        inputs, kinds, texts = ([_cells(each)[at] for each in listed] for at in range(3))
        self.table.fill(
            Column("Verdict", outcomes, width=6, mark=lambda at: _MARKS.get(outcomes[at] or "")),
            Column("Input", inputs, "code"),
            Column("Gives", kinds, width=10),
            Column("Text", texts),
        )
        if state.problem:
            self.body.say("The expectations cannot be read", state.problem)
        else:
            offer = "Add a guarantee…", self.ask_for_guarantee
            self.body.show_content_if(listed, "None yet", _INVITATION, offer)

    def _select(self, at: int) -> None:
        self._session.select(subject=ExpectationSubject(self._expectations.all[at]))

    def _change(self) -> None:
        if isinstance(chosen := self._chosen, Guarantee):
            GuaranteeDialog(self, self._session, chosen).open()
        else:
            ExpectationDialog(self, self._session, chosen).open()

    def _remove(self) -> None:
        if chosen := self._chosen:
            self._expectations.remove(chosen)


def _outcome(verdict: Verdict) -> str:
    return "Fails" if not verdict.passed else "Weak" if verdict.is_weak else "Holds"


def _cells(own: AnyExpectation) -> tuple[str, str, str]:
    if not isinstance(own, Guarantee):
        return own.shown_input, own.kind, own.text
    kind = "never says" if own.never_says else "always says"
    return (
        f"when {own.when}" if own.when else "every input",
        kind,
        own.never_says or own.always_says,
    )
