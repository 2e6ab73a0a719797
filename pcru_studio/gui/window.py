"""The main window. It only places the parts; each keeps itself in step with the session."""

from pathlib import Path

from PySide6.QtCore import QMimeData, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow

from pcru_studio.gui import icons
from pcru_studio.gui.corpus.changes import ChangesPage
from pcru_studio.gui.corpus.coverage import CoveragePage
from pcru_studio.gui.corpus.sentences import SentencesPage
from pcru_studio.gui.corpus.suggestions import SuggestionsPage
from pcru_studio.gui.evaluation.scores import ScoresPage
from pcru_studio.gui.expert.studies import StudiesPage
from pcru_studio.gui.generation.panel import GenerationPanel
from pcru_studio.gui.grammar.map import MapPage
from pcru_studio.gui.grammar.outline import OutlinePage
from pcru_studio.gui.hub import Hub
from pcru_studio.gui.inspector.panel import Inspector
from pcru_studio.gui.panel import Panel
from pcru_studio.gui.rules.panel import RulesPanel
from pcru_studio.gui.shell import preferences
from pcru_studio.gui.shell.commands import Commands
from pcru_studio.gui.shell.file_actions import FileActions
from pcru_studio.gui.shell.pages import Pages
from pcru_studio.gui.shell.status import StatusBar
from pcru_studio.gui.shell.tabs import Tabs
from pcru_studio.gui.training.panel import TrainingPanel
from pcru_studio.gui.widgets.parts import column, frame, splitter
from pcru_studio.project.open_files import first_example


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.hub = hub = Hub(self)
        self.session = hub.session
        self.rules = RulesPanel(hub)
        self.inspector = Inspector(hub)
        self.corpus = SentencesPage(hub)
        self.training = TrainingPanel(hub)
        self.generation = GenerationPanel(hub)
        corpus = [self.corpus, CoveragePage(hub), SuggestionsPage(hub), ChangesPage(hub)]
        tabs = [
            Pages(hub, "Corpus", "table-large", corpus),
            self.training,
            self.generation,
            Pages(hub, "Evaluation", "chart-box-outline", [ScoresPage(hub), StudiesPage(hub)]),
            Pages(hub, "Grammar", "graph-outline", [OutlinePage(hub), MapPage(hub)]),
        ]
        self.tabs = Tabs(hub, tabs)
        self.status = StatusBar(hub)
        self.file_actions = FileActions(self, hub)
        self.commands = Commands(self)

        down, across = Qt.Orientation.Vertical, Qt.Orientation.Horizontal
        left = splitter("left", down, {self.rules: 59, self.inspector: 41}, ruled=False)
        whole = splitter("whole", across, {left: 41, self.tabs: 59}, ruled=False)
        self.setCentralWidget(frame("plain", column(whole, margins=(8, 8, 8, 0))))
        self.setStatusBar(self.status)
        self.setWindowIcon(icons.application_icon())
        self.setAcceptDrops(True)
        self.tabs.turn_to(preferences.restore_layout(self))
        self.rules.editor.setFocus()
        self.file_actions.saved.connect(lambda message: self.status.showMessage(message, 4000))
        hub.changed.connect(self._show_title)

    def start(self, path: Path | None = None) -> None:
        """Open the named file, or else the last project, or else the first example."""
        if self.file_actions.recover(path):
            return
        last = [recent for recent in preferences.recent()[:1] if recent.exists()]
        wanted = [path] if path else last
        if not any(map(self.file_actions.open, [*wanted, first_example()])):
            self.file_actions.new()

    def page(self, title: str) -> Panel:
        """Turn to a tab or a page, and give it."""
        self.tabs.turn_to(title)
        return self.tabs.current.shown

    def go_to_tab(self, title: str) -> None:
        self.tabs.turn_to(title)
        self.tabs.bar.setFocus()

    def train(self) -> None:
        self.tabs.turn_to(self.training.title)
        self.session.train()

    def reroll(self) -> None:
        self.tabs.turn_to(self.generation.title)
        self.generation.inputs.next_seed()

    def restyle(self) -> None:
        icons.recolour(self)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _files(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = _files(event.mimeData())
        event.acceptProposedAction()
        # Opening may ask a question, and the file manager waits until this returns.
        QTimer.singleShot(0, self, lambda: self.file_actions.open_dropped(paths))

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.file_actions.may_discard():
            preferences.save_layout(self, self.tabs.current.title)
            self.file_actions.close()
            self.session.close()
        else:
            event.ignore()

    def _show_title(self) -> None:
        files = self.session.files
        self.setWindowTitle(f"{files.name}{' (example)' * files.example}[*] — pCRU Studio")
        self.setWindowModified(files.modified)


def _files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
