"""The Compare page: an input, its texts, their lengths and the steps that made them."""

from PySide6.QtCore import QEvent
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from pcru_studio.gui.hub import Hub
from pcru_studio.gui.panel import Panel, Results
from pcru_studio.gui.widgets.controls import set_look
from pcru_studio.gui.widgets.fold import Fold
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

_LEAST_LOWER = 190  # pixels in which the lengths and steps are of use


class ComparePage(Panel):
    page_id = PageId.COMPARE
    title = "Compare"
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
        lower = QWidget()
        self.fold = Fold("the lengths and steps", lower, [tools, stack])
        self.fold.turned.connect(self._show_fold)
        self.bar.tabBarClicked.connect(self.fold.unfold)
        titles = row(self.bar, tools, None, self.fold, margins=(8, 2, 8, 2), spacing=4)
        titles.setStretchFactor(tools, 1000)  # the gap is only for when they are hidden
        lower.setLayout(column(titles, stack, grow=stack))
        self._results = QStackedWidget()
        self._split = splitter("generation", {self.body: 55, lower: 45})
        self._split.splitterMoved.connect(self.fold.unfold)
        self._results.addWidget(self._split)
        self._results.addWidget(self.failure)
        self.setLayout(column(self.banner, self.inputs, self.warnings, self._results))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        kept = self.texts.usual_height() + self.fold.sizeHint().height() + 6
        self.inputs.keep_within(self.height() - kept)
        self._make_room()

    def _make_room(self) -> None:
        """The lower pane gives way to texts that need its room, unless the user has placed it.

        It then stays folded while the project is open, so that it does not flap from row to row.
        """
        if self.fold.is_chosen or self.fold.folded or self.body.empty or not self.isVisible():
            return
        banners = (each for each in (self.banner, self.warnings) if not each.isHidden())
        room = self.height() - sum(part.sizeHint().height() for part in (self.inputs, *banners))
        needed = self.texts.height_at(self.width())
        if room - needed < _LEAST_LOWER:
            self.fold.set_folded(True)
        elif needed > self._split.sizes()[0]:
            self._split.setSizes([needed, room - needed])

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() == QEvent.Type.LayoutRequest:  # as when the form has grown
            self._make_room()
        return handled

    def _show_fold(self) -> None:
        set_look(self.bar, "folded", "yes" if self.fold.folded else "")

    def results(self) -> Results:
        return [*super().results(), self.session.outputs]

    def refresh(self) -> None:
        session, outputs = self.session, self.session.outputs.value
        if self.drawn.changed("project", session.files) and not self.fold.is_chosen:
            self.fold.reset()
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
            self._make_room()
