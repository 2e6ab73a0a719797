"""The draft's fields, where an author corrects their uses, their words and their wordings."""

from collections.abc import Sequence
from html import escape
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QGridLayout,
    QLabel,
    QLineEdit,
    QScrollArea,
    QWidget,
)

from pcru_studio.authoring.drafting.choices import USES, FieldUse
from pcru_studio.authoring.drafting.field_report import DraftField, ValueWording
from pcru_studio.engine.wording import counted
from pcru_studio.gui.widgets.controls import Combo, label, text_box
from pcru_studio.gui.widgets.layouts import column, frame, holder, row

_LONGEST = 40  # characters of a name or a wording


class FieldLine(NamedTuple):
    first: DraftField  # as the first draft had it, which corrections are measured against
    said: QLabel
    use: QComboBox
    words: QLineEdit
    wordings: QGridLayout


class FieldReview(QScrollArea):
    corrected = Signal()

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.lines: dict[str, FieldLine] = {}
        self.ticks: dict[tuple[str, ValueWording], QCheckBox] = {}  # by field

    def show_fields(self, fields: Sequence[DraftField], *, from_texts: bool) -> None:
        self.lines, self.ticks = {}, {}
        cards = [self._card(field, from_texts) for field in fields]
        self.setWidget(holder(column(*cards, None, spacing=6, margins=(0, 0, 6, 0))))
        self.follow(fields)

    def follow(self, fields: Sequence[DraftField]) -> None:
        """Show a later draft's figures and wordings, beside those that were struck out."""
        for field in (each for each in fields if each.name in self.lines):
            line = self.lines[field.name]
            line.said.setText(field.summary)
            shown = {(own.value, own.words) for name, own in self.ticks if name == field.name}
            if new := [each for each in field.wordings if (each.value, each.words) not in shown]:
                self._add_wordings(field.name, new)

    def corrections(self) -> tuple[dict[str, FieldUse], dict[str, str], frozenset[str]]:
        uses, dropped, added = {}, dict[str, str](), dict[str, str]()
        for name, line in self.lines.items():
            if line.use.currentData() != line.first.use:
                uses[name] = line.use.currentData()
            typed, own = (
                line.words.text().casefold().split(),
                [*map(str.casefold, line.first.words)],
            )
            dropped |= {word: "" for word in own if word not in typed}
            added |= {word: name for word in typed if word not in own}
        struck = frozenset(
            own.words for (_, own), tick in self.ticks.items() if not tick.isChecked()
        )
        return uses, dropped | added, struck

    def _card(self, field: DraftField, from_texts: bool) -> QWidget:
        use, said = Combo(f"Use of {field.label}", 8), label(kind="muted", wrap=True)
        uses = [each for each in USES if from_texts or each != "optional"]
        use.set_choices([(each.capitalize(), each) for each in uses], field.use)
        use.activated.connect(self.corrected)
        words = text_box(
            f"Words of {field.label}", " ".join(field.words), "No word is used only with this field"
        )
        words.setCursorPosition(0)
        words.editingFinished.connect(self.corrected)
        wordings = QGridLayout()
        wordings.setColumnStretch(0, 1)
        wordings.setVerticalSpacing(2)
        self.lines[field.name] = FieldLine(field, said, use, words, wordings)
        title = row(label(_cut(field.label), "title"), None, use)
        card = frame(
            "card", column(title, said, words, wordings, spacing=4, margins=(10, 8, 10, 8))
        )
        use.setVisible(not field.decides_sentences)
        words.setVisible(from_texts and not field.decides_sentences)
        return card

    def _add_wordings(self, name: str, wordings: Sequence[ValueWording]) -> None:
        grid = self.lines[name].wordings
        for value, own in groupby(wordings, lambda each: each.value):
            grid.addWidget(label(f"For {_cut(value)}:", "muted"), grid.rowCount(), 0, 1, 2)
            for each in own:
                tick = self.ticks[name, each] = QCheckBox(_cut(each.words).replace("&", "&&"))
                tick.setToolTip(f"<qt>{escape(each.words)}</qt>")
                tick.setChecked(True)
                tick.clicked.connect(self.corrected)
                grid.addWidget(tick, at := grid.rowCount(), 0)
                grid.addWidget(label(counted(each.texts, "text"), "muted"), at, 1)


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST else f"{text[: _LONGEST - 1]}…"
