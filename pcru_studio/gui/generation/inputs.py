"""The input to generate from, typed or taken from the corpus, and the seed."""

import random

from PySide6.QtWidgets import QCheckBox, QWidget

from pcru_studio.engine.wording import count_text
from pcru_studio.gui import theme
from pcru_studio.gui.hub import Hub, LastDrawn
from pcru_studio.gui.widgets.controls import (
    Combo,
    button,
    delay,
    label,
    set_number,
    spin_box,
    text_box,
    tool,
)
from pcru_studio.gui.widgets.layouts import column, frame, row
from pcru_studio.gui.widgets.text import tooltip
from pcru_studio.workspace.models import Models, describe

MOST_SEED = 999_999


class InputBar(QWidget):
    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._session = session = hub.session
        self._drawn = LastDrawn()
        self.input = text_box("Input")
        self.input.setFont(theme.code_font())
        self._pause = delay(self, 300, self._typed)
        self.input.textEdited.connect(lambda: self._pause.start())
        self.input.returnPressed.connect(self._typed)
        self.as_form = QCheckBox("Rule syntax")
        self.as_form.setToolTip("Take any nonterminal with its arguments, written as in the rules.")
        self.as_form.clicked.connect(self._typed)

        self.row = spin_box("Row of the corpus", 1, 1)
        self.row.valueChanged.connect(lambda value: session.select_row(value - 1))
        self.total = label(kind="muted")
        self.any_row = tool("Take any row", "shuffle-variant", self._take_any)
        self.back = button("Use this row", self._take_current, kind="link")
        parts = (label("Corpus row", "muted"), self.row, self.total, self.any_row, self.back)
        self._picker = frame("plain", row(*parts, spacing=6))

        hint = "A seed and an input always give the same texts."
        self.seed = spin_box("Seed", 0, MOST_SEED, hint)
        self.seed.valueChanged.connect(lambda seed: session.select(seed=seed))
        self.reroll = button("Re-roll", self.next_seed, "dice-5-outline")
        self.reroll.setToolTip("Another seed, and so other texts from roulette and random.")
        self._models = models = session.feature(Models)
        self.model = Combo("Model", 9)
        self.model.textActivated.connect(models.switch)
        seed = (label("Seed", "muted"), self.seed, self.reroll)
        lines = column(
            row(label("Input", "title"), self.input, self.as_form, spacing=10),
            row(self._picker, None, self.model, *seed, spacing=6),
            margins=(12, 10, 12, 8),
            spacing=6,
        )
        self.setLayout(column(frame("line", lines)))

    def next_seed(self) -> None:
        self._session.select(seed=(self._session.selection.seed + 1) % (MOST_SEED + 1))

    def refresh(self) -> None:
        session = self._session
        chosen, table, grammar = session.selection, session.corpus.value, session.grammar
        outputs = session.outputs.value
        text = chosen.typed if chosen.typed is not None else outputs.input if outputs else ""
        if self._drawn.changed("input", text) and text != self.input.text():
            self._pause.stop()
            self.input.setText(text)
            self.input.setCursorPosition(0)
        self.input.setPlaceholderText(grammar.example if grammar else "")
        self.as_form.setVisible(bool(grammar and grammar.reader))
        self.as_form.setChecked(chosen.as_form)
        self._picker.setVisible(table is not None)
        self.back.setVisible(chosen.typed is not None)
        self.total.setText(f"of {count_text(len(table))}" if table else "")
        set_number(self.row, chosen.row + 1, len(table) if table else 1)
        models = self._models
        self.model.set_items(models.names, models.current)
        self.model.setToolTip(tooltip(describe(models.entries[models.current]) or "The model"))
        self.model.setVisible(len(models.names) > 1)
        set_number(self.seed, chosen.seed, MOST_SEED)

    def _typed(self) -> None:
        self._pause.stop()
        self._session.select(typed=self.input.text(), as_form=self.as_form.isChecked())

    def _take_any(self) -> None:
        self._session.select_row(random.randrange(self.row.maximum()))

    def _take_current(self) -> None:
        self._session.select_row(self._session.selection.row)
