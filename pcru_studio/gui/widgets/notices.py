"""What a panel says when it is empty, busy or out of date."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QMessageBox, QSizePolicy, QStackedWidget, QWidget

from pcru_studio.gui import icons
from .controls import button, label, set_look
from .layouts import column, holder, row
from .text import caption

Offer = tuple[str, Callable[[], object]]  # a button's text, and what it does


class _OfferButton:
    def __init__(self, kind: str) -> None:
        self._offer: Offer | None = None
        self.button = button("", lambda: self._offer and self._offer[1](), kind=kind)

    def set(self, offer: Offer | None) -> None:
        self._offer = offer
        self.button.setText(caption(offer[0]) if offer else "")
        self.button.setVisible(offer is not None)


class Banner(QFrame):
    """A line across a panel that says why its content is not current, and offers the remedy."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("banner")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.message = label(wrap=True)
        self._offer = _OfferButton("link")
        self.button = self._offer.button
        self.setLayout(row(self.message, self.button, margins=(12, 5, 8, 5), grow=self.message))
        self.hide()

    def say(self, message: str, tone: str = "warning", offer: Offer | None = None) -> None:
        self.message.setText(message)
        self._offer.set(offer)
        set_look(self, "tone", tone)
        self.setVisible(bool(message))


class EmptyState(QStackedWidget):
    """Shows its content, or in its place a message that says what to do next."""

    def __init__(self, content: QWidget, glyph: str = "") -> None:
        super().__init__()
        self._glyph = glyph
        self._picture = label()
        self.title = label(kind="heading" if glyph else "title", wrap=True)
        self.message = label(kind="muted", wrap=True)
        self._offer = _OfferButton("primary")
        self.button = self._offer.button
        for part in (self._picture, self.title, self.message):
            part.setAlignment(Qt.AlignmentFlag.AlignCenter)
        parts = (self._picture, self.title, self.message, row(None, self.button, None))
        page = holder(column(None, *parts, None, margins=(48, 4, 48, 4), spacing=8))
        self._picture.setVisible(bool(glyph))
        self.addWidget(content)
        self.addWidget(page)
        self.restyle()

    @property
    def empty(self) -> bool:
        return self.currentIndex() == 1

    def say(self, title: str, message: str = "", offer: Offer | None = None) -> None:
        self.title.setText(title)
        self.message.setText(message)
        self._offer.set(offer)
        self.setCurrentIndex(1)

    def show_content(self) -> None:
        self.setCurrentIndex(0)

    def show_content_if(
        self, filled: object, title: str, message: str = "", offer: Offer | None = None
    ) -> None:
        """Show the content if `filled` is true, and otherwise the message."""
        self.show_content() if filled else self.say(title, message, offer)

    def restyle(self) -> None:
        if self._glyph:
            self._picture.setPixmap(icons.icon(self._glyph, "line").pixmap(44, 44))


def message_box(parent: QWidget, text: str, detail: str = "") -> QMessageBox:
    """A message box that shows users' text as text."""
    box = QMessageBox(parent.window())
    box.setWindowTitle("pCRU Studio")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{text}\n\n{detail}" if detail else text)
    box.setIconPixmap(icons.icon("alert-circle-outline", "warning").pixmap(40, 40))
    box.finished.connect(box.deleteLater)
    return box


def complain(parent: QWidget, text: str, detail: str = "") -> None:
    message_box(parent, text, detail).open()


def inform(parent: QWidget, text: str, detail: str = "") -> None:
    box = message_box(parent, text, detail)
    box.setIconPixmap(icons.icon("check-circle-outline", "good").pixmap(40, 40))
    box.open()


def listed(notes: Sequence[str], most: int = 8) -> str:
    """The first few notes as a bulleted list, for a message box, which cannot scroll."""
    more = [f"and {len(notes) - most:,} more"] if len(notes) > most else []
    return "\n".join([*(f"• {note[:300]}" for note in notes[:most]), *more])
