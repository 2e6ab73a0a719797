"""A text whose words can be marked and chosen."""

from collections.abc import Sequence
from math import ceil
from typing import Literal

from PySide6.QtCore import QEvent, QPointF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QSizePolicy, QTextEdit

from pcru_studio.gui import theme
from pcru_studio.workspace.jobs.generation import Stretch
from .text import from_utf16, to_utf16

Look = Literal["covered", "uncovered", "stop", "different", "error", "muted"]

# Ink, background and underline. Underlines keep colour from being the only signal.
_Line = QTextCharFormat.UnderlineStyle
_LOOKS = {
    "covered": ("text", "good_tint", _Line.NoUnderline),
    "uncovered": ("error", "error_tint", _Line.WaveUnderline),
    "stop": ("surface", "error", _Line.SingleUnderline),
    "different": ("text", "warning_tint", _Line.SingleUnderline),
    "error": ("error", "", _Line.NoUnderline),
    "muted": ("muted", "", _Line.NoUnderline),
    "lit": ("on_accent", "accent", _Line.NoUnderline),
}


class Words(QTextEdit):
    """A read-only text, at most `most_lines` tall. A click or an arrow key chooses a word."""

    chosen = Signal(int)
    hovered = Signal(int)  # -1 when the pointer is on no word

    def __init__(self, name: str, most_lines: int = 4) -> None:
        super().__init__()
        self.text = ""
        self.words: Sequence[Stretch] = ()
        self.marks: Sequence[tuple[Stretch, Look]] = ()
        self.lit: Stretch | None = None
        self._word: int | None = None
        self._most_lines = most_lines
        self.setAccessibleName(name)
        self.setReadOnly(True)
        self.setTabChangesFocus(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.document().setDocumentMargin(2)
        self.document().documentLayout().documentSizeChanged.connect(self.updateGeometry)

    def say(
        self, text: str, words: Sequence[Stretch] = (), marks: Sequence[tuple[Stretch, Look]] = ()
    ) -> None:
        if text != self.text:
            self.lit = self._word = None
            # Qt would fold a carriage return and a line feed into one position.
            self.setPlainText(text.replace("\r", " "))
        self.text, self.words, self.marks = text, words, marks
        hand = Qt.CursorShape.PointingHandCursor if words else Qt.CursorShape.IBeamCursor
        self.viewport().setCursor(hand)
        self.restyle()

    def remark(self, text: str, look: Look = "muted") -> None:
        """Show a message in place of a text."""
        self.say(text, (), [((0, len(text)), look)])

    def light(self, stretch: Stretch | None) -> None:
        self.lit = stretch
        if stretch is None:
            self._word = None
        self.restyle()

    def restyle(self) -> None:
        selections = []
        for stretch, look in [*self.marks, *([(self.lit, "lit")] if self.lit else [])]:
            ink, background, underline = _LOOKS[look]
            style = QTextCharFormat()
            style.setForeground(theme.colour(ink))
            style.setUnderlineStyle(underline)
            style.setUnderlineColor(theme.colour("warning" if look == "different" else ink))
            if background:
                style.setBackground(theme.colour(background))
            selection = QTextEdit.ExtraSelection()
            selection.cursor, selection.format = self.cursor_over(stretch), style
            selections.append(selection)
        self.setExtraSelections(selections)

    def cursor_over(self, stretch: Stretch) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(to_utf16(self.text, stretch[0]))
        cursor.setPosition(to_utf16(self.text, stretch[1]), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def sizeHint(self) -> QSize:
        line = self.fontMetrics().lineSpacing() + 1
        height = min(ceil(self.document().size().height()), line * self._most_lines + 4)
        return QSize(200, max(height, line + 3) + 2 * self.frameWidth())

    def minimumSizeHint(self) -> QSize:
        return QSize(60, self.sizeHint().height())

    def _choose(self, number: int) -> None:
        self._word = number
        self.light(self.words[number])
        self.chosen.emit(number)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() != Qt.MouseButton.LeftButton or self.textCursor().hasSelection():
            return
        if (number := self._word_at(event.position())) >= 0:
            self._choose(number)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self.hovered.emit(self._word_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self.hovered.emit(-1)

    def _word_at(self, point: QPointF) -> int:
        point.setY(point.y() + self.verticalScrollBar().value())
        position = self.document().documentLayout().hitTest(point, Qt.HitTestAccuracy.ExactHit)
        index = from_utf16(self.text, position) if position >= 0 else -1
        return next((n for n, (start, end) in enumerate(self.words) if start <= index < end), -1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
        if self.words and (step := steps.get(event.key())):
            self._choose(0 if self._word is None else (self._word + step) % len(self.words))
        else:
            super().keyPressEvent(event)
