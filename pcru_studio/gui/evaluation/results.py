"""An evaluation's tables, one at a time, above a chart or the rows behind a figure."""

from PySide6.QtWidgets import QWidget

from pcru_studio.evaluation.scores.summary import tallies
from pcru_studio.evaluation.scores.value_tables import FIELD_TABLES
from pcru_studio.evaluation.scores.worst import criterion_for
from pcru_studio.gui.hub import Hub
from pcru_studio.gui.widgets.controls import Combo, ElidedLabel, button, label, tool
from pcru_studio.gui.widgets.layouts import column, header, holder, page_bar, splitter
from pcru_studio.gui.widgets.result_table import ResultView, export_results
from pcru_studio.workspace.jobs.scores import Scored
from . import charts, texts

CHART, ROWS = 0, 1


class ScoreTables(QWidget):
    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._scored: Scored | None = None
        self._view = "scores"
        self._listed = ("", "", "")  # the system, the column and the field whose rows are listed
        self.views = Combo("Table", 40)
        self.views.activated.connect(lambda at: self._open(self.views.itemData(at)))
        self.export = button("Export…", self.export_all, "tray-arrow-down")
        self.export.setToolTip("Save every table as CSV, Markdown or LaTeX.")
        self.table = ResultView("Scores")
        self.table.picked.connect(self._row_picked)
        self.note = label(kind="muted", wrap=True)
        self.note.setContentsMargins(12, 4, 12, 6)

        self.charts, self.worst = charts.Charts(), texts.WorstTexts(hub)
        self.charts.chosen.connect(self._show_rows)
        pages = {"Chart": self.charts, "Worst rows": self.worst}
        self.bar, stack = page_bar("Below the table", pages)
        self.bar.setUsesScrollButtons(True)
        self.bar.currentChanged.connect(self._show_below)
        self.legend = ElidedLabel(kind="muted")
        self.save = tool("Export this chart or these rows", "tray-arrow-down", self._export_below)

        above = holder(column(header(self.views, None, self.export), self.table, self.note))
        top = header(self.bar, self.legend, None, self.save, style="plain")
        below = holder(column(top, stack))
        split = splitter("scores", {above: 54, below: 46})
        self.setLayout(column(split, margins=(0, 0, 0, 4)))

    def present(self, scored: Scored) -> None:
        self._scored = scored
        self.views.set_choices((table.title, view) for view, table in scored.tables.items())
        self._open(self._view if self._view in scored.tables else "scores")

    def export_all(self) -> None:
        assert self._scored
        export_results(self, "evaluation", list(self._scored.tables.values()))

    def _open(self, view: str) -> None:
        assert self._scored
        self._view, result = view, self._scored.tables[view]
        self.views.setCurrentIndex(self.views.findData(view))
        self.table.choose(None)
        self.table.present(result, None)
        self.note.setText(result.note)
        self.note.setVisible(bool(result.note))
        self.charts.draw(self._scored.evaluation, view)
        first = result.header[1] if view in FIELD_TABLES else result.rows[0][0]
        self._listed = (str(first), "", "")
        self.bar.setCurrentIndex(CHART)
        self._show_below()

    def _row_picked(self, at: int) -> None:
        columns = self.table.source.columns
        name, title = columns[0].text(at), columns[self.table.currentIndex().column()].title
        if self._scored and self._view in FIELD_TABLES:  # there the systems are the columns
            is_system = title in tallies(self._scored.evaluation)
            self._show_rows(title if is_system else columns[1].title, field=name)
        else:
            self._show_rows(name, title)

    def _show_rows(self, system: str, title: str = "", field: str = "") -> None:
        self._listed = system, title, field
        if self.bar.currentIndex() == ROWS:
            self._show_below()
        self.bar.setCurrentIndex(ROWS)

    def _show_below(self) -> None:
        if self.bar.currentIndex() == CHART:
            self.legend.setText(f"{charts.TITLES[self._view]}. Click a figure for its rows.")
        elif self._scored:
            system, title, field = self._listed
            criterion = criterion_for(self._view, title)
            self.worst.list(self._scored, system, criterion, field)
            of_field = f" of {field}" if field else ""
            self.legend.setText(f"{system}: {texts.TITLES[criterion]}{of_field}")

    def _export_below(self) -> None:
        (self.charts.chart if self.bar.currentIndex() == CHART else self.worst.table).export()
