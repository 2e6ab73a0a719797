"""The Expert menu, and exporting the generator."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from pcru_studio.engine.corpus import writing
from pcru_studio.engine.corpus.files import ColumnMapping
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.model.modes import MODES
from pcru_studio.engine.systems.model_file import SUFFIX
from pcru_studio.evaluation.presentation.stored import approved_rows
from pcru_studio.gui.commands import Commands
from pcru_studio.gui.hub import Hub
from pcru_studio.gui.task import Task
from pcru_studio.gui.widgets.notices import complain
from pcru_studio.gui.widgets.saving import ask_to_save
from pcru_studio.project.project_file import CorpusEntry
from pcru_studio.project.reports import ReportRequest
from pcru_studio.project.shipping import MODE
from pcru_studio.project.text_sources import TextSources
from pcru_studio.workspace.expectations import Expectations
from pcru_studio.workspace.jobs import expert
from pcru_studio.workspace.pages import PageId
from pcru_studio.workspace.studies import StudiesState
from .export import ExportDialog, ExportedDialog
from .new_study import NewStudyDialog
from .presentation import Presentation
from .studies import StudiesPage


class Expert(QObject):
    def __init__(self, window: QWidget, hub: Hub) -> None:
        super().__init__(window)
        self._window, self._hub, self._session = window, hub, hub.session
        self.presentation: Presentation | None = None
        self._saving = Task(window, hub, "Saving", "The file was not saved.")
        self._reporting = Task(window, hub, "Writing the report", "No report was written.")

    @property
    def approved(self) -> list[Row]:
        return approved_rows(self._session.feature(Expectations).all)

    def present(self) -> None:
        self.presentation = self.presentation or Presentation(self._window, self._hub)
        if self._session.model.halted:
            self._session.train()
        self.presentation.begin()

    def add_approved(self) -> None:
        """Save a copy of the corpus with the expert's approved texts, and use it in its place."""
        session, window = self._session, self._window
        name, kinds = f"{session.files.name}-approved.csv", [("Corpus", writing.SUFFIXES)]
        if path := ask_to_save(window, "Save the corpus with the expert's texts", name, kinds):
            table = session.corpus.value
            commas = table and table.decimal_commas and path.suffix.lower() == ".csv"
            mapping = ColumnMapping(decimal="comma" if commas else None)
            entry = CorpusEntry(path.absolute(), mapping, TextSources.of(session.files).synthetic)
            arguments = path, self.approved, table
            self._saving.run(
                expert.keep_approved, *arguments, done=lambda _: session.use_corpus(entry)
            )

    def report(self) -> None:
        session, window, files = self._session, self._window, self._session.files
        path = ask_to_save(window, "Save the report", f"{files.name}.html", [("Page", [".html"])])
        if path and session.grammar:
            studies = session.feature(StudiesState).paths
            request = ReportRequest(files.name, TextSources.of(files), files.extra, studies)
            model = session.model.value.file if session.model.value else None
            found = session.grammar.files, model, session.corpus.value, session.coverage.value
            said = partial(self._hub.say, f"Saved {path.name}")
            self._reporting.run(expert.report, path, request, *found, done=lambda _: said())

    def export(self) -> None:
        ExportDialog(self._window, self._hub, self._export_in).open()

    def _export_in(self, mode: str) -> bool:
        session, window = self._session, self._window
        trained, name = session.model.value, session.files.name + SUFFIX
        path = ask_to_save(window, "Export the generator", name, [("Model", [SUFFIX])])
        if not (path and session.grammar):
            return False
        session.set_extra(MODE, "" if mode == MODES[0] else mode)
        sample = trained.sample.values() if trained else ()
        rows = [*filter(None, [session.row]), *sample, Row(input=session.grammar.example)]
        studies, file = session.feature(StudiesState).paths, trained.file if trained else None
        arguments = path, session.grammar.files, file, mode, rows, studies
        self._saving.run(
            expert.export, *arguments, done=lambda done: ExportedDialog(window, path, done).open()
        )
        return True


def define(commands: Commands, studies_page: StudiesPage) -> None:
    window, hub, session = commands.window, commands.hub, commands.hub.session
    actions = Expert(window, hub)

    def add(name: str, text: str, does: Callable[[], object], glyph: str = "", **more: Any) -> None:
        def guarded() -> None:
            try:
                does()
            except PcruError as error:  # the project's file has been spoilt by hand
                complain(window, "This could not be done.", str(error))

        commands.add(name, text, guarded, glyph, **{"group": "expert", **more})

    def studies() -> StudiesPage:
        hub.show_page(PageId.STUDIES)
        return studies_page

    def has_no_errors() -> bool:
        return session.grammar is not None and not session.has_errors

    add("present", "&Present", actions.present, "presentation", enabled=lambda: session.grammar)
    add(
        "add_approved",
        "Add the Expert's &Texts to the Corpus…",
        actions.add_approved,
        enabled=lambda: actions.approved,
    )
    commands.separate("expert")
    add(
        "new_study",
        "&New Rating Study…",
        lambda: NewStudyDialog(window, hub).open(),
        "account-check-outline",
        enabled=lambda: has_no_errors() and session.corpus.value,
    )
    add("open_study", "&Open a Study…", lambda: studies().open_study())
    add(
        "import_ratings",
        "&Import Ratings…",
        lambda: studies().import_ratings(),
        "import",
        enabled=lambda: session.feature(StudiesState).chosen,
    )
    commands.separate("expert")
    add(
        "report",
        "Write a &Report…",
        actions.report,
        "file-chart-outline",
        enabled=lambda: session.can_export,
    )
    add(
        "export_generator",
        "&Export Generator…",
        actions.export,
        "tray-arrow-down",
        group="export",
        enabled=lambda: session.can_export,
    )
