"""The text area. It shows one buffer at a time; helpers in other modules watch its events."""

from collections.abc import Iterator

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import (
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextBlock,
    QTextCursor,
    QWheelEvent,
)
from PySide6.QtWidgets import QPlainTextEdit

from pcru_studio.authoring.editing.lines import brackets_at, indent
from pcru_studio.engine.errors import Span
from pcru_studio.gui import theme
from pcru_studio.gui.widgets.text import from_utf16
from .buffers import Buffer, Buffers
from .highlighter import LONGEST_LINE, Highlighter, kind_at
from .marks import Marks

NOTCH = 120  # of a mouse wheel


class CodeEditor(QPlainTextEdit):
    """The editor of rules. Lines and columns count code points from 1, as in a `Span`."""

    turned = Signal()  # to another buffer
    rearranged = Signal()  # its size or its font has changed
    painted = Signal(QPainter)  # the text is painted, and more may be drawn over it
    zoomed = Signal(int)  # by so many notches of the wheel

    def __init__(self) -> None:
        super().__init__()
        self.buffers = Buffers(self)
        self.buffer = Buffer(self)
        self.marks = Marks(self)
        self._wheeled = 0
        self.resizing = False  # which may scroll, though the user has not
        self.setDocument(self.buffer)
        self.highlighter = Highlighter(self)
        self.setAccessibleName("Grammar text")
        self.setPlaceholderText("This file is empty. Write a rule, such as  Greeting -> hello | hi")
        self.setTabChangesFocus(True)
        self.setAcceptDrops(False)  # a dropped file is for the window to open
        self.cursorPositionChanged.connect(self._cursor_moved)

    @property
    def text(self) -> str:
        return self.buffer.text

    @property
    def place(self) -> tuple[int, int]:
        return place_of(self.textCursor())

    def turn_to(self, buffer: Buffer) -> None:
        if buffer is self.buffer:
            return
        self.buffer.left_at = self.textCursor(), self.verticalScrollBar().value()
        self.buffer = buffer
        self.marks.clear()
        self.setDocument(buffer)
        self._use_font()
        cursor, scroll = buffer.left_at
        self.setTextCursor(cursor)
        self.verticalScrollBar().setValue(scroll)
        self.undoAvailable.emit(buffer.isUndoAvailable())
        self.redoAvailable.emit(buffer.isRedoAvailable())
        self.turned.emit()
        self._cursor_moved()
        self._rearranged()

    def undo(self) -> None:
        was = self.text
        super().undo()
        self.buffers.step_others(self.buffer, was, forward=False)

    def redo(self) -> None:
        was = self.text
        super().redo()
        self.buffers.step_others(self.buffer, was, forward=True)

    def set_wrapping(self, on: bool) -> None:
        mode = QPlainTextEdit.LineWrapMode
        self.setLineWrapMode(mode.WidgetWidth if on else mode.NoWrap)
        self.highlighter.colour_visible()

    def set_zoom(self, points: int) -> None:
        font = theme.code_font()
        font.setPointSizeF(font.pointSizeF() + points)
        self.setFont(font)
        self._use_font()
        self._rearranged()

    def reveal(self, *stretches: QTextCursor, at_end: bool = False) -> None:
        """Tint some stretches, and bring the first into view with the cursor at one end of it."""
        cursor = QTextCursor(stretches[0])
        cursor.setPosition(cursor.selectionStart())
        self.show_cursor(cursor)
        if at_end and "\u2029" not in stretches[0].selectedText():
            cursor.setPosition(stretches[0].selectionEnd())
            self.setTextCursor(cursor)
        self.marks.put(revealed=stretches)

    def show_cursor(self, cursor: QTextCursor) -> None:
        """Move the cursor, and scroll it to the middle if it is out of view."""
        in_view = self.viewport().rect().contains(self.cursorRect(cursor))
        self.setTextCursor(cursor)
        if not in_view:
            self.centerCursor()
            self.horizontalScrollBar().setValue(0)
            self.ensureCursorVisible()

    def blocks_in_view(self) -> Iterator[tuple[QTextBlock, str, QRectF]]:
        """The visible lines, each with the kind of its statement and its area in the viewport."""
        # Asking for a block's geometry would measure every block above it again.
        corner = self.contentOffset()
        for block, kind in self.highlighter.visible():
            if corner.y() > self.viewport().height():
                break
            area = self.blockBoundingRect(block).translated(corner)
            corner.setY(area.bottom())
            yield block, kind, area

    def restyle(self) -> None:
        self.highlighter.colour_visible()
        self.marks.restyle()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.resizing = True
        super().resizeEvent(event)
        self.resizing = False
        self._rearranged()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            self.painted.emit(painter)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._wheeled += event.angleDelta().y()
            notches = int(self._wheeled / NOTCH)
            self._wheeled -= notches * NOTCH
            self.zoomed.emit(notches)
        else:
            super().wheelEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Undo):
            self.undo()
        elif event.matches(QKeySequence.StandardKey.Redo):
            self.redo()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            # A line that starts with `|` is usually followed by another, in the same column.
            before = self.textCursor().block().text()[: self.place[1] - 1]
            self.insertPlainText("\n" + (indent(before) if before.strip() else ""))
            self.ensureCursorVisible()
        else:
            super().keyPressEvent(event)

    def _use_font(self) -> None:
        if self.buffer.defaultFont() != self.font():
            self.buffer.setDefaultFont(self.font())
        self.setTabStopDistance(4 * self.fontMetrics().horizontalAdvance(" "))

    def _rearranged(self) -> None:
        self.highlighter.colour_visible()
        self.rearranged.emit()

    def _cursor_moved(self) -> None:
        here, (line, column) = self.textCursor(), self.place
        here.clearSelection()
        text = here.block().text()[:LONGEST_LINE]
        brackets = [
            self.buffer.cursor_over(Span("", line, at + 1, line, at + 2))
            for at in brackets_at(text, kind_at(here.block()), column - 1)
        ]
        paired, lone = (brackets, []) if len(brackets) == 2 else ([], brackets)
        self.marks.put(line=[here], revealed=(), brackets=paired, lone_bracket=lone)


def place_of(cursor: QTextCursor) -> tuple[int, int]:
    return cursor.blockNumber() + 1, from_utf16(cursor.block().text(), cursor.positionInBlock()) + 1
