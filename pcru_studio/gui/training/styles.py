"""Two named models side by side, with the choices on which they differ most."""

from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from pcru_studio.evaluation import style_summary
from pcru_studio.evaluation.styles import RuleShares, Styles
from pcru_studio.gui.hub import Hub, LastDrawn
from pcru_studio.gui.widgets.controls import Combo, ElidedLabel, label, tool
from pcru_studio.gui.widgets.layouts import column, frame, header, holder
from pcru_studio.gui.widgets.notices import EmptyState, Offer
from pcru_studio.gui.widgets.result_table import ResultView, export_results
from pcru_studio.gui.widgets.table import TableView
from pcru_studio.gui.widgets.table_model import Column
from pcru_studio.workspace.jobs.styles import Compared
from pcru_studio.workspace.styles import StylesState
from pcru_studio.workspace.wording import probability

INVITATION = (
    "A model that is trained on one writer's texts learns that writer's style. "
    "With two models, this page lists the choices on which they differ most."
)


class StylesView(EmptyState):
    def __init__(self, hub: Hub, add_model: Offer) -> None:
        content = QWidget()
        super().__init__(content, "compare-horizontal")
        self._hub, self._add_model, self._drawn = hub, add_model, LastDrawn()
        self.styles_state = hub.session.feature(StylesState)
        self._rules: list[RuleShares] = []
        self.sides = [Combo("First model", 16), Combo("Second model", 16)]
        for side, box in enumerate(self.sides):
            box.activated.connect(partial(self._chosen, side))
        self.export = tool("Export as CSV, Markdown or LaTeX", "tray-arrow-down", self._export)
        self.fits = ResultView("Held-out log likelihood")
        self.note = ElidedLabel(kind="muted")
        self.examples = [ElidedLabel(), ElidedLabel()]
        self.differences = TableView("Differences")
        self.differences.visited.connect(self._rule_chosen)
        self._listing = EmptyState(self.differences)

        notes = column(self.note, *self.examples, margins=(12, 4, 12, 6), spacing=3)
        results = column(self.fits, frame("line", notes), self._listing, grow=self._listing)
        self.body = EmptyState(holder(results))
        first, second = self.sides
        top = header(label("Compare"), first, label("with"), second, None, self.export)
        content.setLayout(column(top, self.body, margins=(0, 0, 0, 4)))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.styles_state.watch(True)

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.styles_state.watch(False)

    def refresh(self) -> None:
        styles_state, result = self.styles_state, self.styles_state.result
        if len(styles_state.pair) < 2:
            offers = (
                (f"Add a model for each {name}", partial(styles_state.add_styles, name))
                for name in styles_state.columns
            )
            self.say("House styles", INVITATION, next(offers, self._add_model))
            return
        self.show_content()
        if self._drawn.changed("names", styles_state.names, styles_state.pair):
            for box, name in zip(self.sides, styles_state.pair, strict=True):
                box.set_items(styles_state.names, styles_state.names.index(name))
        compared = result.value
        if result.error or (compared and list(compared.styles.fits) != styles_state.pair):
            compared = None
        self.export.setEnabled(compared is not None)
        if compared:
            self.body.show_content()
            if self._drawn.changed("compared", compared):
                self._present(compared)
        elif result.error:
            self.body.say("These could not be compared", result.error)
        else:
            self.body.say("Comparing…" if result.running else "Nothing to show yet")

    def _present(self, compared: Compared) -> None:
        styles = compared.styles
        likelihoods = style_summary.likelihood_table(styles, compared.subject)
        self.fits.present(likelihoods)
        self.fits.setFixedHeight(self.fits.height_for(len(likelihoods.rows)))
        self.note.setText(
            f"Mean log likelihood of a held-out text; nearer to 0 is likelier. {compared.subject}"
        )
        for line, (name, fit) in zip(self.examples, styles.fits.items(), strict=True):
            line.setText(f"{name} writes: {fit.example}")
            line.setVisible(bool(fit.example))
        self._list(styles)

    def _list(self, styles: Styles) -> None:
        owners = [(at, each) for at, each in enumerate(styles.differences) for _ in each.rules]
        self._rules = rules = [rule for each in styles.differences for rule in each.rules]
        self.differences.groups = [at for at, _ in owners]
        self.differences.fill(
            Column("Choice", [each.left for _, each in owners], "code"),
            Column("Rule", [rule.right for rule in rules], "code"),
            *(
                Column(name, [r.probabilities[at] for r in rules], "bar", 14, probability)
                for at, name in enumerate(styles.fits)
            ),
            Column("G²", [each.evidence for _, each in owners], "number", 5, "{:,.0f}".format),
        )
        self._listing.show_content_if(rules, "No differences", style_summary.ALIKE)

    def _chosen(self, side: int, at: int) -> None:
        self.styles_state.choose(side, self.styles_state.names[at])

    def _rule_chosen(self, at: int) -> None:
        self._hub.select_rule(self._rules[at].rule)

    def _export(self) -> None:
        if compared := self.styles_state.result.value:
            export_results(self, "styles", style_summary.tables(compared.styles, compared.subject))
