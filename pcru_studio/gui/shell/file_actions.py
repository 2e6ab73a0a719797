"""Opening and saving: the dialogs, the questions and the messages."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QMessageBox, QWidget

from pcru_studio.engine.corpus.files import SUFFIXES, FilePreview
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.systems.model_file import SUFFIX as MODEL_SUFFIX
from pcru_studio.gui.corpus.choose_columns import ChooseColumnsDialog
from pcru_studio.gui.hub import Hub
from pcru_studio.gui.task import Task
from pcru_studio.gui.widgets.notices import complain, message_box
from pcru_studio.gui.widgets.saving import ask_to_open, ask_to_save, remember_folder
from pcru_studio.project import project_file
from pcru_studio.project.open_files import GRAMMAR_SUFFIX, ProjectFiles
from pcru_studio.project.project_file import CorpusEntry
from pcru_studio.workspace.jobs import corpora
from pcru_studio.workspace.pages import PageId
from . import preferences
from .autosave import Autosaver

PROJECT = ("Project", [project_file.SUFFIX])
GRAMMAR = ("Grammar", [GRAMMAR_SUFFIX])
OPENED = ("Projects and grammars", [project_file.SUFFIX, GRAMMAR_SUFFIX])
CORPORA = ("Corpora", SUFFIXES)
Answer = QMessageBox.StandardButton
POLL = 1000  # milliseconds between autosaves, and between checks for changes on disk


class FileActions(QObject):
    """The File menu's actions. False means that one was cancelled, or failed and has said so."""

    def __init__(self, window: QWidget, hub: Hub) -> None:
        super().__init__(window)
        self._window, self._hub, self._session = window, hub, hub.session
        self._reading = Task(
            window, hub, "Reading the corpus", "The corpus was not opened.", reads=True
        )
        self._say = partial(hub.say, milliseconds=4000)
        self.autosaver = Autosaver(self)
        self.autosaver.failed.connect(self._say)
        self._poller = QTimer(self, interval=POLL)
        self._poller.timeout.connect(self.poll)

    def poll(self) -> None:
        self._session.notice_disk_changes()
        self.autosaver.keep(self._session.files)

    def new(self) -> None:
        if self.may_discard():
            self.show(ProjectFiles.new())

    def recover(self, path: Path | None) -> bool:
        """Open the work that a crash left unsaved: that at a path, or else the latest."""
        self._poller.start()
        if files := self.autosaver.claim(path):
            self.show(files)
        return files is not None

    def close(self) -> None:
        self._poller.stop()
        self.autosaver.drop()

    def revert(self) -> None:
        files, question = self._session.files, "Go back to what was saved?"
        choice = self._ask(question, "Every change will be lost.", Answer.Discard, Answer.Cancel)
        if choice == Answer.Discard:
            self._read(files.location) if files.location else self.show(ProjectFiles.new())

    def ask_and_open(self) -> None:
        if path := ask_to_open(self._window, "Open a project or a grammar", [OPENED]):
            self.open(path)

    def open(self, path: Path) -> bool:
        if path.suffix.lower() in SUFFIXES:
            self.open_corpus(path)
            return True
        return self.may_discard() and (self.recover(path) or self._read(path))

    def open_dropped(self, paths: Sequence[Path]) -> None:
        """Open a dropped project or grammar first, and then a corpus that was dropped with it."""
        corpora = [path for path in paths if path.suffix.lower() not in (*OPENED[1], MODEL_SUFFIX)]
        others = sorted(
            set(paths) - set(corpora), key=lambda path: path.suffix != project_file.SUFFIX
        )
        if (not others or self.open(others[0])) and corpora:
            self.open_corpus(corpora[0])

    def ask_and_open_corpus(self) -> None:
        if path := ask_to_open(self._window, "Open a corpus", [CORPORA]):
            self.open_corpus(path)

    def open_corpus(self, path: Path) -> None:
        if self._hub.welcoming:  # where no project is on show to take it
            if self.may_discard():
                self._hub.draft_wanted.emit(path)
            return
        path = path.absolute()
        known = [entry for entry in self._session.files.corpora if entry.path == path]
        self._preview_corpus(known[0] if known else CorpusEntry(path), ask=False)

    def map_columns(self) -> None:
        if entry := self._session.files.corpus:
            self._preview_corpus(entry, ask=True)

    def reload_corpus(self) -> None:
        if entry := self._session.files.corpus:
            self._session.use_corpus(entry)

    def save(self) -> bool:
        files = self._session.files
        if not self._may_overwrite():
            return False
        if files.own_path:
            return self._write(self._session.save_project, files.own_path)
        grammar = files.document.own_path
        if grammar and not self._write(self._session.save_grammar, grammar):
            return False
        if files.project_modified or (files.corpora and not grammar):
            return self.save_project_as()
        return bool(grammar) or self.save_grammar_as()

    def save_project_as(self) -> bool:
        name = self._session.files.name + project_file.SUFFIX
        path = ask_to_save(self._window, "Save the project", name, [PROJECT])
        if path is None or not self._may_overwrite(spared=self._session.files.path):
            return False
        return self._write(self._session.save_project, path)

    def save_grammar_as(self) -> bool:
        name = self._session.files.document.name
        path = ask_to_save(self._window, "Save the grammar", name, [GRAMMAR])
        if path is None or not self._may_overwrite(spared=self._session.files.document.path):
            return False
        return self._write(self._session.save_grammar, path)

    def may_discard(self) -> bool:
        """Offer to save any changes, and say whether the open work may now be replaced."""
        files = self._session.files
        if not files.modified:
            return True
        name = ", ".join(files.unsaved) or f"the project {files.name}"
        question, answers = f"Save the changes to {name}?", Answer.Save | Answer.Discard
        choice = self._ask(question, "If not, they will be lost.", answers, Answer.Save)
        return choice == Answer.Discard or (choice == Answer.Save and self.save())

    def _read(self, path: Path) -> bool:
        try:
            self.show(ProjectFiles.open(path))
        except PcruError as error:
            complain(self._window, "The file was not opened.", str(error))
            return False
        return True

    def show(self, files: ProjectFiles) -> None:
        """Replace the open work, without asking."""
        self._session.open(files)
        if files.corpus is None:
            self._hub.show_page(PageId.COMPARE)
        self._add_to_recent()
        self.poll()

    def _may_overwrite(self, spared: Path | None = None) -> bool:
        """Ask before replacing files that changed on disk. `spared` is getting a new name."""
        names = [path.name for path in self._session.files.overwritten() if path != spared]
        if not names:
            return True
        text = f"Another program has changed {', '.join(names)}."
        detail = "Saving will replace what it wrote."
        return self._ask(text, detail, Answer.Save, Answer.Cancel, save="Replace") == Answer.Save

    def _ask(self, text: str, detail: str, answers: Answer, default: Answer, save: str = "") -> int:
        """Ask a question with these answers and Cancel. `save` renames the Save button."""
        box = message_box(self._window, text, detail)
        box.setStandardButtons(answers | Answer.Cancel)
        for answer, title in (Answer.Discard, "Discard"), (Answer.Save, save):
            if title and answer in answers:
                box.button(answer).setText(title)
        box.setDefaultButton(default)
        return box.exec()

    def _write(self, write: Callable[[Path], None], path: Path) -> bool:
        try:
            write(path)
        except PcruError as error:
            complain(self._window, "The file was not saved. Your work is still here.", str(error))
            return False
        self._add_to_recent()
        self.poll()
        self._say(f"Saved {path.name}")
        return True

    def _add_to_recent(self) -> None:
        files = self._session.files
        if files.location and not files.example:
            preferences.set_recent([files.location, *preferences.recent()])
            remember_folder(files.location.parent)

    def _preview_corpus(self, entry: CorpusEntry, ask: bool) -> None:
        """Read a file's first rows, and leave the open corpus alone until that has gone well."""
        arrived = partial(self._corpus_arrived, entry, ask)
        self._reading.run(corpora.preview, entry.path, entry.mapping, done=arrived)

    def _corpus_arrived(self, entry: CorpusEntry, ask: bool, preview: FilePreview) -> None:
        if ask or self._session.needs_mapping(entry, preview):
            ChooseColumnsDialog(self._window, self._hub, entry, preview, self._use).open()
        else:
            self._use(entry)

    def _use(self, entry: CorpusEntry) -> None:
        self._session.use_corpus(entry)
        self._hub.show_page(PageId.SENTENCES)
