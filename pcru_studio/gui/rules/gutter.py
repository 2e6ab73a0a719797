"""The line numbers, and a mark beside each line that has a problem."""

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QTextCursor
from PySide6.QtWidgets import QWidget

from pcru_studio.gui import icons, theme
from .editor import CodeEditor

SEVERITY_GLYPHS = {"error": "close-circle", "warning": "alert"}


class Gutter(QWidget):
    clicked = Signal(QTextCursor)  # at the start of a line

    def __init__(self, editor: CodeEditor) -> None:
        super().__init__(editor)
        self._editor = editor
        editor.blockCountChanged.connect(self._place)
        editor.rearranged.connect(self._place)
        editor.updateRequest.connect(lambda: self.update())

    def paintEvent(self, event: QPaintEvent) -> None:
        editor = self._editor
        problems = sorted(editor.marks.problems, key=lambda found: found[1].severity == "error")
        worst = {
            editor.buffer.findBlock(cursor.selectionStart()).blockNumber(): problem.severity
            for cursor, problem in problems
        }
        height, here = editor.fontMetrics().height(), editor.textCursor().blockNumber()
        with QPainter(self) as painter:
            painter.setFont(editor.font())
            for block, _, area in editor.blocks_in_view():
                number, top = block.blockNumber(), round(area.top())
                painter.setPen(theme.colour("accent" if number == here else "muted"))
                place = QRect(0, top, self.width() - 4, height)
                painter.drawText(place, Qt.AlignmentFlag.AlignRight, str(number + 1))
                if severity := worst.get(number):
                    icon = icons.icon(SEVERITY_GLYPHS[severity], severity)
                    icon.paint(painter, 3, top, 13, height)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        cursor = self._editor.cursorForPosition(QPoint(0, round(event.position().y())))
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock)
        self.clicked.emit(cursor)

    def _place(self) -> None:
        editor = self._editor
        digits = max(3, len(str(editor.blockCount())))
        width = editor.fontMetrics().horizontalAdvance("0" * digits) + 21
        if width != editor.viewportMargins().left():
            editor.setViewportMargins(width, 0, 0, 0)
        area = editor.contentsRect()
        self.setGeometry(area.x(), area.y(), width, editor.viewport().height())
