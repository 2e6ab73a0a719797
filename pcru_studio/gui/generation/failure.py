"""Why an input has no text: the way down to the symbol that failed, and each of its rules."""

from collections.abc import Sequence
from itertools import accumulate

from PySide6.QtWidgets import QWidget

from pcru_studio.engine.expansion.failure import FailedRule, Failure
from pcru_studio.gui import theme
from pcru_studio.gui.hub import Hub
from pcru_studio.gui.widgets.controls import ElidedLabel, label
from pcru_studio.gui.widgets.layouts import column, frame, header
from pcru_studio.gui.widgets.table import TableView
from pcru_studio.gui.widgets.table_model import Column
from pcru_studio.gui.widgets.words import Words

_DEEPEST = "The last symbol is the deepest that fails. Click any for its rules."
_ONCE = "The say line lists {}, so a text must print it exactly once, or use a rule that says it."


class FailureView(QWidget):
    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._levels: list[tuple[str, Sequence[FailedRule]]] = []
        self._candidates: Sequence[FailedRule] = ()
        self._field = ""
        self.message = Words("Why there is no text")
        self.path = Words("The way down to the symbol that failed", most_lines=5)
        self.path.setFont(theme.code_font())
        self.path.chosen.connect(self._show_level)
        self.heading = ElidedLabel(kind="title")
        self.table = TableView("Candidate rules", wraps=True)
        self.table.picked.connect(lambda at: hub.reveal_rule(self._candidates[at].text))
        self.hint = label(kind="muted", wrap=True)
        words = column(self.message, self.path, self.hint, margins=(9, 8, 9, 6), spacing=4)
        self.setLayout(column(frame("line", words), header(self.heading), self.table))

    def show_failure(self, failure: Failure) -> None:
        self._levels = [(link.symbol, link.candidates) for link in failure.path]
        self._levels.append((failure.symbol, failure.candidates))
        symbols = [symbol for symbol, _ in self._levels]
        starts = accumulate((len(symbol) + 3 for symbol in symbols), initial=0)
        places = [(at, at + len(symbol)) for at, symbol in zip(starts, symbols, strict=False)]
        self.message.remark(failure.message, "error")
        self.path.say(" › ".join(symbols), places)
        self.path.light(places[-1])
        self._field = failure.field
        self.path.setVisible(not failure.field)
        self.hint.setText(_ONCE.format(failure.field) if failure.field else _DEEPEST)
        self._show_level(len(symbols) - 1)

    def _show_level(self, level: int) -> None:
        symbol, candidates = self._levels[level]
        self._candidates = nearest = sorted(candidates, key=lambda each: len(each.clashes))
        expanding = f"The rules that might have expanded {symbol}, the nearest first"
        self.heading.setText(
            f"The rules that could say {self._field}" if self._field else expanding
        )
        self.table.fill(
            Column("Rule", [each.text for each in nearest], "code"),
            Column(
                "For this input" if self._field else "Why not", [each.reason for each in nearest]
            ),
        )
