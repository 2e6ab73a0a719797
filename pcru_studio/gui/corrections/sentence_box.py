"""A box for retyping a sentence, which wraps, and in which Enter does not start a line."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QTextEdit

_LINES = 3


class SentenceBox(QTextEdit):
    entered = Signal()

    def __init__(self) -> None:
        super().__init__(acceptRichText=False, tabChangesFocus=True)
        self._original = ""
        self.setAccessibleName("The sentence as it should be")
        self.setObjectName("typing")
        self.setFixedHeight(_LINES * self.fontMetrics().lineSpacing() + 14)

    @property
    def is_changed(self) -> bool:
        return self.toPlainText() != self._original

    def begin(self, sentence: str) -> None:
        with QSignalBlocker(self):
            self.setPlainText(sentence)
        self._original = self.toPlainText()
        self.moveCursor(QTextCursor.MoveOperation.End)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.entered.emit()
        else:
            super().keyPressEvent(event)
