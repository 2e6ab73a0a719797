"""The window's commands by identifier. Each feature adds its own, in its `commands.py`."""

from collections import defaultdict
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow

from . import icons, keys
from .hub import Hub


class Commands(QObject):
    """The menus' actions, by the identifiers that `keys.py` and `Hub.command` use too."""

    def __init__(self, window: QMainWindow, hub: Hub) -> None:
        super().__init__(window)
        self.window, self.hub = window, hub
        self.actions: dict[str, QAction] = {}
        self.groups: defaultdict[str, str] = defaultdict(str)  # for `shell/menus.py`
        self._conditions: dict[str, Callable[[], object]] = {}
        self._anywhere: set[str] = set()
        hub.command_wanted.connect(lambda name: self.actions[name].trigger())
        hub.changed.connect(self.update_enabled)

    def add(
        self,
        name: str,
        text: str,
        does: Callable[[], object],
        glyph: str = "",
        *,
        group: str = "",
        enabled: Callable[[], object] | None = None,
        anywhere: bool = False,
    ) -> QAction:
        """Add a command to a `group` of the menus. `enabled` is asked again after every change.

        Only a command that works `anywhere` can be run from the welcome page.
        """
        if name in self.actions:
            raise ValueError(f"Two commands have the identifier {name!r}.")
        self.groups[group] += f" {name}"
        if enabled:
            self._conditions[name] = enabled
        if anywhere:
            self._anywhere.add(name)
        action = self.actions[name] = QAction(text, self.window)
        action.triggered.connect(lambda: does())
        if glyph:
            icons.set_icon(action, glyph)
        action.setShortcuts(keys.shortcuts(name))
        plain = text.replace("&", "").rstrip("…")
        action.setIconText(plain)
        action.setToolTip(keys.with_key(plain, name))
        return action

    def run_once_enabled(self, name: str) -> None:
        action, once = self.actions[name], Qt.ConnectionType.SingleShotConnection
        action.enabledChanged.connect(lambda: QTimer.singleShot(0, action, action.trigger), once)

    def separate(self, group: str) -> None:
        self.groups[group] += " -"

    def allow(self, name: str, allowed: bool) -> None:
        """Enable or disable a command whose state is no part of the session."""
        self._conditions[name] = lambda: allowed
        self._update(name)

    def update_enabled(self) -> None:
        for name in self.actions:
            self._update(name)

    def _update(self, name: str) -> None:
        condition = self._conditions.get(name)
        in_reach = name in self._anywhere or not self.hub.welcoming
        self.actions[name].setEnabled(in_reach and (condition is None or bool(condition())))
