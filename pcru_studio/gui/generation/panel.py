"""The Generation tab: an input, its texts, and how long each mode's texts are."""

from typing import Any

from PySide6.QtWidgets import QWidget

from pcru_studio.gui.generation.inputs import InputBar
from pcru_studio.gui.generation.lengths import LengthChart
from pcru_studio.gui.generation.texts import Texts
from pcru_studio.gui.hub import Hub
from pcru_studio.gui.panel import Panel
from pcru_studio.gui.widgets.notices import Placeholder
from pcru_studio.gui.widgets.parts import column
from pcru_studio.workspace.results import Result


class GenerationPanel(Panel):
    title = "Generation"
    glyph = "text-box-multiple-outline"

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self.inputs = InputBar(hub)
        self.texts = Texts(hub)
        self.lengths = LengthChart(hub)
        self.body = Placeholder(self.texts, self.glyph)
        results = QWidget()
        layout = column(self.body, self.lengths)
        layout.setStretch(0, 8)
        layout.setStretch(1, 5)
        results.setLayout(layout)
        self.setLayout(column(self.banner, self.inputs, results))

    def steps(self) -> list[Result[Any]]:
        session = self.session
        return [session.corpus, session.coverage, session.model, session.outputs]

    def refresh(self) -> None:
        session, outputs = self.session, self.session.outputs.value
        self.inputs.refresh()
        self.lengths.refresh()
        if outputs is None or session.outputs.error:
            self.explain_absence(self.body)
        elif outputs.problem:
            self.body.say("There is no text for this input", outputs.problem)
        else:
            self.body.show_content()
            self.texts.refresh(outputs)
