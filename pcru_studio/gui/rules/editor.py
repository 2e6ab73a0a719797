"""The code editor: line numbers, colours and underlined problems."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import (
    QHelpEvent,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextCharFormat,
    QTextCursor,
    QTextFormat,
)
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QToolTip, QWidget

from pcru_studio.authoring.editing.changes import differences
from pcru_studio.errors import Diagnostic, Span
from pcru_studio.gui import icons, theme
from pcru_studio.gui.rules.highlighter import Highlighter
from pcru_studio.gui.widgets.text import from_utf16, to_utf16, tooltip

MOST_UNDERLINES = 500  # each is a cursor that Qt moves at every keystroke
SEVERITY_GLYPHS = {"error": "close-circle", "warning": "alert"}


class CodeEditor(QPlainTextEdit):
    """Its methods count lines and columns in code points from 1, as a `Span` does."""

    def __init__(self) -> None:
        super().__init__()
        self._problems: list[tuple[QTextCursor, Diagnostic]] = []
        self._revealed: QTextCursor | None = None
        self._gutter = _Gutter(self)
        self.highlighter = Highlighter(self)
        self.setAccessibleName("Grammar text")
        self.setFont(theme.code_font())
        self.setTabStopDistance(4 * self.fontMetrics().horizontalAdvance(" "))
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.setTabChangesFocus(True)
        self.setAcceptDrops(False)  # a dropped file is for the window to open
        self.blockCountChanged.connect(self._place_gutter)
        self.updateRequest.connect(lambda: self._gutter.update())
        self.cursorPositionChanged.connect(self._cursor_moved)
        self._place_gutter()

    @property
    def text(self) -> str:
        # `toPlainText` would turn no-break spaces into spaces.
        return self.document().toRawText().replace("\u2029", "\n")

    @property
    def place(self) -> tuple[int, int]:
        cursor = self.textCursor()
        column = from_utf16(cursor.block().text(), cursor.positionInBlock())
        return cursor.blockNumber() + 1, column + 1

    def load(self, text: str) -> None:
        self._problems, self._revealed = [], None
        self.setPlainText(text)
        self._decorate()

    def replace_text(self, text: str) -> None:
        old, cursor = self.text, QTextCursor(self.document())
        changes = differences(old, text)
        cursor.beginEditBlock()
        for change in reversed(changes):
            cursor.setPosition(to_utf16(old, change.start))
            cursor.setPosition(to_utf16(old, change.end), QTextCursor.MoveMode.KeepAnchor)
            cursor.insertText(change.text)
        cursor.endEditBlock()
        if changes:
            self.setTextCursor(cursor)

    def set_wrapping(self, on: bool) -> None:
        mode = QPlainTextEdit.LineWrapMode
        self.setLineWrapMode(mode.WidgetWidth if on else mode.NoWrap)
        self.highlighter.colour_visible()

    def show_problems(self, problems: Sequence[Diagnostic]) -> None:
        self._problems = [(self._underline(p.span), p) for p in problems[:MOST_UNDERLINES]]
        self._decorate()

    def reveal(self, span: Span) -> None:
        """Put the cursor at the start of a span, bring it into view and tint it."""
        cursor = self.textCursor()
        cursor.setPosition(self._position(span.line, span.column))
        in_view = self.viewport().rect().contains(self.cursorRect(cursor))
        self.setTextCursor(cursor)
        if not in_view:
            self.centerCursor()
            self.horizontalScrollBar().setValue(0)
            self.ensureCursorVisible()
        self._revealed = self.cursor_over(span)
        self._decorate()

    def cursor_over(self, span: Span) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(self._position(span.line, span.column))
        end = self._position(span.end_line, span.end_column)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def restyle(self) -> None:
        self.highlighter.colour_visible()
        self._decorate()

    def _position(self, line: int, column: int) -> int:
        block = self.document().findBlockByNumber(min(max(line, 1), self.blockCount()) - 1)
        return block.position() + to_utf16(block.text(), max(column, 1) - 1)

    def _underline(self, span: Span) -> QTextCursor:
        cursor, move = self.cursor_over(span), QTextCursor.MoveOperation
        if not cursor.hasSelection() and cursor.block().text():
            side = move.PreviousCharacter if cursor.atBlockEnd() else move.NextCharacter
            cursor.movePosition(side, QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _cursor_moved(self) -> None:
        self._revealed = None
        self._decorate()

    def _decorate(self) -> None:
        here, line = self.textCursor(), _ground("raised")
        here.clearSelection()
        line.setProperty(QTextFormat.Property.FullWidthSelection, True)
        marks = [(here, line)]
        if self._revealed is not None:
            marks.append((self._revealed, _ground("selection")))
        for cursor, problem in self._problems:
            style = _ground(f"{problem.severity}_tint")
            style.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
            style.setUnderlineColor(theme.colour(problem.severity))
            marks.append((cursor, style))
        selections = []
        for cursor, style in marks:
            selection = QTextEdit.ExtraSelection()
            selection.cursor, selection.format = cursor, style
            selections.append(selection)
        self.setExtraSelections(selections)
        self._gutter.update()

    def _place_gutter(self) -> None:
        digits = max(3, len(str(self.blockCount())))
        width = self.fontMetrics().horizontalAdvance("0" * digits) + 24
        if width != self.viewportMargins().left():
            self.setViewportMargins(width, 0, 0, 0)
        area = self.contentsRect()
        self._gutter.setGeometry(area.x(), area.y(), width, self.viewport().height())

    def paint_gutter(self, painter: QPainter) -> None:
        worst = {
            self.document().findBlock(cursor.selectionStart()).blockNumber(): problem.severity
            for cursor, problem in sorted(self._problems, key=lambda p: p[1].severity == "error")
        }
        height, here = self.fontMetrics().height(), self.textCursor().blockNumber()
        painter.setFont(self.font())
        block = self.firstVisibleBlock()
        while block.isValid():
            top = round(self.blockBoundingGeometry(block).translated(self.contentOffset()).top())
            if top > self.height():
                break
            number = block.blockNumber()
            painter.setPen(theme.colour("accent" if number == here else "muted"))
            area = QRect(0, top, self._gutter.width() - 7, height)
            painter.drawText(area, Qt.AlignmentFlag.AlignRight, str(number + 1))
            if severity := worst.get(number):
                icons.icon(SEVERITY_GLYPHS[severity], severity).paint(painter, 3, top, 13, height)
            block = block.next()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.highlighter.colour_visible()
        self._place_gutter()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            # A line that starts with `|` is usually followed by another, in the same column.
            before = self.textCursor().block().text()[: self.place[1] - 1]
            indent = before[: len(before) - len(before.lstrip())]
            self.insertPlainText("\n" + (indent if before.strip() else ""))
            self.ensureCursorVisible()
        else:
            super().keyPressEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            at = self.cursorForPosition(event.pos()).position()
            messages = [
                problem.message
                for cursor, problem in self._problems
                if cursor.selectionStart() <= at <= cursor.selectionEnd()
            ]
            QToolTip.showText(event.globalPos(), tooltip("\n".join(messages)), self)
            return True
        return super().viewportEvent(event)


class _Gutter(QWidget):
    def paintEvent(self, event: QPaintEvent) -> None:
        editor = self.parent()
        assert isinstance(editor, CodeEditor)
        with QPainter(self) as painter:
            editor.paint_gutter(painter)


def _ground(role: str) -> QTextCharFormat:
    style = QTextCharFormat()
    style.setBackground(theme.colour(role))
    return style
