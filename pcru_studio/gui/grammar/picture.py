"""The map's picture: one relation, between those that expand to it and those it expands to."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPen,
    QResizeEvent,
    QTransform,
)
from PySide6.QtWidgets import QGraphicsPathItem, QGraphicsScene, QGraphicsView

from pcru_studio.engine.wording import count_text, counted
from pcru_studio.gui import theme
from pcru_studio.gui.widgets import saving
from pcru_studio.gui.widgets.chart import ARROW_STEPS
from pcru_studio.workspace.relations import Neighbour

MOST_NEIGHBOURS = 14  # on each side
_GAP, _WIDEST_LINE = 130, 9


class MapView(QGraphicsView):
    """Relations as boxes. Arrow keys move among them, and Enter chooses one."""

    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.boxes: list[tuple[str, QGraphicsPathItem]] = []
        self._shown: tuple[str, Sequence[Neighbour], Sequence[Neighbour]] = "", (), ()
        self._focus = 0
        self.setScene(QGraphicsScene(self))
        self.setAccessibleName("Map of the generation space")
        self.setRenderHint(QPainter.RenderHint.Antialiasing)

    def draw(self, name: str, parents: Sequence[Neighbour], children: Sequence[Neighbour]) -> None:
        self._shown, self._focus = (name, parents, children), 0
        above, below = (
            ", ".join(n.name for n in side) or "nothing" for side in (parents, children)
        )
        self.setAccessibleDescription(f"{name} comes from {above}, and expands to {below}.")
        self.restyle()

    def export(self) -> None:
        saving.export_scene(self, "map")

    def restyle(self) -> None:
        name, parents, children = self._shown
        self.boxes = []
        self.scene().clear()
        centre = self._box(name, "", QPointF(), 0)
        most = max((each.uses for each in (*parents, *children)), default=0)
        for side, neighbours in (-1, parents), (1, children):
            shown, step = neighbours[:MOST_NEIGHBOURS], self.fontMetrics().height() + 16
            start = QPointF(side * centre.width() / 2, 0)
            for at, each in enumerate(shown):
                end = QPointF(start.x() + side * _GAP, (at - (len(shown) - 1) / 2) * step)
                self._join(start, end, each.uses / most if most else None)
                figure = count_text(round(each.uses)) if most else counted(each.rules, "rule")
                self._box(each.name, figure, end, side)
            if rest := len(neighbours) - len(shown):
                place = QPointF(start.x() + side * _GAP, (len(shown) + 1) / 2 * step)
                self._text(f"and {count_text(rest)} more", "muted", place, side)
        self.setSceneRect(self.scene().itemsBoundingRect().adjusted(-12, -12, 12, 12))
        self._fit()

    def _join(self, start: QPointF, end: QPointF, share: float | None) -> None:
        path, middle = QPainterPath(start), (start.x() + end.x()) / 2
        path.cubicTo(middle, start.y(), middle, end.y(), end.x(), end.y())
        style = Qt.PenStyle.DashLine if share == 0 else Qt.PenStyle.SolidLine
        width = 1 + (_WIDEST_LINE - 1) * (share or 0)
        pen = QPen(theme.colour("bar" if share else "line"), width, style, Qt.PenCapStyle.FlatCap)
        self.scene().addPath(path, pen).setZValue(-2)

    def _box(self, name: str, figure: str, place: QPointF, side: int) -> QRectF:
        ink = "nonterminal" if side else "on_accent"
        area = self._text(name, ink, place + QPointF(10 * side, 0), side).adjusted(-10, -5, 10, 5)
        outline = QPainterPath()
        outline.addRoundedRect(area, 6, 6)
        focused = self.hasFocus() and len(self.boxes) == self._focus
        pen = QPen(theme.colour("text" if focused else "border"))
        box = self.scene().addPath(outline, pen, theme.colour("raised" if side else "accent"))
        box.setZValue(-1)
        box.setCursor(Qt.CursorShape.PointingHandCursor)
        self.boxes.append((name, box))
        self._text(figure, "muted", place + QPointF(side * (area.width() + 6), 0), side)
        return area

    def _text(self, text: str, ink: str, place: QPointF, side: int) -> QRectF:
        """Draw a text to the left of a place (`side` -1), centred on it (0) or to its right (1)."""
        item = self.scene().addSimpleText(text, self.font())
        item.setBrush(theme.colour(ink))
        size = item.boundingRect()
        item.setPos(place + QPointF((side - 1) * size.width() / 2, -size.height() / 2))
        return item.sceneBoundingRect()

    def _fit(self) -> None:
        room, need = self.maximumViewportSize(), self.sceneRect()
        zoom = min((room.width() - 4) / need.width(), (room.height() - 4) / need.height(), 1.15)
        self.setTransform(QTransform.fromScale(max(zoom, 0.7), max(zoom, 0.7)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.boxes:
            self._fit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = self.mapToScene(event.position().toPoint())
        if hit := [name for name, box in self.boxes if box.contains(point)]:
            self.chosen.emit(hit[0])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.chosen.emit(self.boxes[self._focus][0])
        elif step := ARROW_STEPS.get(event.key()):
            self._focus = (self._focus + step) % len(self.boxes)
            self.restyle()
        else:
            event.ignore()
