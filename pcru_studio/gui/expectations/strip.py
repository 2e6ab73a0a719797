"""The list of expectations, each with its verdict."""

from PySide6.QtWidgets import QWidget

from pcru_studio.authoring.expectations import Expectation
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

_MARKS = {True: ("check-circle", "good"), False: ("close-circle", "error")}
_INVITATION = "An expectation says that an input must, or must never, be able to give a text."


class ExpectationList(QWidget):
    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._session, self._drawn = hub.session, LastDrawn()
        self._expectations = hub.session.feature(Expectations)
        self.chip = Chip()
        self.table = TableView("Expectations")
        self.table.visited.connect(self._select)
        self.table.doubleClicked.connect(lambda: self._change())
        self.add = tool("Add an expectation", "plus", self.ask)
        self.change = tool("Change this expectation", "pencil-outline", self._change)
        self.remove = tool("Remove this expectation", "trash-can-outline", self._remove)
        self.body = EmptyState(self.table)
        tools = column(self.add, self.change, self.remove, None, margins=(0, 2, 4, 0))
        self.setLayout(row(self.body, tools, spacing=0))
        hub.changed.connect(self._refresh)
        self._refresh()

    def ask(self) -> None:
        ExpectationDialog(self, self._session).open()

    @property
    def _chosen(self) -> Expectation | None:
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
        else:
            self.chip.say(f"✓ {len(state.all)}", "good")

    def _fill(self) -> None:
        state, listed = self._expectations, self._expectations.all
        passed = [verdict and verdict.passed for verdict in map(state.verdict, listed)]
        self.table.fill(
            Column(
                "Verdict",
                passed,
                width=6,
                show=lambda held: "Holds" if held else "Fails",
                mark=lambda at: None if passed[at] is None else _MARKS[bool(passed[at])],
            ),
            Column("Input", [each.shown_input for each in listed], "code"),
            Column("Gives", [each.kind for each in listed], width=4),
            Column("Text", [each.text for each in listed]),
        )
        if state.problem:
            self.body.say("The expectations cannot be read", state.problem)
        else:
            self.body.show_content_if(listed, "None yet", _INVITATION, ("Add one…", self.ask))

    def _select(self, at: int) -> None:
        self._session.select(subject=ExpectationSubject(self._expectations.all[at]))

    def _change(self) -> None:
        ExpectationDialog(self, self._session, self._chosen).open()

    def _remove(self) -> None:
        if chosen := self._chosen:
            self._expectations.remove(chosen)
