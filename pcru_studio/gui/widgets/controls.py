"""Labels, buttons and boxes with one look. Labels made here never read markup."""

from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import QObject, QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QMenu,
    QProgressBar,
    QPushButton,
    QSizePolicy,
    QSpinBox,
    QToolButton,
    QWidget,
)

from pcru_studio.gui import icons
from .layouts import column
from .text import caption, tooltip

Slot = Callable[[], object]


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
    text: str, does: Slot | QMenu, glyph: str = "", kind: str = "", role: str = "muted"
) -> QPushButton:
    """A button of a `kind`: primary, link, or else one whose glyph has the colour `role`."""
    made = QPushButton(caption(text), autoDefault=False)
    made.setProperty("kind", kind)
    made.setMenu(does) if isinstance(does, QMenu) else made.clicked.connect(lambda: does())
    if glyph:
        made.setIconSize(QSize(20, 16))
        icons.set_icon(made, glyph, {"primary": "on_accent", "link": "accent"}.get(kind, role))
    if kind == "link":
        made.setCursor(Qt.CursorShape.PointingHandCursor)
    return made


def tool(name: str, glyph: str, does: Slot | QMenu) -> QToolButton:
    """A button that shows only an icon."""
    made = QToolButton()
    made.setAccessibleName(name)
    made.setToolTip(name)
    made.setIconSize(QSize(17, 17))
    icons.set_icon(made, glyph)
    if isinstance(does, QMenu):
        made.setMenu(does)
        made.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    else:
        made.clicked.connect(lambda: does())
    return made


class Combo(QComboBox):
    """A drop-down list whose width does not depend on what users' files put in it."""

    def __init__(self, name: str, characters: int = 10) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(characters)

    def set_items(self, titles: Sequence[str], current: str | int = 0) -> None:
        """List these titles, unless they are listed already, and select one by title or index."""
        if list(titles) != list(map(self.itemText, range(self.count()))):
            self.clear()
            self.addItems(titles)
        self.setCurrentText(current) if isinstance(current, str) else self.setCurrentIndex(current)

    def set_choices(self, choices: Iterable[tuple[str, object]], current: object = None) -> None:
        """List titles with their values, and select the value `current`, or else the first."""
        self.clear()
        for title, value in choices:
            self.addItem(title, value)
        self.setCurrentIndex(max(self.findData(current), 0))


def spin_box(name: str, least: int, most: int, hint: str = "") -> QSpinBox:
    """A spin box that reports a typed number once, when it is complete."""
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


def check_item(menu: QMenu, text: str, checked: bool = False) -> QAction:
    """Add an item that can be ticked to a menu."""
    action = menu.addAction(text)
    action.setCheckable(True)
    action.setChecked(checked)
    return action


def delay(owner: QObject, milliseconds: int, does: Slot) -> QTimer:
    """A timer that fires once, so long after its latest `start`."""
    timer = QTimer(owner, singleShot=True, interval=milliseconds)
    timer.timeout.connect(does)
    return timer


def text_box(name: str, text: str = "", hint: str = "") -> QLineEdit:
    made = QLineEdit(maxLength=1_000_000, placeholderText=hint)
    made.setText(text)
    made.setCursorPosition(0)
    made.setAccessibleName(name)
    return made


def search_box(name: str) -> QLineEdit:
    made = text_box(name, hint=name)
    made.setClearButtonEnabled(True)
    lens = QAction(name, made)
    icons.set_icon(lens, "magnify")
    lens.triggered.connect(lambda: made.setFocus())
    made.addAction(lens, QLineEdit.ActionPosition.LeadingPosition)
    return made


class Chip(QLabel):
    """A short status on a tinted background. With no text it is hidden."""

    def __init__(self, text: str = "", tone: str = "muted", hint: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._pending = (text, tone, hint)
        self._delay = delay(self, 150, lambda: self.say(*self._pending))
        self.say(text, tone, hint)

    def say_soon(self, text: str, tone: str, hint: str = "") -> None:
        """Show a status after a moment, so that one which soon passes does not flicker."""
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
    """A one-line label that is cut short with an ellipsis, so it never widens its panel."""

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


class ProgressBar(QProgressBar):
    """A bar without text, which keeps its room in the layout while it is hidden."""

    def __init__(self, name: str = "Progress") -> None:
        super().__init__(textVisible=False)
        self.setAccessibleName(name)
        policy = self.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.setSizePolicy(policy)

    def show_progress(self, done: int, total: int) -> None:
        """Show the share done or, with no total yet, only that work is going on."""
        self.setMaximum(1000 if total else 0)
        self.setValue(1000 * done // total if total else 0)


class Tile(QPushButton):
    """A button that shows a headline figure above its legend."""

    def __init__(self, clicked: Slot) -> None:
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
    """A menu that stays open while items are ticked."""

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        action = self.actionAt(event.position().toPoint())
        if action and action.isCheckable():
            action.trigger()
        else:
            super().mouseReleaseEvent(event)
