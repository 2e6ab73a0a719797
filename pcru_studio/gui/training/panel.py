"""The Training tab: options, then the rules' probabilities, EM's curve or two styles."""

from functools import partial

from pcru_studio.engine.systems.registry import system_kind
from pcru_studio.engine.treebank.parse import STATUS_NAMES
from pcru_studio.engine.wording import count_text, counted
from pcru_studio.gui.hub import Hub
from pcru_studio.gui.panel import Panel, Results
from pcru_studio.gui.widgets.controls import Tile
from pcru_studio.gui.widgets.layouts import column, frame, holder, page_bar, row
from pcru_studio.gui.widgets.notices import EmptyState
from pcru_studio.workspace.jobs.training import Trained
from pcru_studio.workspace.pages import PageId
from pcru_studio.workspace.selection import ListedSentences
from pcru_studio.workspace.wording import percent
from .likelihood import Likelihood
from .options import TrainingOptions
from .probabilities import Probabilities
from .styles import StylesView

VIEWS = {
    PageId.PROBABILITIES: "Probabilities",
    PageId.LIKELIHOOD: "Likelihood",
    PageId.STYLES: "Styles",
}
ABOUT_EM = (
    "The paper splits a text's count equally among its derivations. EM splits it by their "
    "probabilities instead, round after round, and this page draws what each round gained."
)


class TrainingPanel(Panel):
    page_id = PageId.TRAINING
    title = "Training"
    glyph = "chart-bar"

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self.options = TrainingOptions(hub)
        self.probabilities = Probabilities(hub)
        self.tiles = {status: Tile(partial(self._show_rows, status)) for status in STATUS_NAMES}
        self.unused = Tile(self.probabilities.show_unused)
        tiles = frame("line", row(*self.tiles.values(), self.unused, margins=(12, 0, 12, 8)))
        results = holder(column(tiles, self.probabilities, grow=self.probabilities))
        self.body = EmptyState(results, self.glyph)
        self.likelihood: Likelihood | None = None  # made when there is a curve to draw
        self._curve_layout = column()
        self.curve = EmptyState(holder(self._curve_layout), "chart-line")
        self.styles = StylesView(hub, ("Add a model…", self.options.models.copy))

        views = zip(VIEWS.values(), (self.body, self.curve, self.styles), strict=True)
        self.views, self._stack = page_bar("Views of the training", dict(views))
        self.views.setUsesScrollButtons(True)
        self.views.currentChanged.connect(self._turned)
        hub.figures_wanted.connect(lambda: self.turn_to(PageId.PROBABILITIES))
        progress = self.options.run.progress
        bar = row(self.views, progress, margins=(8, 0, 12, 6), spacing=16, grow=progress)
        self.setLayout(column(self.banner, self.options, bar, self._stack, grow=self._stack))

    def results(self) -> Results:
        if self._stack.currentWidget() is self.styles:
            return [self.session.corpus, self.styles.styles_state.result]
        return super().results()

    def turn_to(self, page: PageId) -> bool:
        if page in VIEWS:
            self.views.setCurrentIndex(list(VIEWS).index(page))
        return page in (self.page_id, *VIEWS)

    def refresh(self) -> None:
        trained, has_texts = self.session.model.value, self.session.has_texts
        view = (self.body, self.curve, self.styles)[self.views.currentIndex()]
        self.options.setVisible(has_texts)
        self.views.setVisible(has_texts)
        self.options.refresh()
        if not has_texts:
            self.ask_for_corpus(view, "Training counts how often real texts use each rule.")
        elif view is self.styles:
            self.styles.refresh()
        elif trained is None:
            self.explain_absence(view)
        elif not trained.rules:
            rows = counted(sum(map(len, trained.rows.values())), "row")
            view.say(
                f"{system_kind(trained.settings.system).title}, on {rows}",
                "This system does not use the grammar's rules, so it gives them no probabilities.",
                ("See its texts", partial(self.hub.show_page, PageId.COMPARE)),
            )
        elif view is self.curve:
            self._show_curve(trained)
        else:
            self.body.show_content()
            if self.drawn.changed("model", trained):
                self._show_figures(trained)
            self.probabilities.refresh()

    def _turned(self) -> None:
        self._changed()
        self.turned.emit()

    def _show_curve(self, trained: Trained) -> None:
        if trained.likelihoods:
            if self.likelihood is None:
                self.likelihood = Likelihood()
                self._curve_layout.addWidget(self.likelihood)
            self.curve.show_content()
            if self.drawn.changed("curve", trained):
                self.likelihood.draw(trained.likelihoods)
        elif self.session.files.settings.estimator == "em":
            self.explain_absence(self.curve)
        else:
            offer = ("Train with EM", partial(self.session.configure, estimator="em"))
            self.curve.say("This model has the 1/n split", ABOUT_EM, offer)

    def _show_figures(self, trained: Trained) -> None:
        total = sum(map(len, trained.rows.values()))
        for status, tile in self.tiles.items():
            count = len(trained.rows[status])
            share = percent(count / total)
            tile.say(f"{count_text(count)}  ({share})", f"rows {STATUS_NAMES[status].lower()}")
        unused = sum(not figures.count for figures in trained.rules)
        self.unused.say(
            f"{count_text(unused)} of {count_text(len(trained.rules))}", "rules never used"
        )

    def _show_rows(self, status: str) -> None:
        if trained := self.session.model.value:
            title = f"Training sentences that are {STATUS_NAMES[status].lower()}"
            self.hub.show_sentences(ListedSentences(title, trained.rows[status]))
