"""The Scores page: the options of an evaluation, above its results."""

from pcru_studio.gui.hub import Hub
from pcru_studio.gui.panel import Panel, Results
from pcru_studio.gui.widgets.layouts import column, holder
from pcru_studio.gui.widgets.notices import EmptyState, Offer
from pcru_studio.workspace.pages import PageId
from pcru_studio.workspace.scores import ScoresState
from pcru_studio.workspace.status import Status
from .options import ScoresOptions
from .results import ScoreTables

INVITATION = (
    "Each system is trained on part of the corpus, and writes a text for every input that was "
    "held out. The texts are scored against those of the corpus."
)


class ScoresPage(Panel):
    page_id = PageId.SCORES
    title = "Scores"
    glyph = "chart-box-outline"

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self.scoring = self.session.feature(ScoresState)
        self.options = ScoresOptions(hub)
        self.tables: ScoreTables | None = None  # made when there is something to show
        self._results_layout = column()
        self.body = EmptyState(holder(self._results_layout), self.glyph)
        self.setLayout(column(self.banner, self.options, self.body, grow=self.body))

    def results(self) -> Results:
        return [self.session.corpus]

    def status(self) -> Status:
        scoring, now = self.scoring, super().status()
        scored = scoring.scored.value
        if scoring.running:
            return Status("updating", "Evaluating…")
        if now.state != "current":
            return now
        if scoring.problem:
            return Status("failed", scoring.problem)
        if scored and scoring.latest is None:
            return Status("stale", "The grammar, the corpus or the training has changed since.")
        if scoring.options_changed:
            return Status("stale", "These scores are for the options as they were before.")
        if scored and (untrained := scored.evaluation.untrained):
            name, problem = next(iter(untrained.items()))
            return Status("failed", f"{name} could not be trained: {problem}")
        return now

    def remedy(self, now: Status) -> Offer | None:
        again = ("Evaluate again", self.scoring.start) if self.scoring.can_start else None
        return super().remedy(now) or again

    def refresh(self) -> None:
        scoring, scored = self.scoring, self.scoring.scored.value
        self.options.setVisible(self.session.has_texts)
        self.options.refresh()
        if not self.session.has_texts:
            self.ask_for_corpus(self.body, "Scores compare generated texts with real ones.")
        elif scored:
            self.body.show_content()
            if self.drawn.changed("scored", scored):
                self._results().present(scored)
        elif self.status().state == "current":
            self.explained = True
            offer = ("Evaluate", scoring.start) if scoring.can_start else None
            self.body.say("How good are the texts?", INVITATION, offer)
        else:
            self.explain_absence(self.body)

    def _results(self) -> ScoreTables:
        if self.tables is None:
            self.tables = ScoreTables(self.hub)
            self._results_layout.addWidget(self.tables)
        return self.tables
