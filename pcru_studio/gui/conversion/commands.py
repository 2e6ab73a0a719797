"""Importing another tool's grammar as a new, unsaved one."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from pcru_studio.authoring.conversion.convert import SUFFIXES, Conversion, convert_file
from pcru_studio.gui.widgets.notices import complain
from pcru_studio.gui.widgets.saving import ask_to_open
from pcru_studio.workspace.project_files import GRAMMAR_SUFFIX, ProjectFiles
from pcru_studio.workspace.results import Result
from pcru_studio.workspace.wording import counted

if TYPE_CHECKING:
    from pcru_studio.gui.shell.commands import Commands
    from pcru_studio.gui.window import MainWindow

NOTES_SHOWN = 8


class Importer(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, session = window, window.session
        self._converted: Result[Conversion] = session.add("Importing", session.long_jobs)
        self._path = Path()
        window.hub.changed.connect(self._look)

    def ask(self) -> None:
        kinds = [("NLTK and Tracery grammars", [*SUFFIXES, ".txt"])]
        if path := ask_to_open(self._window, "Import a grammar", kinds):
            self._path = path
            self._converted.clear()
            self._converted.want(path, convert_file, path, None)
            self._window.hub.changed.emit()

    def _look(self) -> None:
        done, error = self._converted.value, self._converted.error
        if done or error:
            self._converted.clear()
        if error:
            complain(self._window, "The grammar was not imported.", error)
        elif done:
            # Opening may ask a question, which must not hold up the other listeners.
            QTimer.singleShot(0, self, lambda: self._open(done))

    def _open(self, done: Conversion) -> None:
        window, name = self._window, self._path.stem + GRAMMAR_SUFFIX
        if not window.filing.may_discard():
            return
        window.filing.show(ProjectFiles.unsaved_grammar(name, done.text))
        summary = f"Imported {counted(done.rules, 'rule')} from {self._path.name}"
        window.status.showMessage(summary, 6000)
        if done.notes:
            notes = [f"• {note[:300]}" for note in done.notes[:NOTES_SHOWN]]
            notes.append("\nThe full list stands at the top of the grammar.")
            complain(window, f"{summary}, but not all as it was.", "\n".join(notes))


def define(commands: "Commands") -> None:
    importer = Importer(commands.window)
    text = "&Import NLTK or Tracery Grammar…"
    commands.add("import_grammar", text, importer.ask, "import", group="import")
