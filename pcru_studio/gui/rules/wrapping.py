"""Long lines wrap under a hanging indent, by preference before an arrow or a bar."""

from typing import cast

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFontMetricsF, QTextBlock, QTextDocument, QTextLine, QTextOption
from PySide6.QtWidgets import QPlainTextDocumentLayout

from pcru_studio.authoring.editing.lines import break_points
from pcru_studio.engine.syntax.lexemes import is_blank
from pcru_studio.gui.widgets.controls import delay
from pcru_studio.gui.widgets.text import to_utf16
from .highlighter import LONGEST_LINE

DEEPEST = 0.4  # of the width: no indent is deeper, and no line is cut shorter


class HangingLayout(QPlainTextDocumentLayout):
    """Lays out again, with a hanging indent, each line that Qt has wrapped.

    Figures stand in gaps that the highlighter opens. A gap after the last character is no part
    of the text, so its width is kept as the block's `userState`.
    """

    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document)
        self._resized = delay(self, 0, lambda: self.documentSizeChanged.emit(self.documentSize()))

    def blockBoundingRect(self, block: QTextBlock) -> QRectF:
        area = super().blockBoundingRect(block)
        if not area.isEmpty() and _needs_hanging(block):
            self._hang(block)
            area = super().blockBoundingRect(block)
        return area

    def _hang(self, block: QTextBlock) -> None:
        layout, text = block.layout(), block.text()
        left, width = layout.lineAt(0).x(), layout.lineAt(0).width()
        space = QFontMetricsF(self.document().defaultFont()).horizontalAdvance(" ")
        columns = len(text) - len(text.lstrip()) + (2 if is_blank(text) else 4)
        indent = max(1, min(columns * space, width * DEEPEST))
        gaps = {part.start: part.format.fontLetterSpacing() for part in layout.formats()}
        gaps = {at: gap for at, gap in gaps.items() if gap}
        gaps[block.length() - 1] = block.userState()
        marks, words = ([to_utf16(text, at) for at in points] for points in break_points(text))
        top = 0.0
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            x = indent if top else 0
            line.setLeadingIncluded(True)
            line.setPosition(QPointF(left + x, top))
            line.setLineWidth(width - x)
            end = line.textStart() + line.textLength()
            clipped = [
                at
                for at, gap in gaps.items()
                if line.textStart() < at <= end and gap > 0 and _x(line, at) + gap > width - x
            ]
            if clipped or end < block.length() - 1:
                end = min(clipped, default=end + 1) - 1
                _shorten(line, marks, end) or _shorten(line, words, end)
            top += line.height()
        layout.endLayout()
        if block.lineCount() != layout.lineCount():
            block.setLineCount(layout.lineCount())
            self._resized.start()


def _needs_hanging(block: QTextBlock) -> bool:
    layout = block.layout()
    if block.length() > LONGEST_LINE:
        return False
    first = layout.lineAt(0)
    if layout.lineCount() > 1:
        return layout.lineAt(1).x() == first.x()
    wraps = layout.textOption().wrapMode() != QTextOption.WrapMode.NoWrap
    return wraps and first.naturalTextWidth() + block.userState() > first.width() > 0


def _shorten(line: QTextLine, breaks: list[int], end: int) -> bool:
    """End a line at the last break up to `end`, unless that leaves it too short."""
    at = max((at for at in breaks if line.textStart() < at <= end), default=None)
    if at is None or (width := _x(line, at)) < line.width() * DEEPEST:
        return False
    line.setLineWidth(min(width, line.width()))
    return True


def _x(line: QTextLine, position: int) -> float:
    return cursor_x(line, position) - line.x()


def cursor_x(line: QTextLine, position: int) -> float:
    x, _ = cast(tuple[float, int], line.cursorToX(position))
    return x
