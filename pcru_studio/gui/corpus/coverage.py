"""The Coverage page: how much of the corpus the grammar derives, and why not the rest."""

from collections.abc import Sequence
from functools import partial

from pcru_studio.authoring.coverage import Group
from pcru_studio.engine.corpus.concordance import MOST_LINES
from pcru_studio.engine.treebank.parse import STATUS_NAMES
from pcru_studio.engine.wording import count_text, counted
from pcru_studio.gui.hub import Hub
from pcru_studio.gui.widgets.chart import Bar, BarChart
from pcru_studio.gui.widgets.controls import Combo, Tile, delay, label, search_box, tool
from pcru_studio.gui.widgets.layouts import column, frame, header, page_bar, row, splitter
from pcru_studio.gui.widgets.notices import EmptyState
from pcru_studio.gui.widgets.table import TableView
from pcru_studio.gui.widgets.table_model import Column
from pcru_studio.workspace.coverage import CoverageState
from pcru_studio.workspace.jobs.corpora import CorpusTable
from pcru_studio.workspace.jobs.coverage import CoverageBreakdown
from pcru_studio.workspace.pages import PageId
from pcru_studio.workspace.wording import percent
from .on_demand_page import OnDemandPage, row_column

LENGTH = "length in tokens"
_MOST_BARS = 12


class CoveragePage(OnDemandPage[CoverageBreakdown]):
    page_id = PageId.COVERAGE
    title = "Coverage"
    glyph = "chart-donut"
    corpus_reason = "Coverage is the share of a corpus's texts that the grammar can derive."

    def __init__(self, hub: Hub) -> None:
        self._coverage = hub.session.feature(CoverageState)
        super().__init__(hub, self._coverage)
        self._breakdown = CoverageBreakdown((), {}, (), (), ())
        self.tiles = {name: Tile(partial(self._show_status, name)) for name in STATUS_NAMES}
        self.by = Combo("Coverage by", 14)
        self.by.activated.connect(self._draw)
        self.shares, self.ambiguity = BarChart("Coverage"), BarChart("Derivations of a row")
        self.shares.chosen.connect(self._group_picked)
        self.ambiguity.chosen.connect(
            lambda at: self._show("derivations", self._breakdown.by_ambiguity[at])
        )
        self.causes, self.unused = TableView("Causes"), TableView("Unused rules")
        self.causes.picked.connect(lambda at: self._show("", self._breakdown.by_cause[at]))
        self.unused.picked.connect(lambda at: hub.select_rule(self._breakdown.unused[at]))
        self.groups = TableView("Coverage by group")
        self.groups.picked.connect(self._group_picked)
        self.lines = TableView("Concordance")
        self.lines.picked.connect(self._line_picked)
        self.phrase = search_box("Find a phrase; * is any word")
        self._pause = delay(self, 250, lambda: self._coverage.search(self.phrase.text()))
        self.phrase.textChanged.connect(self._typed)
        self._lay_out()

    def _lay_out(self) -> None:
        tables = (self.causes, self.groups, self.unused, self.lines)
        self._holders = {table: EmptyState(table) for table in tables}
        titles = ("Causes", "Groups", "Unused rules", "Concordance")
        self.bar, stack = page_bar("Lists", dict(zip(titles, self._holders.values(), strict=True)))
        export = tool(
            "Export this list as CSV",
            "tray-arrow-down",
            lambda: tables[self.bar.currentIndex()].export(),
        )
        lower = column(row(self.bar, self.phrase, export, margins=(8, 5, 8, 3)), stack)
        charts = row(spacing=0)
        for chart, titled in (
            (self.shares, [label("Coverage by", "title"), self.by]),
            (self.ambiguity, [label("Derivations of a row", "title")]),
        ):
            save = tool("Export the chart as PNG or SVG", "tray-arrow-down", chart.export)
            charts.addLayout(column(header(*titled, None, save, style="plain"), chart), 1)
        split = splitter("coverage", {frame("plain", charts): 55, frame("plain", lower): 45})
        content = column(row(*self.tiles.values(), margins=(12, 8, 12, 2)), split, grow=split)
        self.body = EmptyState(frame("plain", content), self.glyph)
        self.setLayout(column(self.banner, self.body, margins=(0, 0, 0, 3)))

    @property
    def _groups(self) -> Sequence[Group]:
        found, by = self._breakdown, self.by
        return found.by_column[by.currentText()] if by.currentIndex() else found.by_length

    def refresh(self) -> None:
        super().refresh()
        if self.drawn.changed("lines", self._coverage.lines.value):
            self._list_lines()

    def present(self, found: CoverageBreakdown, table: CorpusTable) -> None:
        self._breakdown, coverage = found, self.session.coverage.value
        assert coverage
        for status, tile in self.tiles.items():
            rows = len(coverage.rows[status])
            tile.say(percent(rows / len(table)), f"{STATUS_NAMES[status]}: {counted(rows, 'row')}")
        self.by.set_items([LENGTH, *found.by_column], self.by.currentText())
        self._draw()
        sizes = ((group.title, len(group.rows)) for group in found.by_ambiguity)
        self.ambiguity.draw([Bar(title, size, count_text(size), "bar") for title, size in sizes])
        self._fill(
            self.causes,
            "Every row is fully covered",
            Column("Why a row is not fully covered", [group.title for group in found.by_cause]),
            Column("Rows", [len(group.rows) for group in found.by_cause], "link", 7, count_text),
        )
        self._fill(self.unused, "Every rule is used", Column("Rule", found.unused, "code"))
        self.bar.setTabText(2, f"Unused rules ({count_text(len(found.unused))})")

    def _draw(self) -> None:
        groups = self._groups
        self.shares.select(None)
        bars = [
            Bar(g.title, 100 * g.share, f"{g.share:.0%} of {count_text(len(g.rows))}", "bar")
            for g in groups[:_MOST_BARS]
        ]
        self.shares.draw(bars)
        self._fill(
            self.groups,
            "",
            Column(self.by.currentText().capitalize(), [group.title for group in groups]),
            Column("Rows", [len(group.rows) for group in groups], "link", 6, count_text),
            Column(
                STATUS_NAMES["full"], [group.full for group in groups], "number", 10, count_text
            ),
            Column(
                STATUS_NAMES["partial"],
                [group.partial for group in groups],
                "number",
                10,
                count_text,
            ),
            Column(
                STATUS_NAMES["none"], [group.none for group in groups], "number", 10, count_text
            ),
            Column("Coverage", [group.share for group in groups], "bar", 16, percent),
        )

    def _list_lines(self) -> None:
        lines = self._coverage.lines.value
        found = lines or []
        self._fill(
            self.lines,
            "Type a phrase to see it in every sentence" if lines is None else "No sentence has it",
            row_column([line.row for line in found]),
            Column("Before", [line.before for line in found], "leading"),
            Column("Phrase", [line.words for line in found], "code", 16),
            Column("After", [line.after for line in found]),
        )
        count = count_text(len(found)) + ("+" if len(found) == MOST_LINES else "")
        self.bar.setTabText(3, f"Concordance ({count})" if found else "Concordance")

    def _fill(self, table: TableView, empty: str, *columns: Column) -> None:
        table.fill(*columns)
        self._holders[table].show_content_if(table.source.total, empty)

    def _typed(self) -> None:
        self.bar.setCurrentIndex(3)
        self._pause.start()

    def _group_picked(self, at: int) -> None:
        self._show(self.by.currentText(), self._groups[at])

    def _line_picked(self, at: int) -> None:
        lines = self._coverage.lines.value or []
        self.session.select_row(lines[at].row)
        rows = sorted({line.row for line in lines})
        self.show_rows(f"Sentences with “{self.phrase.text().strip()}”", rows)

    def _show(self, measure: str, group: Group) -> None:
        title = f"{measure.capitalize()}: {group.title}" if measure else group.title
        self.show_rows(title, group.rows)

    def _show_status(self, status: str) -> None:
        if coverage := self.session.coverage.value:
            self.show_rows(f"Rows that are {STATUS_NAMES[status].lower()}", coverage.rows[status])
