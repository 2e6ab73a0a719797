"""One text of a presentation, with the expert's verdict on it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from pcru_studio.evaluation.presentation.slides import SlideText
from pcru_studio.gui.widgets.controls import ElidedLabel, button
from pcru_studio.gui.widgets.layouts import column, row
from pcru_studio.gui.widgets.rich_text import is_long
from pcru_studio.gui.widgets.words import Words


class TextCard(QFrame):
    pointed = Signal(object)  # the form's cells behind the phrase pointed at, or None
    marked = Signal(bool)

    def __init__(self, slide_text: SlideText, title: str) -> None:
        super().__init__()
        self.slide_text = slide_text
        self.setObjectName("card")
        self.title = ElidedLabel(title, "muted")
        self.words = Words(title, most_lines=12)
        self.words.setObjectName("document" if is_long(slide_text.rendering) else "saying")
        self.words.viewport().setMouseTracking(True)
        self.words.hovered.connect(self._point)
        self.words.chosen.connect(self._point)
        if slide_text.problem:
            self.words.remark(slide_text.problem)
        else:
            phrases = [(each.start, each.end) for each in slide_text.phrases]
            self.words.say(slide_text.text, phrases, rendering=slide_text.rendering)
        self.right = button("Right", lambda: self.marked.emit(True), "check", "filter", "good")
        self.wrong = button("Wrong", lambda: self.marked.emit(False), "close", "filter", "error")
        for each in self.right, self.wrong:
            each.setCheckable(True)
            each.setEnabled(bool(slide_text.text.strip()))
        top = row(self.title, None, self.right, self.wrong, margins=(3, 0, 0, 0), spacing=6)
        self.setLayout(column(top, self.words, margins=(12, 8, 12, 8), spacing=2))

    def show_verdict(self, right: bool | None) -> None:
        self.right.setChecked(right is True)
        self.wrong.setChecked(right is False)

    def _point(self, at: int) -> None:
        self.words.light(self.words.words[at] if at >= 0 else None)
        self.pointed.emit(self.slide_text.phrases[at].cells if at >= 0 else None)
