"""Exporting the generator: what to know before, and how to use it after."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QApplication, QDialogButtonBox, QWidget

from pcru_studio.engine.model.modes import ALL_MODES
from pcru_studio.evaluation.reports.export import (
    INSTALL_ADVICE,
    LIGHT_INSTALL,
    SERVE_ADVICE,
    ExportSummary,
)
from pcru_studio.evaluation.reports.findings import ReportFinding
from pcru_studio.gui import theme
from pcru_studio.gui.hub import Hub
from pcru_studio.gui.task import Task
from pcru_studio.gui.widgets.controls import Combo, button, label, tool
from pcru_studio.gui.widgets.dialog import FormDialog
from pcru_studio.gui.widgets.layouts import column, frame, row
from pcru_studio.gui.widgets.table import TableView
from pcru_studio.gui.widgets.table_model import Column
from pcru_studio.gui.widgets.words import Words
from pcru_studio.workspace.jobs import expert
from pcru_studio.workspace.jobs.generation import MODE_HINTS
from pcru_studio.workspace.outputs import OutputsState
from pcru_studio.workspace.pages import PageId

_MARKS = {
    "good": ("check-circle", "good"),
    "warning": ("alert-outline", "warning"),
    "error": ("close-circle", "error"),
}


class ExportDialog(FormDialog):
    """Shows what stands in the way of publishing, for the mode that is to ship."""

    def __init__(self, parent: QWidget, hub: Hub, export: Callable[[str], bool]) -> None:
        super().__init__(parent, "Export the generator", "Export…")
        self._hub, self._export = hub, export
        self._checking = Task(self, hub, "Checking the texts")
        self.verdict = label(kind="heading", wrap=True)
        self.findings = TableView("Checks", wraps=True)
        self.findings.horizontalHeader().hide()
        self.findings.setAlternatingRowColors(False)
        self.mode, self.hint = Combo("Mode", 10), label(kind="muted")
        self.mode.addItems(ALL_MODES)
        self.mode.setCurrentText(hub.session.feature(OutputsState).mode)
        self.mode.activated.connect(self._check)
        self.read = button("Read the outputs", self._read, kind="link")
        shipping = row(label("Mode that ships"), self.mode, self.hint, None, self.read)
        card = frame("card", column(self.findings, margins=(2, 4, 2, 4)))
        self.set_content(self.verdict, card, shipping)
        self.resize(820, 480)
        self.finished.connect(self._checking.cancel)
        self._check()

    def use(self) -> bool:
        return self._export(self.mode.currentText())

    def _check(self) -> None:
        session, mode = self._hub.session, self.mode.currentText()
        self.hint.setText(MODE_HINTS[mode])
        self._show("Checking every text…", [], "Export without waiting…")
        if session.grammar and (data := session.data):
            file = session.model.value.file if session.model.value else None
            arguments = session.grammar.files, file, data, mode
            self._checking.run(
                expert.check_readiness, *arguments, done=self._checked, failed=self.show_problem
            )

    def _checked(self, findings: Sequence[ReportFinding]) -> None:
        tones = {finding.tone for finding in findings}
        if "error" in tones:
            self._show("This generator is not ready to publish", findings, "Export anyway…")
        elif "warning" in tones:
            self._show("Not everything has been checked", findings, "Export anyway…")
        else:
            self._show("Every check has passed", findings, "Export…")

    def _show(self, verdict: str, findings: Sequence[ReportFinding], confirm: str) -> None:
        self.verdict.setText(verdict)
        self.confirm.setText(confirm)
        lines, marks, groups = list[str](), list[tuple[str, str]](), list[int]()
        for at, finding in enumerate(findings):
            lines += finding.text, *finding.details
            marks += _MARKS[finding.tone], *[("circle-small", "muted")] * len(finding.details)
            groups += [at] * (1 + len(finding.details))
        self.findings.groups = groups
        self.findings.fill(Column("Check", lines, mark=marks.__getitem__))

    def _read(self) -> None:
        self._hub.session.feature(OutputsState).choose(self.mode.currentText(), 0)
        self._hub.show_page(PageId.OUTPUTS)
        self.reject()


class ExportedDialog(FormDialog):
    def __init__(self, parent: QWidget, path: Path, exported: ExportSummary) -> None:
        super().__init__(parent, "The generator is exported", "Copy the Python")
        self.buttons.button(QDialogButtonBox.StandardButton.Cancel).setText("Close")
        self.code = _code("Python that uses it", exported.code, 6)
        self.install = _code("install command", LIGHT_INSTALL, 1)
        self.serve = _code("command that serves it", exported.command, 2)
        self.request = _code("request", exported.request, 4)
        text = Words("What it prints", most_lines=3)
        text.remark(f"It prints: {exported.text}")
        self.set_content(
            label(f"{path.name} holds the rules and all that was learned.", "heading", wrap=True),
            *[label(exported.rated, "muted", wrap=True)] if exported.rated else [],
            label("From Python:"),
            _card(self.code),
            *[text] if exported.text else [],
            label(SERVE_ADVICE, wrap=True),
            _card(self.serve),
            _card(self.request),
            label(INSTALL_ADVICE, wrap=True),
            _card(self.install),
            None,
        )
        self.resize(780, 240)

    def use(self) -> None:
        QApplication.clipboard().setText(self.code.text)


def _code(name: str, text: str, most_lines: int) -> Words:
    made = Words(name, most_lines)
    made.setFont(theme.code_font())
    made.say(text)
    return made


def _card(code: Words) -> QWidget:
    copy = tool(
        f"Copy the {code.accessibleName()}",
        "content-copy",
        lambda: QApplication.clipboard().setText(code.text),
    )
    return frame("card", row(code, copy, margins=(10, 4, 6, 4)))
