"""A drawn derivation, with its words in a line at the foot."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QFont,
    QFontMetricsF,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPen,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QGraphicsItem,
    QGraphicsScene,
    QGraphicsView,
    QStyleOptionGraphicsItem,
    QWidget,
)

from pcru_studio.gui import theme
from . import saving, tree_layout
from .text import tooltip

ZOOM_STEP = 1.25
LEAST_ZOOM, MOST_ZOOM = 0.02, 4.0
LEAST_READABLE = 0.7  # a tree opens no smaller than this, and scrolls instead
WIDEST_LABEL = 240


@dataclass(frozen=True)
class DrawnNode:
    """A node to draw. Nodes come in preorder, and a root's parent is -1."""

    label: str
    parent: int
    kind: Literal["symbol", "word", "uncovered"]
    detail: str = ""  # a second, fainter line
    hint: str = ""
    marked: bool = False


class TreeView(QGraphicsView):
    """A tree whose nodes the arrow keys walk; `+`, `-` and `0` zoom."""

    chosen = Signal(int)
    zoomed = Signal(float)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.nodes: Sequence[DrawnNode] = ()
        self.boxes: list[_NodeBox] = []
        self.selected: int | None = None
        self._least_zoom: float | None = LEAST_READABLE  # None once the user has set the zoom
        self._pressed = QPointF()
        self.setScene(QGraphicsScene(self))
        self.setAccessibleName(name)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setDragMode(QGraphicsView.DragMode.ScrollHandDrag)

    @property
    def zoom(self) -> float:
        return self.transform().m11()

    def draw(self, nodes: Sequence[DrawnNode]) -> None:
        self.nodes, self.selected = nodes, None
        self._build()
        self._refit()
        self.horizontalScrollBar().setValue(self.horizontalScrollBar().minimum())
        self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def restyle(self) -> None:
        self._build()
        self.select(self.selected)

    def select(self, number: int | None) -> None:
        """Mark a node and all that lies under it."""
        self.selected = number
        for index, box in enumerate(self.boxes):
            parent = box.drawn.parent
            box.chosen = index == number
            box.lit = box.chosen or (parent >= 0 and self.boxes[parent].lit)
        self.scene().update()
        if number is not None:
            self.ensureVisible(self.boxes[number], 10, 4)
            self.setAccessibleDescription(self.nodes[number].hint or self.nodes[number].label)

    def zoom_by(self, factor: float) -> None:
        self._least_zoom = None
        self._set_zoom(self.zoom * factor)

    def fit(self) -> None:
        self._least_zoom = LEAST_ZOOM
        self._refit()

    def export(self) -> None:
        saving.export(self, "Export the tree", "derivation", saving.PICTURES, self.write)

    def write(self, path: Path) -> None:
        selected = self.selected
        self.select(None)
        try:
            saving.write_picture(path, self.scene(), self.sceneRect())
        finally:
            self.select(selected)

    def _build(self) -> None:
        scene = self.scene()
        self.boxes = []
        scene.clear()
        font = QFont(self.font())
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        self.boxes = [_NodeBox(node, font) for node in self.nodes]
        parents = [node.parent for node in self.nodes]
        xs = tree_layout.centres(parents, [box.area.width() for box in self.boxes], 5)
        depths = tree_layout.depths(parents)
        foot = max(depths, default=0)
        step = max((box.area.height() for box in self.boxes), default=0) + 15
        lines = QPainterPath()
        for box, x, depth in zip(self.boxes, xs, depths, strict=True):
            box.setPos(x, step * (depth if box.drawn.kind == "symbol" else foot))
            scene.addItem(box)
            if box.drawn.parent >= 0:
                above = self.boxes[box.drawn.parent]
                start = QPointF(above.x(), above.y() + above.area.height())
                bend, end = start.y() + 9, step * depth
                lines.moveTo(start)
                lines.cubicTo(start.x(), bend, x, end - 11, x, end)
                lines.lineTo(box.pos())
        scene.addPath(lines, QPen(theme.colour("line"), 1.1)).setZValue(-1)
        self.setSceneRect(scene.itemsBoundingRect().adjusted(-10, -8, 10, 8))

    def _refit(self) -> None:
        if self._least_zoom is not None and self.boxes:
            room, need = self.maximumViewportSize(), self.sceneRect()
            fits = min((room.width() - 4) / need.width(), (room.height() - 14) / need.height())
            self._set_zoom(max(self._least_zoom, min(fits, 1.15)))

    def _set_zoom(self, zoom: float) -> None:
        zoom = min(max(zoom, LEAST_ZOOM), MOST_ZOOM)
        self.setTransform(QTransform.fromScale(zoom, zoom))
        self.zoomed.emit(zoom)

    def _choose(self, number: int) -> None:
        self.select(number)
        self.chosen.emit(number)

    def _neighbour(self, key: int) -> int | None:
        if self.selected is None:
            return 0 if self.nodes else None
        here, parent = self.selected, self.nodes[self.selected].parent
        if key == Qt.Key.Key_Up:
            return parent if parent >= 0 else None
        wanted = here if key == Qt.Key.Key_Down else parent
        family = [n for n, node in enumerate(self.nodes) if node.parent == wanted]
        if key == Qt.Key.Key_Left:
            return max((n for n in family if n < here), default=None)
        return min((n for n in family if n > here), default=None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Left, Qt.Key.Key_Right):
            if (number := self._neighbour(key)) is not None:
                self._choose(number)
        elif key in (Qt.Key.Key_Plus, Qt.Key.Key_Equal, Qt.Key.Key_Minus):
            self.zoom_by(1 / ZOOM_STEP if key == Qt.Key.Key_Minus else ZOOM_STEP)
        elif key == Qt.Key.Key_0:
            self.fit()
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.position()
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        item = self.itemAt(event.position().toPoint())
        if isinstance(item, _NodeBox) and (event.position() - self._pressed).manhattanLength() < 5:
            self._choose(self.boxes.index(item))

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.setTransformationAnchor(QGraphicsView.ViewportAnchor.AnchorUnderMouse)
            self.zoom_by(ZOOM_STEP ** (event.angleDelta().y() / 120))
            self.setTransformationAnchor(QGraphicsView.ViewportAnchor.AnchorViewCenter)
        else:
            super().wheelEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._refit()


class _NodeBox(QGraphicsItem):
    def __init__(self, node: DrawnNode, font: QFont) -> None:
        super().__init__()
        self.drawn = node
        self.chosen = self.lit = False
        self._font = QFont(font)
        self._font.setBold(node.kind != "symbol")
        metrics = QFontMetricsF(self._font)
        self._lines = [
            metrics.elidedText(line, Qt.TextElideMode.ElideRight, WIDEST_LABEL)
            for line in ([node.label, node.detail] if node.detail else [node.label])
        ]
        width = max(map(metrics.horizontalAdvance, self._lines)) + 10
        self._leading = metrics.height()
        self.area = QRectF(-width / 2, 0, width, self._leading * len(self._lines) + 6)
        self.setToolTip(tooltip(node.hint))
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def boundingRect(self) -> QRectF:
        return self.area.adjusted(-1, -1, 1, 1)

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        background, edge, ink = {
            "symbol": ("raised", "border", "nonterminal"),
            "word": ("surface", "surface", "text"),
            "uncovered": ("error_tint", "error", "error"),
        }[self.drawn.kind]
        if self.drawn.marked:
            background, edge = "warning_tint", "warning"
        if self.chosen:
            background, edge, ink = "accent", "accent", "on_accent"
        elif self.lit:
            background = edge = "selection"
        dashed = self.drawn.kind == "uncovered"
        style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
        painter.setPen(QPen(theme.colour(edge), 1 + self.drawn.marked, style))
        painter.setBrush(theme.colour(background))
        painter.drawRoundedRect(self.area, 5, 5)
        painter.setFont(self._font)
        for number, line in enumerate(self._lines):
            painter.setPen(theme.colour("muted" if number and not self.chosen else ink))
            top = 3 + number * self._leading
            place = QRectF(self.area.x(), top, self.area.width(), self._leading)
            painter.drawText(place, Qt.AlignmentFlag.AlignCenter, line)
