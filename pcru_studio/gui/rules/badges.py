"""The figures beside the rules: a count and a probability, in a gap after each alternative."""

from collections.abc import Iterator

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetrics, QMouseEvent, QPainter, QPen, QTextBlock
from PySide6.QtWidgets import QApplication

from pcru_studio.gui import theme
from pcru_studio.gui.hub import Hub, LastDrawn
from pcru_studio.gui.widgets.text import to_utf16
from pcru_studio.workspace.rule_figures import AlternativeFigure, EditorFigures
from pcru_studio.workspace.selection import RuleSentences
from .editor import CodeEditor
from .highlighter import LONGEST_LINE, Badge, gap_at
from .wrapping import cursor_x

PADDING, MARGIN = 4, 4
SCALE = 0.78  # of the editor's font


class Badges(QObject):
    """Draws the figures. A stale one has a dotted outline in place of its background."""

    def __init__(self, hub: Hub, editor: CodeEditor) -> None:
        super().__init__(editor)
        self._hub, self._editor = hub, editor
        self._drawn = LastDrawn()
        self._shown = True
        self.evidence = hub.session.feature(EditorFigures)
        editor.highlighter.badges = self._badges
        editor.painted.connect(self._paint)
        editor.viewport().setMouseTracking(True)
        editor.viewport().installEventFilter(self)

    @property
    def shown(self) -> bool:
        return self._shown and self._hub.session.model.value is not None

    def show(self, on: bool) -> None:
        self._shown = on
        self.refresh()

    def refresh(self) -> None:
        session = self._hub.session
        if self._drawn.changed("figures", self._shown, session.grammar, session.model.value):
            self._editor.highlighter.colour_visible()
            self._editor.viewport().update()
        if self._drawn.changed("stale", self.evidence.stale):
            self._editor.viewport().update()

    def in_view(self) -> Iterator[tuple[AlternativeFigure, QRectF]]:
        for block, kind, area in self._editor.blocks_in_view() if self.shown else ():
            text = block.text()
            for figure in self._figures(block, kind):
                badge = self._badge(figure)
                line = block.layout().lineForTextPosition(to_utf16(text, figure.end - 1))
                x = cursor_x(line, to_utf16(text, figure.end))
                if gap_at(text, badge) < figure.end:
                    x -= badge.width
                place = QRectF(x + MARGIN, line.y() + 1, badge.width - MARGIN, line.height() - 2)
                yield figure, place.translated(area.topLeft())

    def at(self, point: QPointF) -> tuple[AlternativeFigure, QRectF] | None:
        return next((found for found in self.in_view() if found[1].contains(point)), None)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent):
            return False
        if event.type() == QEvent.Type.MouseMove and not event.buttons():
            found, shape = self.at(event.position()), Qt.CursorShape
            pointer = shape.PointingHandCursor if found and found[0].uses else shape.IBeamCursor
            self._editor.viewport().setCursor(pointer)
        pressed = event.type() == QEvent.Type.MouseButtonPress
        left = pressed and event.button() == Qt.MouseButton.LeftButton
        if left and (found := self.at(event.position())) and found[0].uses:
            self._hub.select_rule(found[0].rule)
            self._hub.show_sentences(RuleSentences(found[0].rule))
            return True
        return False

    def _figures(self, block: QTextBlock, kind: str) -> list[AlternativeFigure]:
        if not self.shown or block.length() > LONGEST_LINE:
            return []
        buffer, number = self._editor.buffer, block.blockNumber() + 1
        return self.evidence.figures(buffer.file, buffer.text, number, block.text(), kind)

    def _badges(self, block: QTextBlock, kind: str) -> tuple[Badge, ...]:
        return tuple(map(self._badge, self._figures(block, kind)))

    def _badge(self, figure: AlternativeFigure) -> Badge:
        width = QFontMetrics(self._font()).horizontalAdvance(figure.label) + 2 * PADDING + MARGIN
        return Badge(figure.start, figure.end, width, dims=not figure.uses)

    def _font(self) -> QFont:
        font = QApplication.font()
        font.setPointSizeF(self._editor.font().pointSizeF() * SCALE)
        return font

    def _paint(self, painter: QPainter) -> None:
        stale = self.evidence.stale
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(self._font())
        for figure, area in self.in_view():
            if stale:
                painter.setPen(QPen(theme.colour("line"), 1, Qt.PenStyle.DotLine))
                painter.setBrush(Qt.BrushStyle.NoBrush)
            else:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(theme.colour("selection" if figure.uses else "window"))
            painter.drawRoundedRect(area, 5, 5)
            painter.setPen(theme.colour("accent" if figure.uses and not stale else "muted"))
            painter.drawText(area, Qt.AlignmentFlag.AlignCenter, figure.label)
