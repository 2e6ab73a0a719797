"""Narrowing a sentence's derivations, by accepting or rejecting what only some of them have."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from pcru_studio.gui.hub import Hub
from pcru_studio.gui.widgets.parts import ElidedLabel, button, check_box, column, frame, row
from pcru_studio.gui.widgets.table import Table
from pcru_studio.gui.widgets.table_model import Column
from pcru_studio.workspace.jobs.sentences import Question, Sentence, Sifting
from pcru_studio.workspace.wording import counted, number


class Sifter(QWidget):
    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._session = session = hub.session
        self._questions: Sequence[Question] = ()
        self.likeliest = check_box(
            "Likeliest first",
            "Order the derivations by the trained rules' probabilities.",
            lambda on: self._sift(replace(session.selection.sifting, by_probability=on)),
        )
        self.undo = button("", lambda: self._sift(session.selection.sifting.cleared()), kind="link")
        self.note = ElidedLabel(kind="muted")
        self.table = Table("Constituents that only some derivations have")
        self.table.picked.connect(lambda at: hub.reveal_rule(self._questions[at].piece.rule))
        self.table.cell_clicked.connect(self._decide)
        self.opened = check_box("Narrow down", "List what tells them apart.", self._open)
        top = row(self.likeliest, self.opened, self.note, None, self.undo, margins=(12, 3, 8, 3))
        self.setLayout(column(frame("footer", top), self.table))
        self.table.setFixedHeight(5 * self.table.verticalHeader().defaultSectionSize())
        self.table.hide()

    def show_sentence(self, sentence: Sentence) -> None:
        sifting, self._questions = self._session.selection.sifting, sentence.questions
        decided = len(sifting.accepted) + len(sifting.rejected)
        self.setVisible(sentence.all_trees > 1)
        self.likeliest.setChecked(sifting.by_probability)
        self.undo.setText(f"Undo {counted(decided, 'decision')}")
        self.undo.setVisible(bool(decided))
        notes = [f"Probability {sentence.probability:.3g}."] if sentence.probability else []
        if sentence.trees > 1:
            notes.append(
                f"Derivation {number(abs(sentence.rank - 1) + 1)} lacks the outlined nodes."
            )
        elif decided:
            notes.append(f"One is left of {number(sentence.all_trees)}.")
        self.note.setText(" ".join(notes))
        asked = self._questions
        self.table.fill(
            [
                Column("Rule", [each.piece.rule for each in asked], "code"),
                Column("Words", [each.words or "(none)" for each in asked], width=20),
                Column("Derivations", [each.trees for each in asked], "number", 6, number),
                Column("Keep", ["Accept"] * len(asked), "link", 6),
                Column("Drop", ["Reject"] * len(asked), "link", 6),
            ]
        )
        self._open(self.opened.isChecked())

    def _open(self, on: bool) -> None:
        self.table.setVisible(on and bool(self._questions))

    def _decide(self, at: int, title: str) -> None:
        if title in ("Keep", "Drop"):
            piece = self._questions[at].piece
            self._sift(self._session.selection.sifting.deciding(piece, title == "Keep"))

    def _sift(self, sifting: Sifting) -> None:
        self._session.select(sifting=sifting, rank=0)
