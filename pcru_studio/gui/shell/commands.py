"""Every command, with its place in the menus and the toolbar."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSize, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QMenu, QSizePolicy, QToolBar, QToolButton, QWidget

from pcru_studio.gui import icons, keys, theme
from pcru_studio.gui.conversion import commands as conversion_commands
from pcru_studio.gui.corpus import commands as corpus_commands
from pcru_studio.gui.drafting import commands as drafting_commands
from pcru_studio.gui.evaluation import commands as evaluation_commands
from pcru_studio.gui.expert import commands as expert_commands
from pcru_studio.gui.generation import commands as generation_commands
from pcru_studio.gui.manual import commands as manual_commands
from pcru_studio.gui.rules import commands as rules_commands
from pcru_studio.gui.shell import preferences
from pcru_studio.gui.widgets.text import caption
from pcru_studio.project.open_files import examples
from pcru_studio.wind.gui import commands as systems_commands

if TYPE_CHECKING:
    from pcru_studio.gui.window import MainWindow

# "-" is a separator, a name that starts with ">" is a submenu, and one in braces is a group that
# a feature fills.
MENUS = {
    "&File": "new {draft} open >recent >examples {import} - save save_project_as save_grammar_as "
    "{saving} - {export} - quit",
    "&Edit": "undo redo - cut copy paste select_all - {editing}",
    "&Go": "{navigation} next_problem",
    "&Corpus": "open_corpus map_columns reload_corpus remove_corpus - {suggestions} - {chunks} "
    "- {wind}",
    "&Model": "train cancel - reroll {debugging} - {evaluation} {alignment}",
    "E&xpert": "{expert}",
    "&View": "rules {tabs} inspector - {view} dark reset_layout",
    "&Help": "{help}",
}
FEATURES = (
    rules_commands,
    corpus_commands,
    conversion_commands,
    drafting_commands,
    generation_commands,
    evaluation_commands,
    systems_commands,
    expert_commands,
    manual_commands,
)
TOOLBAR = "new open save - undo redo - open_corpus train reroll - present export_generator"
WITH_TEXT = ("open", "save", "open_corpus", "train", "reroll", "present", "export_generator")


class Commands(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.window, self._session = window, window.hub.session
        self._groups: defaultdict[str, str] = defaultdict(str)
        self._conditions: dict[str, Callable[[], object]] = {}
        self.actions: dict[str, QAction] = {}
        self.recent, self.examples = QMenu("Open &Recent", window), QMenu("Open &Example", window)
        self._define_files()
        self._define_editing()
        self._define_the_rest()
        for feature in FEATURES:
            feature.define(self)
        self._fill_menus()
        self._fill_toolbar()
        window.hub.command_wanted.connect(lambda name: self.actions[name].trigger())
        window.hub.changed.connect(self._enable)
        self._enable()

    def add(
        self,
        name: str,
        text: str,
        does: Callable[[], object],
        glyph: str = "",
        *,
        group: str = "",
        enabled: Callable[[], object] | None = None,
    ) -> QAction:
        """`name` finds its keys and `group` its place. `enabled` is asked after every change."""
        self._groups[group] += f" {name}"
        if enabled:
            self._conditions[name] = enabled
        action = self.actions[name] = QAction(text, self.window)
        action.triggered.connect(lambda: does())
        if glyph:
            icons.give(action, glyph)
        action.setShortcuts(keys.shortcuts(name))
        plain = text.replace("&", "").rstrip("…")
        action.setIconText(plain)
        action.setToolTip(keys.with_key(plain, name))
        return action

    def once_enabled(self, name: str) -> None:
        action, once = self.actions[name], Qt.ConnectionType.SingleShotConnection
        action.enabledChanged.connect(lambda: QTimer.singleShot(0, action, action.trigger), once)

    def separate(self, group: str) -> None:
        self._groups[group] += " -"

    def _define_files(self) -> None:
        add, file_actions = self.add, self.window.file_actions
        add("new", "&New Grammar", file_actions.new, "file-plus-outline")
        add("open", "&Open…", file_actions.ask_and_open, "folder-open-outline")
        add("save", "&Save", file_actions.save, "content-save-outline")
        add("save_project_as", "Save &Project As…", file_actions.save_project_as)
        add("save_grammar_as", "Save &Grammar As…", file_actions.save_grammar_as)
        add("quit", "&Quit", self.window.close).setMenuRole(QAction.MenuRole.QuitRole)
        add("open_corpus", "&Open Corpus…", file_actions.ask_and_open_corpus, "table-plus")
        add("map_columns", "Choose &Columns…", file_actions.map_columns, "view-column-outline")
        add("reload_corpus", "&Read the File Again", file_actions.reload_corpus, "refresh")
        add("remove_corpus", "Re&move from the Project", self._session.remove_corpus)
        self.recent.aboutToShow.connect(self._list_recent)
        for path in examples():
            self._add_file(self.examples, path.stem.replace("-", " ").capitalize(), path)

    def _define_editing(self) -> None:
        add, rules = self.add, self.window.rules
        undo = add("undo", "&Undo", rules.editor.undo, "undo")
        redo = add("redo", "&Redo", rules.editor.redo, "redo")
        for action, signal in (
            (undo, rules.editor.undoAvailable),
            (redo, rules.editor.redoAvailable),
        ):
            action.setEnabled(False)
            signal.connect(action.setEnabled)
        add("cut", "Cu&t", partial(_in_focus, "cut"), "content-cut")
        add("copy", "&Copy", partial(_in_focus, "copy"), "content-copy")
        add("paste", "&Paste", partial(_in_focus, "paste"), "content-paste")
        add("select_all", "Select &All", partial(_in_focus, "selectAll"))
        add("next_problem", "&Next Problem", rules.next_problem, "alert-outline")
        add("problems", "First Problem", rules.first_problem)

    def _define_the_rest(self) -> None:
        add, window, session = self.add, self.window, self._session
        add("train", "&Train", window.train, "play-outline")
        add("cancel", "&Cancel", session.cancel, "stop")
        add("resume", "Try Again", session.resume)
        add("reroll", "&Re-roll", window.reroll, "dice-5-outline")
        add("rules", "&Rules", window.rules.editor.setFocus, "code-braces")
        for panel in window.tabs.panels:
            go = partial(window.go_to_tab, panel.title)
            add(panel.title, f"&{panel.title}", go, panel.glyph, group="tabs")
        add("inspector", "&Inspector", window.inspector.take_focus, "information-outline")
        dark = add("dark", "&Dark Theme", self._switch_theme, "weather-night")
        dark.setCheckable(True)
        dark.setChecked(theme.current() is theme.DARK)
        dark.setIconVisibleInMenu(False)
        add("reset_layout", "Reset &Layout", partial(preferences.reset_layout, window))

    def _fill_menus(self) -> None:
        for title, names in MENUS.items():
            menu = self.window.menuBar().addMenu(title)
            for name in names.format_map(self._groups).split():
                if name == "-":
                    menu.addSeparator()
                elif name.startswith(">"):
                    menu.addMenu(getattr(self, name[1:]))
                else:
                    menu.addAction(self.actions[name])

    def _fill_toolbar(self) -> None:
        bar = QToolBar("Toolbar", movable=False)
        bar.setIconSize(QSize(19, 19))
        bar.toggleViewAction().setVisible(False)
        for name in TOOLBAR.split():
            bar.addSeparator() if name == "-" else bar.addAction(self.actions[name])
        for name in WITH_TEXT:
            if isinstance(button := bar.widgetForAction(self.actions[name]), QToolButton):
                button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        bar.addWidget(gap)
        bar.addActions([self.actions["dark"], self.actions["manual"]])
        self.window.addToolBar(bar)

    def _enable(self) -> None:
        session = self._session
        has_corpus = session.files.corpus is not None
        for name, enabled in {
            **dict.fromkeys(("map_columns", "reload_corpus", "remove_corpus"), has_corpus),
            "train": session.can_train,
            "cancel": bool(session.running),
            "reroll": session.grammar is not None,
            "next_problem": bool(session.problems),
            **{name: bool(condition()) for name, condition in self._conditions.items()},
        }.items():
            self.actions[name].setEnabled(enabled)

    def _list_recent(self) -> None:
        self.recent.clear()
        paths = preferences.recent()
        for path in paths:
            self._add_file(self.recent, f"{path.name}  —  {path.parent}", path)
        if paths:
            self.recent.addSeparator()
            self.recent.addAction("Clear the List", lambda: preferences.set_recent([]))
        else:
            self.recent.addAction("Nothing yet").setEnabled(False)

    def _add_file(self, menu: QMenu, title: str, path: Path) -> None:
        menu.addAction(caption(title), lambda: self.window.file_actions.open(path))

    def _switch_theme(self) -> None:
        preferences.choose_theme(theme.DARK if self.actions["dark"].isChecked() else theme.LIGHT)


def _in_focus(method: str) -> None:
    if does := getattr(QApplication.focusWidget(), method, None):
        does()
