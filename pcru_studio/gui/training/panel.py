"""The Training tab: options, headline figures, and the rules with their probabilities."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from pcru_studio.gui.hub import Hub
from pcru_studio.gui.panel import Panel
from pcru_studio.gui.training.options import Options
from pcru_studio.gui.training.probabilities import Probabilities
from pcru_studio.gui.widgets.notices import Placeholder
from pcru_studio.gui.widgets.parts import Tile, column, frame, row
from pcru_studio.workspace.jobs.training import Trained
from pcru_studio.workspace.results import Result
from pcru_studio.workspace.selection import ListedSentences
from pcru_studio.workspace.wording import number, percent

LEGENDS = {"full": "fully derived", "partial": "partly derived", "none": "not derived"}


class TrainingPanel(Panel):
    title = "Training"
    glyph = "chart-bar"

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self.options = Options(hub)
        self.probabilities = Probabilities(hub)
        self.tiles = {status: Tile(partial(self._show_rows, status)) for status in LEGENDS}
        self.unused = Tile(self.probabilities.show_unused)
        tiles = frame("line", row(*self.tiles.values(), self.unused, margins=(12, 0, 12, 10)))
        results = QWidget()
        layout = column(tiles, self.probabilities)
        layout.setStretch(1, 1)
        results.setLayout(layout)
        self.body = Placeholder(results, self.glyph)
        self.setLayout(column(self.banner, self.options, self.body))

    def steps(self) -> list[Result[Any]]:
        return [self.session.corpus, self.session.coverage, self.session.model]

    def refresh(self) -> None:
        trained = self.session.model.value
        self.options.setVisible(self.session.files.corpus is not None)
        self.options.refresh()
        if self.session.files.corpus is None:
            self.ask_for_corpus(self.body, "Training counts how often real texts use each rule.")
        elif trained is None:
            self.explain_absence(self.body)
        else:
            self.body.show_content()
            if self.seen.news("model", trained):
                self._show_figures(trained)
            self.probabilities.refresh()

    def _show_figures(self, trained: Trained) -> None:
        total = sum(map(len, trained.rows.values()))
        for status, tile in self.tiles.items():
            count = len(trained.rows[status])
            tile.say(f"{number(count)}  ({percent(count / total)})", f"sentences {LEGENDS[status]}")
        unused = sum(not figures.count for figures in trained.rules)
        self.unused.say(f"{number(unused)} of {number(len(trained.rules))}", "rules never used")

    def _show_rows(self, status: str) -> None:
        if trained := self.session.model.value:
            title = f"Training sentences that are {LEGENDS[status]}"
            self.hub.show_sentences(ListedSentences(title, trained.rows[status]))
