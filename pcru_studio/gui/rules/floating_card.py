"""A card that floats beside some text. It is part of the window, so it takes no keys."""

from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QFrame, QPlainTextEdit


class FloatingCard(QFrame):
    def __init__(self, editor: QPlainTextEdit, name: str) -> None:
        super().__init__(editor)
        self._viewport = editor.viewport()
        self.setObjectName("floating")
        self.setAccessibleName(name)
        self.hide()
        editor.verticalScrollBar().valueChanged.connect(self.scrolled)

    def scrolled(self) -> None:
        self.hide()

    def show_beside(self, text: QRect) -> None:
        """Below a rectangle of the editor's viewport or, for lack of room, above it."""
        window = self._viewport.window()
        if self.parent() is not window:
            self.setParent(window)
        corner = self._viewport.mapTo(window, text.topLeft())
        x = max(0, min(corner.x(), window.width() - self.width()))
        y = corner.y() + text.height()
        if y + self.height() > window.height():
            y = max(0, corner.y() - self.height())
        self.move(QPoint(x, y))
        self.show()
        self.raise_()
