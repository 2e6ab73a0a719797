"""A text whose words can be marked and chosen."""

import re
from collections.abc import Sequence
from math import ceil
from typing import Literal

from PySide6.QtCore import QEvent, QPoint, QPointF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QSizePolicy, QTextEdit

from pcru_studio.evaluation.presentation.rendering import Rendering
from pcru_studio.evaluation.presentation.source_places import SourcePlaces
from pcru_studio.gui import theme
from pcru_studio.workspace.jobs.steps import Stretch
from .rich_text import show_html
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
_BLOCK = re.compile(".+")


class Words(QTextEdit):
    """A read-only text, at most `most_lines` tall. A click or an arrow key chooses a word.

    A rendered text is as tall as it needs, and its stretches still count in its source.
    """

    chosen = Signal(int)
    hovered = Signal(int)  # -1 when the pointer is on no word

    def __init__(self, name: str, most_lines: int = 4) -> None:
        super().__init__()
        self.text = ""
        self.words: Sequence[Stretch] = ()
        self.marks: Sequence[tuple[Stretch, Look]] = ()
        self.lit: Stretch | None = None
        self.rendering: Rendering | None = None
        self._places: SourcePlaces | None = None
        self._shown = ""  # the document's characters
        self._shown_words: Sequence[Stretch] = ()
        self._theme = theme.current()
        self._word: int | None = None
        self._most_lines = self._roomy_lines = most_lines
        self.setAccessibleName(name)
        self.setReadOnly(True)
        self.setTabChangesFocus(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.document().setDocumentMargin(2)
        self.document().documentLayout().documentSizeChanged.connect(self.updateGeometry)

    def say(
        self,
        text: str,
        words: Sequence[Stretch] = (),
        marks: Sequence[tuple[Stretch, Look]] = (),
        rendering: Rendering | None = None,
    ) -> None:
        if text != self.text:
            self.lit = self._word = None
        if (text, rendering) != (self.text, self.rendering):
            self.text, self.rendering = text, rendering
            self._write()
        self.words, self.marks = words, marks
        self._shown_words = list(map(self._places.shown, words)) if self._places else words
        hand = Qt.CursorShape.PointingHandCursor if words else Qt.CursorShape.IBeamCursor
        self.viewport().setCursor(hand)
        self.restyle()

    def _write(self) -> None:
        self._theme = theme.current()
        if self.rendering:
            show_html(self.document(), self.rendering.html)
            self._shown = self.toPlainText()
            self._places = self.rendering.places(self._shown)
        else:
            if self._places:
                self.clear()
                self.setCurrentCharFormat(QTextCharFormat())  # or the text takes on a heading's
            # Qt would fold a carriage return and a line feed into one position.
            self.setPlainText(self.text.replace("\r", " "))
            self._shown, self._places = self.text, None
        self.updateGeometry()

    def remark(self, text: str, look: Look = "muted") -> None:
        """Show a message in place of a text."""
        self.say(text, (), [((0, len(text)), look)])

    def light(self, stretch: Stretch | None) -> None:
        self.lit = stretch
        if stretch is None:
            self._word = None
        self.restyle()

    def restyle(self) -> None:
        if self.rendering and self._theme is not theme.current():
            self._write()
        selections = []
        for stretch, look in [*self.marks, *([(self.lit, "lit")] if self.lit else [])]:
            ink, background, underline = _LOOKS[look]
            style = QTextCharFormat()
            style.setForeground(theme.colour(ink))
            style.setUnderlineStyle(underline)
            style.setUnderlineColor(theme.colour("warning" if look == "different" else ink))
            if background:
                style.setBackground(theme.colour(background))
            for cursor in self._cursors_over(stretch):
                selection = QTextEdit.ExtraSelection()
                selection.cursor, selection.format = cursor, style
                selections.append(selection)
        self.setExtraSelections(selections)

    @property
    def selection(self) -> Stretch | None:
        """What the user has dragged over, or else what is lit."""
        cursor = self.textCursor()
        if not cursor.hasSelection():
            return self.lit
        start, end = (
            from_utf16(self._shown, at) for at in (cursor.selectionStart(), cursor.selectionEnd())
        )
        return self._places.source((start, end)) if self._places else (start, end)

    def word_at(self, point: QPoint) -> Stretch | None:
        return self.words[at] if (at := self._word_at(QPointF(point))) >= 0 else None

    def cursor_over(self, stretch: Stretch) -> QTextCursor:
        return self._cursor(*(self._places.shown(stretch) if self._places else stretch))

    def _cursors_over(self, stretch: Stretch) -> list[QTextCursor]:
        """In a rendered text, one for each block: a longer one would blot out bullets and rules."""
        if not self._places:
            return [self.cursor_over(stretch)]
        lines = _BLOCK.finditer(self._shown, *self._places.shown(stretch))
        return [self._cursor(*line.span()) for line in lines]

    def _cursor(self, start: int, end: int) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(to_utf16(self._shown, start))
        cursor.setPosition(to_utf16(self._shown, end), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def grow_to(self, lines: int) -> None:
        """Go past `most_lines` to so many, as far as there is room to spare."""
        self._roomy_lines = max(lines, self._most_lines)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Maximum)
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(200, self._height(self._roomy_lines))

    def minimumSizeHint(self) -> QSize:
        return QSize(60, self._height(self._most_lines))

    def _height(self, most_lines: int) -> int:
        line = self.fontMetrics().lineSpacing() + 1
        height = ceil(self.document().size().height())
        if not self.rendering:
            # Exactly so many lines, or a scrolled text would show a part of another.
            first = self.document().firstBlock().layout()
            exact = first.lineAt(0).height() if first.lineCount() else line
            margins = 2 * self.document().documentMargin()
            height = min(height, ceil(ceil(exact) * most_lines + margins))
        return max(height, line + 3) + 2 * self.frameWidth()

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
        index = from_utf16(self._shown, position) if position >= 0 else -1
        words = enumerate(self._shown_words)
        return next((n for n, (start, end) in words if start <= index < end), -1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
        # A word that is all markup cannot be seen.
        seen = [n for n, (start, end) in enumerate(self._shown_words) if start < end]
        if seen and (step := steps.get(event.key())):
            self._choose(
                seen[(seen.index(self._word) + step) % len(seen) if self._word in seen else 0]
            )
        else:
            super().keyPressEvent(event)
