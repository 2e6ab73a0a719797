"""Approve and Reject, each with one key."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from pcru_studio.authoring.proofreading.verdicts import PatternVerdict
from pcru_studio.gui.widgets.controls import button
from pcru_studio.gui.widgets.layouts import row

VERDICT_MARKS = {
    "approved": ("check-circle", "good"),
    "rejected": ("close-circle", "error"),
    "unread": ("circle-outline", "muted"),
}
_KEYS: dict[PatternVerdict, str] = {"approved": "A", "rejected": "R", "unread": "U"}


class VerdictButtons(QWidget):
    def __init__(self, judge: Callable[[PatternVerdict], object], listener: QWidget) -> None:
        """The keys work while the focus is in `listener`."""
        super().__init__()
        self._judge = judge
        self.verdict: PatternVerdict | None = None
        self.approve = button(
            "Approve (A)", partial(self._press, "approved"), "check", "filter", "good"
        )
        self.reject = button(
            "Reject (R)", partial(self._press, "rejected"), "close", "filter", "error"
        )
        for each in self.approve, self.reject:
            each.setCheckable(True)
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            each.setToolTip("It holds for every sentence with this wording. U takes it back.")
        for verdict, key in _KEYS.items():
            shortcut = QShortcut(QKeySequence(key), listener, partial(self._key, verdict))
            shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            shortcut.setAutoRepeat(False)
        self.setLayout(row(self.approve, self.reject, spacing=6))

    def show_verdict(self, verdict: PatternVerdict | None) -> None:
        self.verdict = verdict
        self.setEnabled(verdict is not None)
        self.approve.setChecked(verdict == "approved")
        self.reject.setChecked(verdict == "rejected")

    def _press(self, verdict: PatternVerdict) -> None:
        self._judge("unread" if verdict == self.verdict else verdict)
        self.show_verdict(self.verdict)

    def _key(self, verdict: PatternVerdict) -> None:
        if self.isEnabled():
            self._judge(verdict)
