"""The keys of every command. Qt's Ctrl is Cmd on macOS, its Alt is Option, and its Meta is Ctrl."""

import sys
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from PySide6.QtGui import QKeySequence

Standard = QKeySequence.StandardKey


class Keys(NamedTuple):
    """A command has its own keys, and then the desktop's standard ones. Menus show the first."""

    own: str = ""  # with spaces between
    standard: Standard | None = None
    on_mac: str | None = None  # replaces `own` on macOS


KEYS = {
    # Files
    "new": Keys(standard=Standard.New),
    "draft": Keys("Ctrl+Shift+N"),
    "open": Keys(standard=Standard.Open),
    "open_corpus": Keys("Ctrl+Shift+O"),
    "save": Keys(standard=Standard.Save),
    "save_project_as": Keys("Ctrl+Shift+S", Standard.SaveAs),
    "export_generator": Keys("Ctrl+E"),
    "quit": Keys("Ctrl+Q", Standard.Quit),
    # Editing
    "undo": Keys(standard=Standard.Undo),
    "redo": Keys(standard=Standard.Redo),
    "cut": Keys(standard=Standard.Cut),
    "copy": Keys(standard=Standard.Copy),
    "paste": Keys(standard=Standard.Paste),
    "select_all": Keys(standard=Standard.SelectAll),
    "find": Keys(standard=Standard.Find),
    "find_next": Keys(standard=Standard.FindNext),
    "find_previous": Keys(standard=Standard.FindPrevious),
    "replace": Keys("Ctrl+H", Standard.Replace, on_mac="Ctrl+Alt+F"),
    "complete": Keys("Ctrl+Space", on_mac="Alt+Esc"),
    "quick_fix": Keys("Alt+Return"),
    "rename": Keys("F2"),
    "toggle_comment": Keys("Ctrl+/"),
    "format": Keys("Ctrl+Shift+F"),
    # Going places
    "definition": Keys("F12"),
    "uses": Keys("Shift+F12"),
    "describe": Keys("Ctrl+K"),
    "back": Keys("Ctrl+[", Standard.Back),
    "line": Keys("Ctrl+L"),
    "bracket": Keys("Ctrl+]"),
    "next_file": Keys("Ctrl+PgDown", Standard.NextChild),
    "previous_file": Keys("Ctrl+PgUp", Standard.PreviousChild),
    "outline": Keys("Ctrl+Shift+L", on_mac="Ctrl+Alt+L"),
    "map": Keys("Ctrl+M", on_mac="Ctrl+Alt+G"),
    "expectations": Keys("Ctrl+Shift+X"),
    "problem_list": Keys("Ctrl+Shift+M", on_mac="Ctrl+Alt+P"),
    "next_problem": Keys("F8"),
    "previous_problem": Keys("Shift+F8"),
    # The corpus and the model
    "suggest": Keys("Ctrl+Shift+J"),
    "make_rule": Keys("Ctrl+Shift+R"),
    "train": Keys("Ctrl+T"),
    "cancel": Keys("Ctrl+."),
    "reroll": Keys("Ctrl+R"),
    "next_choice": Keys("F7"),
    "previous_choice": Keys("Shift+F7"),
    "evaluate": Keys("Ctrl+Shift+T"),
    # The view
    "rules": Keys("Ctrl+1"),
    "corpus_tab": Keys("Ctrl+2"),
    "training_tab": Keys("Ctrl+3"),
    "generation_tab": Keys("Ctrl+4"),
    "evaluation_tab": Keys("Ctrl+5"),
    "grammar_tab": Keys("Ctrl+6"),
    "inspector": Keys("Ctrl+I"),
    "figures": Keys("Ctrl+Shift+B"),
    "preview": Keys("Ctrl+Shift+P"),
    "wrap": Keys("Alt+Z", on_mac="Ctrl+Alt+Z"),
    "zoom_in": Keys("Ctrl++ Ctrl+=", Standard.ZoomIn),
    "zoom_out": Keys(standard=Standard.ZoomOut),
    "zoom_reset": Keys("Ctrl+0"),
    "dark": Keys("Ctrl+Shift+D"),
    "manual": Keys("F1", Standard.HelpContents),
    # The presentation
    "present": Keys("F5"),
    "next_example": Keys("PgDown"),
    "previous_example": Keys("PgUp"),
    "full_screen": Keys("F11", Standard.FullScreen, on_mac=""),
    "leave_presentation": Keys(standard=Standard.Cancel),
}

# Standard keys that the editor needs, and the Back key, which stands for two commands.
_LEFT_OUT = {"Backspace", "Ctrl+Left", "Back", "Forward"}
_LEFT_OUT_ON_MAC = {"Ctrl+Tab", "Ctrl+Shift+Backtab"}  # they switch applications


def assign(mac: bool, bindings: Callable[[Standard], Sequence[str]]) -> dict[str, list[str]]:
    """Each command's keys on a desktop. A standard key gives way to another command's own."""
    own = {
        name: (keys.on_mac if mac and keys.on_mac is not None else keys.own).split()
        for name, keys in KEYS.items()
    }
    taken = _LEFT_OUT.union(*own.values(), _LEFT_OUT_ON_MAC if mac else ())
    assigned = {}
    for name, keys in KEYS.items():
        standard = bindings(keys.standard) if keys.standard else ()
        assigned[name] = own[name] + [key for key in standard if key not in taken]
    return assigned


def standard_bindings(standard: Standard) -> list[str]:
    """The keys that this desktop gives to a standard command."""
    return [key.toString() for key in QKeySequence.keyBindings(standard)]


def shortcuts(command: str) -> list[QKeySequence]:
    return [QKeySequence(key) for key in _assigned_here().get(command, ())]


def with_key(text: str, command: str) -> str:
    """A tooltip that names a command's first key, as this desktop spells it."""
    keys = shortcuts(command)
    return f"{text} ({keys[0].toString(QKeySequence.SequenceFormat.NativeText)})" if keys else text


@cache
def _assigned_here() -> dict[str, list[str]]:
    return assign(sys.platform == "darwin", standard_bindings)
