"""The main window. It only places the parts; each keeps itself in step with the session."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget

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
from .generation.panel import ComparePage
from .grammar.map import MapPage
from .grammar.outline import OutlinePage
from .hub import Hub
from .inspector.panel import Inspector
from .manual import commands as manual_commands
from .outputs.page import OutputsPage
from .rules import commands as rules_commands
from .rules.panel import RulesPanel
from .shell import commands as shell_commands
from .shell import menus, preferences
from .shell.file_actions import FileActions
from .shell.pages import Pages
from .shell.status import StatusBar
from .shell.tabs import Tabs
from .shell.welcome import WelcomePage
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
        self.generation = ComparePage(hub)
        self.studies = StudiesPage(hub)
        self.outputs = OutputsPage(hub)
        generation = [self.generation, self.outputs]
        evaluation = [ScoresPage(hub), self.studies]
        grammar = [OutlinePage(hub), MapPage(hub)]
        corpus = [self.corpus, CoveragePage(hub), SuggestionsPage(hub), ChangesPage(hub)]
        tabs = [
            Pages(hub, PageId.CORPUS, "Corpus", "table-large", corpus),
            self.training,
            Pages(hub, PageId.GENERATION, "Generation", self.generation.glyph, generation),
            Pages(hub, PageId.EVALUATION, "Evaluation", "chart-box-outline", evaluation),
            Pages(hub, PageId.GRAMMAR, "Grammar", "graph-outline", grammar),
        ]
        self.tabs = Tabs(hub, tabs)
        self.status = StatusBar(hub)
        self.file_actions = FileActions(self, hub)
        self.welcome = WelcomePage(hub, self.file_actions)
        self.welcome.left.connect(lambda: self._show_welcome(False))
        self._files = self.session.files  # a change of these leads from the welcome page
        self._has_project = False
        self.commands = Commands(self, hub)
        self._define_commands()

        left = splitter("left", {self.rules: 56, self.inspector: 44}, ruled=False)
        whole = splitter("whole", {left: 41, self.tabs: 59}, across=True, ruled=False)
        self._pages = QStackedWidget()
        self._pages.addWidget(frame("plain", column(whole, margins=(8, 8, 8, 0))))
        self._pages.addWidget(self.welcome)
        self.setCentralWidget(self._pages)
        self.setStatusBar(self.status)
        self.setWindowIcon(icons.application_icon())
        self.setAcceptDrops(True)
        self.tabs.turn_to(preferences.restore_layout(self))
        self.rules.editor.setFocus()
        hub.message_wanted.connect(self.status.showMessage)
        hub.changed.connect(self._follow_files)

    def start(self, path: Path | None = None, *, welcome: bool = True) -> None:
        """Open what a crash left, or the named file, or else the welcome page.

        Without `welcome`, the last project or the first example stands in for a named file.
        """
        self.session.pools.warm_up()
        if self.file_actions.recover(path):
            return
        if path is None and not welcome:
            path = next(filter(Path.exists, preferences.recent()), first_example())
        if not (path and self.file_actions.open(path)):
            self._show_welcome(True)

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
        welcome = partial(self._show_welcome, True)
        commands.add("welcome", "&Welcome Page", welcome, "home-outline")
        for define in extensions("window"):
            define(commands, file_actions)
        menus.fill_menus(commands, file_actions)
        self._toolbar = menus.fill_toolbar(commands)
        commands.update_enabled()

    def _show_welcome(self, on: bool) -> None:
        self.hub.welcoming = on
        if on:
            self.welcome.refresh(self.session.files.name if self._has_project else None)
        self._toolbar.setVisible(not on)
        self._pages.setCurrentIndex(on)
        self.welcome.take_focus() if on else self.rules.editor.setFocus()
        self.hub.changed.emit()

    def _follow_files(self) -> None:
        files = self.session.files
        if files is not self._files:
            self._files, self._has_project = files, True
            if self.hub.welcoming:
                self._show_welcome(False)
        self._has_project |= not self.hub.welcoming and bool(files.corpus or files.modified)
        if self.hub.welcoming and not self._has_project:
            self.setWindowTitle("pCRU Studio[*]")
            return
        example = " (example)" if files.example else ""
        self.setWindowTitle(f"{files.name}{example}[*] — pCRU Studio")
        self.setWindowModified(files.modified)


def _files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
