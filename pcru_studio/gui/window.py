"""The main window. It only places the parts; each keeps itself in step with the session."""

from pathlib import Path

from PySide6.QtCore import QMimeData, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow

from pcru_studio.engine.extensions import extensions
from pcru_studio.project.open_files import first_example
from pcru_studio.workspace.pages import PageId
from . import icons
from .commands import Commands
from .conversion import commands as conversion_commands
from .corpus import commands as corpus_commands
from .corpus.changes import ChangesPage
from .corpus.coverage import CoveragePage
from .corpus.sentences import SentencesPage
from .corpus.suggestions import SuggestionsPage
from .drafting import commands as drafting_commands
from .evaluation import commands as evaluation_commands
from .evaluation.scores import ScoresPage
from .expert import commands as expert_commands
from .expert.studies import StudiesPage
from .generation import commands as generation_commands
from .generation.panel import GenerationPanel
from .grammar.map import MapPage
from .grammar.outline import OutlinePage
from .hub import Hub
from .inspector.panel import Inspector
from .manual import commands as manual_commands
from .rules import commands as rules_commands
from .rules.panel import RulesPanel
from .shell import commands as shell_commands
from .shell import menus, preferences
from .shell.file_actions import FileActions
from .shell.pages import Pages
from .shell.status import StatusBar
from .shell.tabs import Tabs
from .training.panel import TrainingPanel
from .widgets.layouts import column, frame, splitter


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
        self.studies = StudiesPage(hub)
        evaluation = [ScoresPage(hub), self.studies]
        grammar = [OutlinePage(hub), MapPage(hub)]
        corpus = [self.corpus, CoveragePage(hub), SuggestionsPage(hub), ChangesPage(hub)]
        tabs = [
            Pages(hub, PageId.CORPUS, "Corpus", "table-large", corpus),
            self.training,
            self.generation,
            Pages(hub, PageId.EVALUATION, "Evaluation", "chart-box-outline", evaluation),
            Pages(hub, PageId.GRAMMAR, "Grammar", "graph-outline", grammar),
        ]
        self.tabs = Tabs(hub, tabs)
        self.status = StatusBar(hub)
        self.file_actions = FileActions(self, hub)
        self.commands = Commands(self, hub)
        self._define_commands()

        left = splitter("left", {self.rules: 59, self.inspector: 41}, ruled=False)
        whole = splitter("whole", {left: 41, self.tabs: 59}, across=True, ruled=False)
        self.setCentralWidget(frame("plain", column(whole, margins=(8, 8, 8, 0))))
        self.setStatusBar(self.status)
        self.setWindowIcon(icons.application_icon())
        self.setAcceptDrops(True)
        self.tabs.turn_to(preferences.restore_layout(self))
        self.rules.editor.setFocus()
        hub.message_wanted.connect(self.status.showMessage)
        hub.changed.connect(self._show_title)

    def start(self, path: Path | None = None) -> None:
        """Open the named file, or else the last project, or else the first example."""
        if self.file_actions.recover(path):
            return
        last = [recent for recent in preferences.recent()[:1] if recent.exists()]
        wanted = [path] if path else last
        if not any(map(self.file_actions.open, [*wanted, first_example()])):
            self.file_actions.new()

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
            preferences.save_layout(self, self.tabs.current.page_id)
            self.file_actions.close()
            self.session.close()
        else:
            event.ignore()

    def _define_commands(self) -> None:
        commands, file_actions = self.commands, self.file_actions
        shell_commands.define(commands, file_actions, self.tabs)
        rules_commands.define(commands, self.rules)
        corpus_commands.define(commands)
        conversion_commands.define(commands, file_actions)
        drafting_commands.define(commands, file_actions, self.corpus)
        generation_commands.define(commands, self.generation)
        evaluation_commands.define(commands)
        expert_commands.define(commands, self.studies)
        manual_commands.define(commands)
        commands.add("inspector", "&Inspector", self.inspector.take_focus, "information-outline")
        for define in extensions("window"):
            define(commands, file_actions)
        menus.fill_menus(commands, file_actions)
        menus.fill_toolbar(commands)
        commands.update_enabled()

    def _show_title(self) -> None:
        files = self.session.files
        example = " (example)" if files.example else ""
        self.setWindowTitle(f"{files.name}{example}[*] — pCRU Studio")
        self.setWindowModified(files.modified)


def _files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
