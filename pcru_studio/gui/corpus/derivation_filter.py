"""Narrowing a sentence's derivations, by accepting or rejecting what only some of them have."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from pcru_studio.engine.wording import count_text, counted
from pcru_studio.gui.hub import Hub
from pcru_studio.gui.widgets.controls import ElidedLabel, button, check_box
from pcru_studio.gui.widgets.layouts import column, frame, row
from pcru_studio.gui.widgets.table import TableView
from pcru_studio.gui.widgets.table_model import Column
from pcru_studio.workspace.jobs.sentences import DerivationFilter, FilterQuestion, Sentence


class DerivationFilterView(QWidget):
    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._session = hub.session
        self._questions: Sequence[FilterQuestion] = ()
        self.likeliest = check_box(
            "Likeliest first",
            "Order the derivations by the trained rules' probabilities.",
            lambda on: self._apply(replace(self._filter, by_probability=on)),
        )
        self.undo = button("", lambda: self._apply(self._filter.cleared()), kind="link")
        self.note = ElidedLabel(kind="muted")
        self.table = TableView("Constituents that only some derivations have")
        self.table.picked.connect(lambda at: hub.reveal_rule(self._questions[at].rule_span.rule))
        self.table.cell_clicked.connect(self._decide)
        self.opened = check_box("Narrow down", "List what tells them apart.", self._open)
        top = row(self.likeliest, self.opened, self.note, None, self.undo, margins=(12, 3, 8, 3))
        self.setLayout(column(frame("footer", top), self.table))
        self.table.setFixedHeight(5 * self.table.verticalHeader().defaultSectionSize())
        self.table.hide()

    @property
    def _filter(self) -> DerivationFilter:
        return self._session.selection.derivation_filter

    def show_sentence(self, sentence: Sentence) -> None:
        self._questions = asked = sentence.questions
        decided = len(self._filter.accepted) + len(self._filter.rejected)
        self.setVisible(sentence.all_trees > 1)
        self.likeliest.setChecked(self._filter.by_probability)
        self.undo.setText(f"Undo {counted(decided, 'decision')}")
        self.undo.setVisible(bool(decided))
        notes = [f"Probability {sentence.probability:.3g}."] if sentence.probability else []
        if sentence.trees > 1:
            neighbour = count_text(abs(sentence.rank - 1) + 1)
            notes.append(f"Derivation {neighbour} lacks the outlined nodes.")
        elif decided:
            notes.append(f"One is left of {count_text(sentence.all_trees)}.")
        self.note.setText(" ".join(notes))
        self.table.fill(
            Column("Rule", [each.rule_span.rule for each in asked], "code"),
            Column("Words", [each.words or "(none)" for each in asked], width=20),
            Column("Derivations", [each.trees for each in asked], "number", 6, count_text),
            Column("Keep", ["Accept"] * len(asked), "link", 6),
            Column("Drop", ["Reject"] * len(asked), "link", 6),
        )
        self._open(self.opened.isChecked())

    def _open(self, on: bool) -> None:
        self.table.setVisible(on and bool(self._questions))

    def _decide(self, at: int, title: str) -> None:
        if title in ("Keep", "Drop"):
            self._apply(self._filter.with_decision(self._questions[at].rule_span, title == "Keep"))

    def _apply(self, derivation_filter: DerivationFilter) -> None:
        self._session.select(derivation_filter=derivation_filter, rank=0)
