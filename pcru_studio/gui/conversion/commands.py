"""Importing another tool's grammar as a new, unsaved one."""

from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from pcru_studio.authoring.conversion.convert import SUFFIXES, Conversion, convert_file
from pcru_studio.engine.wording import counted
from pcru_studio.gui.commands import Commands
from pcru_studio.gui.hub import Hub
from pcru_studio.gui.shell.file_actions import FileActions
from pcru_studio.gui.task import Task
from pcru_studio.gui.widgets.notices import complain, listed
from pcru_studio.gui.widgets.saving import ask_to_open
from pcru_studio.project.open_files import GRAMMAR_SUFFIX, ProjectFiles


class Importer(QObject):
    def __init__(self, window: QWidget, hub: Hub, file_actions: FileActions) -> None:
        super().__init__(window)
        self._window, self._path = window, Path()
        self._hub, self._file_actions = hub, file_actions
        self._task = Task(window, hub, "Importing", "The grammar was not imported.")

    def ask(self) -> None:
        kinds = [("NLTK and Tracery grammars", [*SUFFIXES, ".txt"])]
        if path := ask_to_open(self._window, "Import a grammar", kinds):
            self._path = path
            self._task.run(convert_file, path, None, done=self._converted)

    def _converted(self, done: Conversion) -> None:
        # Opening may ask a question, which must not hold up the other listeners.
        QTimer.singleShot(0, self, lambda: self._open(done))

    def _open(self, done: Conversion) -> None:
        window, name = self._window, self._path.stem + GRAMMAR_SUFFIX
        if not self._file_actions.may_discard():
            return
        self._file_actions.show(ProjectFiles.unsaved_grammar(name, done.text))
        summary = f"Imported {counted(done.rules, 'rule')} from {self._path.name}"
        self._hub.say(summary)
        if done.notes:
            notes = f"{listed(done.notes)}\n\nThe full list stands at the top of the grammar."
            complain(window, f"{summary}, but not all as it was.", notes)


def define(commands: Commands, file_actions: FileActions) -> None:
    importer = Importer(commands.window, commands.hub, file_actions)
    text = "&Import NLTK or Tracery Grammar…"
    commands.add("import_grammar", text, importer.ask, "import", group="import", anywhere=True)
