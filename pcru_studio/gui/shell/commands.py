"""The commands that belong to no one feature: files, the clipboard, jobs and the view."""

from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication

from pcru_studio.gui import theme
from pcru_studio.gui.commands import Commands
from pcru_studio.workspace.pages import PageId
from . import preferences
from .file_actions import FileActions
from .tabs import Tabs


def define(commands: Commands, file_actions: FileActions, tabs: Tabs) -> None:
    _define_files(commands, file_actions)
    _define_view(commands, tabs)
    add, session = commands.add, commands.hub.session
    add("cut", "Cu&t", partial(_in_focus, "cut"), "content-cut")
    add("copy", "&Copy", partial(_in_focus, "copy"), "content-copy")
    add("paste", "&Paste", partial(_in_focus, "paste"), "content-paste")
    add("select_all", "Select &All", partial(_in_focus, "selectAll"))

    def train() -> None:
        tabs.turn_to(PageId.TRAINING)
        session.train()

    add("train", "&Train", train, "play-outline", enabled=lambda: session.can_train)
    add("cancel", "&Cancel", session.cancel, "stop", enabled=lambda: session.running, anywhere=True)
    add("resume", "Try Again", session.resume)


def _define_files(commands: Commands, files: FileActions) -> None:
    add, session = commands.add, commands.hub.session
    add("new", "&New Grammar", files.new, "file-plus-outline", anywhere=True)
    add("open", "&Open…", files.ask_and_open, "folder-open-outline", anywhere=True)
    add("save", "&Save", files.save, "content-save-outline")
    add("save_project_as", "Save &Project As…", files.save_project_as)
    add("save_grammar_as", "Save &Grammar As…", files.save_grammar_as)
    add("revert", "Re&vert to Saved…", files.revert, enabled=lambda: session.files.modified)
    leave = add("quit", "&Quit", commands.window.close, anywhere=True)
    leave.setMenuRole(QAction.MenuRole.QuitRole)
    add("open_corpus", "&Open Corpus…", files.ask_and_open_corpus, "table-plus")
    add = partial(commands.add, enabled=lambda: session.files.corpus)
    add("map_columns", "Choose &Columns…", files.map_columns, "view-column-outline")
    add("reload_corpus", "&Read the File Again", files.reload_corpus, "refresh")
    add("remove_corpus", "Re&move from the Project", session.remove_corpus)


def _define_view(commands: Commands, tabs: Tabs) -> None:
    def go_to(tab: PageId) -> None:
        tabs.turn_to(tab)
        tabs.bar.setFocus()

    def switch_theme() -> None:
        preferences.choose_theme(theme.DARK if dark.isChecked() else theme.LIGHT)

    def reset_layout() -> None:
        preferences.reset_layout(commands.window)
        commands.hub.changed.emit()  # a page may need to fold a pane again

    for panel in tabs.panels:
        go = partial(go_to, panel.page_id)
        commands.add(f"{panel.page_id}_tab", f"&{panel.title}", go, panel.glyph, group="tabs")
    dark: QAction = commands.add(
        "dark", "&Dark Theme", switch_theme, "weather-night", anywhere=True
    )
    dark.setCheckable(True)
    dark.setChecked(theme.current() is theme.DARK)
    dark.setIconVisibleInMenu(False)
    commands.add("reset_layout", "Reset &Layout", reset_layout)


def _in_focus(method: str) -> None:
    if does := getattr(QApplication.focusWidget(), method, None):
        does()
