import re
from collections import Counter

import pytest
from PySide6.QtGui import QAction, QKeySequence, QShortcut

from pcru_studio.gui import keys
from pcru_studio.gui.manual import pages

# Qt 6's table in qplatformtheme.cpp, with each key's desktops: Windows, macOS, X11, KDE and GNOME.
STANDARD = {
    "New": "Ctrl+N:WMX",
    "Open": "Ctrl+O:WMX",
    "Save": "Ctrl+S:WMX",
    "SaveAs": "Ctrl+Shift+S:WMX",
    "Quit": "Ctrl+Q:MX",
    "Undo": "Ctrl+Z:WMX Alt+Backspace:W F14:X",
    "Redo": "Ctrl+Y:W Ctrl+Shift+Z:WMX Alt+Shift+Backspace:W",
    "Cut": "Ctrl+X:WMX Shift+Del:WX F20:X Meta+K:M",
    "Copy": "Ctrl+C:WMX Ctrl+Ins:WX F16:X",
    "Paste": "Ctrl+V:WMX Ctrl+Shift+Ins:X Shift+Ins:WX F18:X Meta+Y:M",
    "SelectAll": "Ctrl+A:WMX",
    "Find": "Ctrl+F:WMX",
    "FindNext": "F3:WX Ctrl+G:WMG",
    "FindPrevious": "Shift+F3:WX Ctrl+Shift+G:WMG",
    "Replace": "Ctrl+H:WG Ctrl+R:K",
    "Back": "Alt+Left:WX Ctrl+[:M Ctrl+Left:M Backspace:W Back:WMX",
    "NextChild": "Ctrl+}:M Ctrl+Tab:WMX Ctrl+F6:W Ctrl+,:K Forward:WMX",
    "PreviousChild": "Ctrl+{:M Ctrl+Shift+Backtab:WMX Ctrl+Shift+F6:W Ctrl+.:K Back:WMX",
    "ZoomIn": "Ctrl++:WMX",
    "ZoomOut": "Ctrl+-:WMX",
    "HelpContents": "Ctrl+?:M F1:WX",
    "FullScreen": "Meta+Ctrl+F:M F11:WKG Alt+Enter:W Ctrl+Shift+F:K",
    "Cancel": "Esc:WMX Ctrl+.:M",
}
DESKTOPS = {"Windows": "W", "macOS": "M", "X11": "X", "KDE": "XK", "GNOME": "XG"}
RESERVED = {
    # On macOS, Option with a letter types a character, and Services have Cmd+Shift+A, L, M and Y.
    "macOS": r"Ctrl\+(Alt\+)?(H|M|Space|Tab|`)|Ctrl\+Shift\+([3-5ALMQY]|Backtab)|F11"
    r"|Ctrl\+Alt\+(D|Esc|8)|Meta\+(Ctrl\+)?(Space|Q|Left|Right|Up|Down|F\d)|Alt\+(Shift\+)?\w",
    # Elsewhere, Ctrl+Alt is AltGr, and Alt+Shift changes the keyboard's language.
    "others": r"Meta\+.*|Ctrl\+Alt\+.*|Alt\+Shift\+\w|Alt\+(Tab|Esc|Space|F\d+)"
    r"|Ctrl\+(Shift\+)?Esc|(Shift\+)?F10|Print",
}
TYPING = {"Backspace", "Ctrl+Left", "Ctrl+Right"}


def bindings(desktop):
    def of(standard):
        entries = (entry.split(":") for entry in STANDARD[standard.name].split())
        return [key for key, marks in entries if set(marks) & set(DESKTOPS[desktop])]

    return of


def assigned(desktop):
    return keys.assign(desktop == "macOS", bindings(desktop))


def test_the_table_holds_what_qt_gives_here():
    rare = {"Shift+Save", "Zoom In", "Zoom Out", "Help", "Exit", *STANDARD}  # on media keyboards
    used = [each.standard for each in keys.KEYS.values() if each.standard]
    here = [set(keys.standard_bindings(each)) - rare for each in used]
    assert here in [[set(bindings(name)(each)) - rare for each in used] for name in DESKTOPS]


@pytest.mark.parametrize("desktop", DESKTOPS)
def test_every_command_keeps_a_key_that_is_free_and_its_alone(desktop):
    found = assigned(desktop)
    assert [name for name, own in found.items() if not own] == []
    uses = Counter(QKeySequence(key).toString() for own in found.values() for key in own)
    assert [key for key, count in uses.items() if count > 1 or not key] == []
    reserved = RESERVED.get(desktop, RESERVED["others"])
    assert [key for key in uses if re.fullmatch(reserved, key) or key in TYPING] == []


def test_the_windows_have_the_keys_of_the_table_and_no_others(studio):
    studio.command("present")
    window = studio.window
    found = [key for action in window.findChildren(QAction) for key in action.shortcuts()]
    found += [key for shortcut in window.findChildren(QShortcut) for key in shortcut.keys()]  # noqa: SIM118
    wanted = [key for name in keys.KEYS for key in keys.shortcuts(name)]
    wanted += map(QKeySequence, "ARU" * 2)  # only where the author or the expert reads patterns
    assert sorted(found) == sorted(wanted)
    menus = [QKeySequence.mnemonic(action.text()) for action in window.menuBar().actions()]
    assert [key for key in menus if key in found] == []


def test_the_manual_names_only_keys_that_work():
    text = "".join(pages.page(name).read_text("utf-8") for name in pages.PAGES)
    named = set(re.findall(r"(?:(?:Ctrl|Alt|Shift|Cmd|Option)\+)+(?:\w+|\S)|\bF\d\d?\b", text))
    for key in named:
        mac = "Cmd" in key or "Option" in key
        if mac:
            key = key.replace("Ctrl", "Meta").replace("Cmd", "Ctrl").replace("Option", "Alt")
        for desktop in ["macOS"] if mac else DESKTOPS.keys() - {"macOS"}:
            assert any(key in own for own in assigned(desktop).values()), (key, desktop)
    assert len(named) > 30
