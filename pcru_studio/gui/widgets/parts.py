"""Small parts and layouts that give the panels one look. Labels made here never read markup."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QProgressBar,
    QPushButton,
    QSizePolicy,
    QSpinBox,
    QSplitter,
    QStackedWidget,
    QTabBar,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from pcru_studio.gui import icons
from pcru_studio.gui.widgets.text import caption, tooltip

LayoutItem = QWidget | QLayout | None  # None is stretchable space
Margins = tuple[int, int, int, int]
_Layout = TypeVar("_Layout", bound=QBoxLayout)


def row(*items: LayoutItem, margins: Margins = (0, 0, 0, 0), spacing: int = 8) -> QHBoxLayout:
    return _fill(QHBoxLayout(), items, margins, spacing)


def column(*items: LayoutItem, margins: Margins = (0, 0, 0, 0), spacing: int = 0) -> QVBoxLayout:
    return _fill(QVBoxLayout(), items, margins, spacing)


def _fill(box: _Layout, items: tuple[LayoutItem, ...], margins: Margins, spacing: int) -> _Layout:
    box.setContentsMargins(*margins)
    box.setSpacing(spacing)
    for item in items:
        if item is None:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(item)
    return box


def frame(style: str, layout: QLayout) -> QFrame:
    """A frame with one of the style sheet's looks: card, header, footer, line, lit or plain."""
    made = QFrame()
    made.setObjectName(style)
    made.setLayout(layout)
    return made


def header(*items: LayoutItem, style: str = "header") -> QFrame:
    """A line of titles and controls across the top of something."""
    made = frame(style, row(*items, margins=(12, 4, 8, 4), spacing=6))
    made.setMinimumHeight(35)
    made.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
    return made


def splitter(
    name: str, orientation: Qt.Orientation, parts: dict[QWidget, int], *, ruled: bool = True
) -> QSplitter:
    """Parts with their default shares of the room. The window remembers it by its name."""
    made = QSplitter(orientation)
    made.setObjectName(name)
    made.setProperty("ruled", ruled)
    made.setProperty("shares", list(parts.values()))
    made.setHandleWidth(1 if ruled else 8)
    made.setChildrenCollapsible(False)
    for part in parts:
        made.addWidget(part)
    reset_shares(made)
    return made


def reset_shares(split: QSplitter) -> None:
    # Sizes too large to fit are scaled down in proportion.
    split.setSizes([100 * share for share in split.property("shares")])


def label(text: str = "", kind: str = "", *, wrap: bool = False) -> QLabel:
    made = QLabel(text)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setProperty("kind", kind)
    made.setWordWrap(wrap)
    return made


def set_look(widget: QWidget, name: str, value: str) -> None:
    """Change a property that the style sheet selects on."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def button(
    text: str, clicked: Callable[[], object], glyph: str = "", kind: str = "", role: str = "muted"
) -> QPushButton:
    """`kind` is primary, link, filter or nothing; `role` colours the glyph of the last two."""
    made = QPushButton(caption(text), autoDefault=False)
    made.setProperty("kind", kind)
    made.clicked.connect(lambda: clicked())
    if glyph:
        made.setIconSize(QSize(20, 16))
        icons.give(made, glyph, {"primary": "on_accent", "link": "accent"}.get(kind, role))
    if kind == "link":
        made.setCursor(Qt.CursorShape.PointingHandCursor)
    return made


def tool(name: str, glyph: str, does: Callable[[], object] | QMenu) -> QToolButton:
    """A button that shows only an icon."""
    made = QToolButton()
    made.setAccessibleName(name)
    made.setToolTip(name)
    made.setIconSize(QSize(17, 17))
    icons.give(made, glyph)
    if isinstance(does, QMenu):
        made.setMenu(does)
        made.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    else:
        made.clicked.connect(lambda: does())
    return made


def combo(name: str, characters: int = 10) -> QComboBox:
    """A drop-down list whose width does not depend on what users' files put in it."""
    made = QComboBox()
    made.setAccessibleName(name)
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    made.setMinimumContentsLength(characters)
    return made


def spin_box(name: str, least: int, most: int, hint: str = "") -> QSpinBox:
    """It reports a typed number once, when it is complete."""
    made = QSpinBox(minimum=least, maximum=most)
    made.setAccessibleName(name)
    made.setToolTip(tooltip(hint))
    made.setKeyboardTracking(False)
    return made


def set_number(box: QSpinBox, value: int, most: int) -> None:
    """Show a value without its being reported as the user's."""
    if (box.value(), box.maximum()) != (value, most):
        with QSignalBlocker(box):
            box.setMaximum(most)
            box.setValue(value)


def check_box(text: str, hint: str, clicked: Callable[[bool], object]) -> QCheckBox:
    made = QCheckBox(text)
    made.setToolTip(tooltip(hint))
    made.clicked.connect(lambda: clicked(made.isChecked()))
    return made


def text_box(name: str, text: str = "", hint: str = "") -> QLineEdit:
    made = QLineEdit(maxLength=1_000_000, placeholderText=hint)
    made.setText(text)
    made.setCursorPosition(0)
    made.setAccessibleName(name)
    return made


def page_bar(name: str, pages: dict[str, QWidget]) -> tuple[QTabBar, QStackedWidget]:
    """Small tabs, and the stack of pages that they turn."""
    bar, stack = QTabBar(expanding=False), QStackedWidget()
    bar.setObjectName("pages")
    bar.setAccessibleName(name)
    bar.setUsesScrollButtons(False)
    for title, page in pages.items():
        bar.addTab(title)
        stack.addWidget(page)
    bar.currentChanged.connect(stack.setCurrentIndex)
    return bar, stack


def search_box(name: str) -> QLineEdit:
    made = text_box(name, hint=name)
    made.setClearButtonEnabled(True)
    lens = QAction(name, made)
    icons.give(lens, "magnify")
    lens.triggered.connect(lambda: made.setFocus())
    made.addAction(lens, QLineEdit.ActionPosition.LeadingPosition)
    return made


class Chip(QLabel):
    """A short status on a tinted ground. With no text it is hidden."""

    def __init__(self, text: str = "", tone: str = "muted", hint: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._pending = (text, tone, hint)
        self._delay = QTimer(self, singleShot=True, interval=150)
        self._delay.timeout.connect(lambda: self.say(*self._pending))
        self.say(text, tone, hint)

    def say_soon(self, text: str, tone: str, hint: str = "") -> None:
        """For a state that is usually over before it could be read, and would only flicker."""
        self._pending = (text, tone, hint)
        if not self._delay.isActive():
            self._delay.start()

    def say(self, text: str, tone: str = "muted", hint: str = "") -> None:
        self._delay.stop()
        self.setText(text)
        self.setToolTip(tooltip(hint))
        set_look(self, "tone", tone)
        if self.parent() or not text:
            self.setVisible(bool(text))


class ElidedLabel(QLabel):
    """One line that gives way, with an ellipsis, rather than widen its panel."""

    def __init__(self, text: str = "", kind: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("kind", kind)
        self.setText(text)

    def setText(self, text: str) -> None:
        super().setText(" ".join(text.split()))
        self.setToolTip(tooltip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.contentsRect()
        shown = self.fontMetrics().elidedText(
            self.text(), Qt.TextElideMode.ElideRight, area.width() + 1
        )
        with QPainter(self) as painter:
            painter.drawText(area, self.alignment(), shown)


def show_progress(bar: QProgressBar, progress: tuple[int, int]) -> None:
    """With no total yet, the bar only shows that work is going on."""
    done, total = progress
    bar.setMaximum(1000 if total else 0)
    bar.setValue(1000 * done // total if total else 0)


class Tile(QPushButton):
    """A headline figure that leads to what is behind it."""

    def __init__(self, clicked: Callable[[], object]) -> None:
        super().__init__()
        self.figure, self.legend = ElidedLabel(kind="heading"), ElidedLabel(kind="muted")
        self.setProperty("kind", "tile")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._lines = column(self.figure, self.legend, margins=(10, 6, 6, 6), spacing=1)
        self.setLayout(self._lines)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.clicked.connect(lambda: clicked())

    def say(self, figure: str, legend: str) -> None:
        self.figure.setText(figure)
        self.legend.setText(legend)
        self.setAccessibleName(f"{figure} {legend}")

    def sizeHint(self) -> QSize:
        return self._lines.sizeHint()


class TickMenu(QMenu):
    """It stays open while items are ticked."""

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        action = self.actionAt(event.position().toPoint())
        if action and action.isCheckable():
            action.trigger()
        else:
            super().mouseReleaseEvent(event)
