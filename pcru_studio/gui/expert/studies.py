"""The Studies page: taking in a rating study's ratings, and its results."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QColor, QShowEvent
from PySide6.QtWidgets import QMenu

from pcru_studio.engine.errors import PcruError
from pcru_studio.evaluation.reports.colours import colour
from pcru_studio.evaluation.studies.rater_pages import write_pages
from pcru_studio.evaluation.studies.rating import RatingSession
from pcru_studio.evaluation.studies.ratings_file import Receipt
from pcru_studio.evaluation.studies.study import SCALE
from pcru_studio.gui.hub import Hub
from pcru_studio.gui.panel import Panel, Results
from pcru_studio.gui.task import Task
from pcru_studio.gui.widgets import saving
from pcru_studio.gui.widgets.chart import Bar, BarChart, GroupedBarChart, Series
from pcru_studio.gui.widgets.controls import Combo, button, label, tool
from pcru_studio.gui.widgets.layouts import column, frame, header, page_bar, splitter
from pcru_studio.gui.widgets.notices import EmptyState, complain, inform, listed
from pcru_studio.gui.widgets.result_table import ResultView, export_results
from pcru_studio.workspace.jobs import expert
from pcru_studio.workspace.pages import PageId
from pcru_studio.workspace.status import Status
from pcru_studio.workspace.studies import StudiesState
from .new_study import STUDY
from .rating import RatingDialog

_QUESTION = "What do experts think?"
_INVITATION = (
    "Experts rate texts without knowing which system wrote them. Each gets one page that works "
    "offline, and sends a small file back."
)


class StudiesPage(Panel):
    page_id = PageId.STUDIES
    title = "Studies"
    glyph = "account-check-outline"

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self._studies = studies = self.session.feature(StudiesState)
        self._task = Task(self, hub, "Importing ratings", "The ratings were not imported.")
        self.names = Combo("Study", 16)
        self.names.activated.connect(lambda at: studies.choose(studies.paths[at]))
        self.import_button = button("Import ratings…", self.import_ratings, "import")
        self.raters = QMenu(self)
        self.raters.aboutToShow.connect(self._list_raters)
        self.rate = button("Rate here", self.raters, "star-outline")
        menu = QMenu(self)
        menu.addAction("New study…", hub.command("new_study"))
        menu.addAction("Open a study…", self.open_study)
        menu.addAction("Write the raters' pages again…", self._write_pages)
        menu.addAction("Export the tables…", self._export)
        menu.addAction("Remove from the project", studies.remove)
        more = tool("More for this study", "dots-horizontal", menu)
        self._top = header(self.names, None, self.import_button, self.rate, more, style="plain")
        self.views, self.criterion = Combo("Table", 34), Combo("Criterion", 12)
        self.views.activated.connect(self._list)
        self.criterion.activated.connect(self._draw)
        self.table, self.note = ResultView("Ratings"), label(kind="muted", wrap=True)
        self.note.setContentsMargins(12, 4, 12, 6)
        self.means, self.counts = BarChart("Mean ratings"), GroupedBarChart("Ratings given")
        self.means.end = SCALE[-1]
        self.bar, stack = page_bar("Chart", {"Means": self.means, "Distribution": self.counts})
        save = tool(
            "Export the chart",
            "tray-arrow-down",
            lambda: (self.means, self.counts)[self.bar.currentIndex()].export(),
        )
        above = frame("plain", column(header(self.views, None), self.table, self.note))
        top = header(self.bar, self.criterion, None, save, style="plain")
        self._charts = frame("plain", column(top, stack))
        parts = splitter("studies", {above: 52, self._charts: 48})
        self.body = EmptyState(parts, self.glyph)
        self.setLayout(column(self.banner, self._top, self.body, margins=(0, 0, 0, 4)))

    def results(self) -> Results:
        return [self._studies.findings]

    def status(self) -> Status:
        """Never stale: ratings are of the texts as they were, whatever the grammar is now."""
        return Status("updating" if self._studies.findings.running else "current")

    def showEvent(self, event: QShowEvent) -> None:
        self._studies.watched = True
        self.session.refresh()
        super().showEvent(event)

    def refresh(self) -> None:
        studies, found = self._studies, self._studies.findings.value
        path, error = studies.chosen, studies.findings.error
        self._top.setVisible(path is not None)
        self.import_button.setEnabled(bool(found) and not error)
        self.rate.setEnabled(bool(found) and not error)
        self.explained = not (path and found) or bool(error)
        if path is None:
            offer = ("New study…", self.hub.command("new_study"))
            if self.session.corpus.value:
                self.body.say(_QUESTION, _INVITATION, offer)
            else:
                self.body.say(_QUESTION, f"{_INVITATION} It needs a corpus.")
            return
        self.names.set_items([each.name for each in studies.paths], studies.paths.index(path))
        if error or found is None:
            self.drawn.changed("found")
            self.body.say("The study cannot be read" if error else "Reading the study…", error)
        elif self.drawn.changed("found", found):
            self._present(found)

    def open_study(self) -> None:
        if path := saving.ask_to_open(self, "Open a study", [STUDY]):
            self._studies.choose(path)
            self.hub.show_page(self.page_id)

    def import_ratings(self) -> None:
        if files := saving.ask_for_files(self, "Import ratings", [("Ratings", [".json"])]):
            self._task.run(expert.import_ratings, self._studies.chosen, files, done=self._imported)

    def _imported(self, receipts: Sequence[Receipt]) -> None:
        self.session.refresh()
        ordered = sorted(receipts, key=lambda each: (each.status == "complete", not each.refused))
        notes = [f"{each.path.name}, {each.status}: {each.message}" for each in ordered]
        taken = sum(each.status in ("complete", "partial") for each in receipts)
        tell = complain if any(each.refused for each in receipts) else inform
        tell(self, f"{taken} of {len(receipts)} taken in.", listed(notes, 12))

    def _present(self, found: expert.Findings) -> None:
        self.body.show_content()
        self.views.set_items([table.title for table in found.tables])
        self.criterion.set_items([each.criterion for each in found.analysis.findings])
        self._charts.setVisible(bool(found.analysis.findings))
        self._list()
        self._draw()

    def _list(self) -> None:
        if found := self._studies.findings.value:
            table = found.tables[self.views.currentIndex()]
            self.table.present(table)
            self.note.setText(table.note or found.summary)

    def _draw(self) -> None:
        found = self._studies.findings.value
        if not (found and found.analysis.findings):
            return
        finding, bars = found.analysis.findings[self.criterion.currentIndex()], []
        for name, ratings in finding.systems.items():
            mean, margin = ratings.estimate.mean, ratings.estimate.margin
            figure = f"{mean:.2f}  {ratings.subsets}"
            bars.append(Bar(name, mean, figure, QColor(colour(name)), margin))
        self.means.draw(bars)
        series = [Series(n, finding.systems[n].counts, QColor(colour(n))) for n in finding.by_mode]
        self.counts.draw(list(map(str, SCALE)), series, "Rating", "Times given")

    def _list_raters(self) -> None:
        self.raters.clear()
        found = self._studies.findings.value
        for number, rater in enumerate(found.analysis.study.raters if found else (), 1):
            text = f"As Rater {number} ({rater.status})"
            self.raters.addAction(text, partial(self._rate_as, number)).setEnabled(
                not rater.finished
            )

    def _rate_as(self, number: int) -> None:
        assert self._studies.chosen
        try:
            dialog = RatingDialog(self, RatingSession(self._studies.chosen, number))
        except PcruError as error:
            complain(self, "The study was not opened.", str(error))
        else:
            dialog.finished.connect(lambda: self.session.refresh())
            dialog.open()

    def _write_pages(self) -> None:
        found = self._studies.findings.value
        if found and (folder := saving.ask_for_folder(self, "Choose a folder for the pages")):
            try:
                written = write_pages(found.analysis.study, folder)
                inform(self, f"{len(written)} pages are in {folder}.", "Send one to each rater.")
            except PcruError as error:
                complain(self, "The pages were not written.", str(error))

    def _export(self) -> None:
        if found := self._studies.findings.value:
            export_results(self, "ratings", found.tables)
