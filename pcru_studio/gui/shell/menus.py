"""The menus and the toolbar: where each command stands."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolBar, QToolButton, QWidget

from pcru_studio.gui.commands import Commands
from pcru_studio.gui.widgets.text import caption
from pcru_studio.project.examples import examples
from . import preferences
from .file_actions import FileActions

# "-" is a separator, a name that starts with ">" is a submenu, and one in braces is a group that
# a feature fills.
MENUS = {
    "&File": "welcome - new {draft} open >recent >examples {import} - save save_project_as "
    "save_grammar_as revert - {export} - quit",
    "&Edit": "undo redo - cut copy paste select_all - {editing}",
    "&Go": "{navigation}",
    "&Corpus": "open_corpus map_columns reload_corpus remove_corpus - {suggestions} - {chunks} "
    "- {domain}",
    "&Model": "train cancel - reroll {debugging} - {evaluation}",
    "E&xpert": "{expert}",
    "&View": "rules {tabs} inspector - {view} dark reset_layout",
    "&Help": "{help}",
}
TOOLBAR = "new open save - undo redo - open_corpus train reroll - present export_generator"
WITH_TEXT = ("open", "save", "open_corpus", "train", "reroll", "present", "export_generator")


def fill_menus(commands: Commands, file_actions: FileActions) -> None:
    window = commands.window
    recent, bundled = QMenu("Open &Recent", window), QMenu("Open &Example", window)
    submenus = {">recent": recent, ">examples": bundled}
    recent.aboutToShow.connect(partial(_list_recent, recent, file_actions))
    bundled.setToolTipsVisible(True)
    for example in examples():
        _add_file(bundled, example.title, example.path, file_actions).setToolTip(example.summary)
    for title, names in MENUS.items():
        menu = window.menuBar().addMenu(title)
        for name in names.format_map(commands.groups).split():
            if name == "-":
                menu.addSeparator()
            elif name in submenus:
                menu.addMenu(submenus[name])
            else:
                menu.addAction(commands.actions[name])


def fill_toolbar(commands: Commands) -> QToolBar:
    bar = QToolBar("Toolbar", movable=False)
    bar.setIconSize(QSize(19, 19))
    bar.toggleViewAction().setVisible(False)
    for name in TOOLBAR.split():
        bar.addSeparator() if name == "-" else bar.addAction(commands.actions[name])
    for name in WITH_TEXT:
        if isinstance(button := bar.widgetForAction(commands.actions[name]), QToolButton):
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    gap = QWidget()
    gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
    bar.addWidget(gap)
    bar.addActions([commands.actions["dark"], commands.actions["manual"]])
    commands.window.addToolBar(bar)
    return bar


def _list_recent(menu: QMenu, file_actions: FileActions) -> None:
    menu.clear()
    paths = preferences.recent()
    for path in paths:
        _add_file(menu, f"{path.name}  —  {path.parent}", path, file_actions)
    if paths:
        menu.addSeparator()
        menu.addAction("Clear the List", lambda: preferences.set_recent([]))
    else:
        menu.addAction("Nothing yet").setEnabled(False)


def _add_file(menu: QMenu, title: str, path: Path, file_actions: FileActions) -> QAction:
    return menu.addAction(caption(title), lambda: file_actions.open(path))
