"""The Generation tab: an input, its texts, their lengths and the steps that made them."""

from PySide6.QtWidgets import QStackedWidget

from pcru_studio.gui.hub import Hub
from pcru_studio.gui.panel import Panel, Results
from pcru_studio.gui.widgets.layouts import column, frame, page_bar, row, splitter
from pcru_studio.gui.widgets.notices import Banner, EmptyState
from pcru_studio.workspace.field_warnings import FieldWarnings
from pcru_studio.workspace.pages import PageId
from pcru_studio.workspace.selection import ChoiceSubject
from pcru_studio.workspace.wording import as_sentences
from .failure import FailureView
from .inputs import InputBar
from .lengths import LengthChart
from .steps import Steps
from .texts import Texts


class GenerationPanel(Panel):
    page_id = PageId.GENERATION
    title = "Generation"
    glyph = "text-box-multiple-outline"

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self.inputs = InputBar(hub)
        self.warnings = Banner()
        self._fields = self.session.feature(FieldWarnings)
        self.texts = Texts(hub)
        self.lengths = LengthChart(hub)
        self.debugger = Steps(hub)
        self.failure = FailureView(hub)
        self.body = EmptyState(self.texts, self.glyph)
        pages = {"Mean length": self.lengths, "Steps": self.debugger}
        self.bar, stack = page_bar("Below the texts", pages)
        tools = QStackedWidget()
        for page in self.lengths, self.debugger:
            tools.addWidget(frame("plain", page.tools))
        self.bar.currentChanged.connect(tools.setCurrentIndex)
        lower = column(row(self.bar, tools, margins=(8, 4, 8, 2), grow=tools), stack, grow=stack)
        self._results = QStackedWidget()
        self._results.addWidget(splitter("generation", {self.body: 52, frame("plain", lower): 48}))
        self._results.addWidget(self.failure)
        self.setLayout(column(self.banner, self.inputs, self.warnings, self._results))

    def results(self) -> Results:
        return [*super().results(), self.session.outputs]

    def refresh(self) -> None:
        session, outputs = self.session, self.session.outputs.value
        self.inputs.refresh()
        typed = session.selection.typed is not None
        self.warnings.say(as_sentences(outputs.warnings if outputs and typed else self._fields.all))
        self.lengths.refresh()
        self.debugger.refresh()
        subject = session.selection.subject
        if self.drawn.changed("subject", subject) and isinstance(subject, ChoiceSubject):
            self.bar.setCurrentIndex(1)
        failure = outputs.failure if outputs and not session.outputs.error else None
        self._results.setCurrentIndex(bool(failure and failure.symbol))
        if failure and self.drawn.changed("failure", failure):
            self.failure.show_failure(failure)
        if outputs is None or session.outputs.error:
            self.explain_absence(self.body)
        elif outputs.problem:
            # Either may start with a field's name, so neither gets a capital.
            problem = f"The cause: {failure.cause}." if failure else outputs.problem
            self.body.say("There is no text for this input", problem)
        else:
            self.body.show_content()
            self.texts.refresh(outputs)
