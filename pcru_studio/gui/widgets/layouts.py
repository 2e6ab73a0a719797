"""Rows, columns, frames and splitters, with the spacing that gives the panels one look."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QSizePolicy,
    QSplitter,
    QStackedWidget,
    QTabBar,
    QVBoxLayout,
    QWidget,
)

LayoutItem = QWidget | QLayout | None  # None is stretchable space
Margins = tuple[int, int, int, int]
NO_MARGINS = (0, 0, 0, 0)
_Layout = TypeVar("_Layout", bound=QBoxLayout)


def row(
    *items: LayoutItem, margins: Margins = NO_MARGINS, spacing: int = 8, grow: LayoutItem = None
) -> QHBoxLayout:
    """Items side by side. `grow` is the one that takes the spare room."""
    return _fill(QHBoxLayout(), items, margins, spacing, grow)


def column(
    *items: LayoutItem, margins: Margins = NO_MARGINS, spacing: int = 0, grow: LayoutItem = None
) -> QVBoxLayout:
    return _fill(QVBoxLayout(), items, margins, spacing, grow)


def _fill(
    box: _Layout, items: Iterable[LayoutItem], margins: Margins, spacing: int, grow: LayoutItem
) -> _Layout:
    box.setContentsMargins(*margins)
    box.setSpacing(spacing)
    for item in items:
        if item is None:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item, int(item is grow))
        else:
            box.addWidget(item, int(item is grow))
    return box


def holder(layout: QLayout) -> QWidget:
    """A bare widget around a layout."""
    made = QWidget()
    made.setLayout(layout)
    return made


def scroll_area(layout: QLayout) -> QScrollArea:
    """A transparent area that scrolls a layout, and takes no focus."""
    made = QScrollArea(widgetResizable=True)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    made.setWidget(frame("plain", layout))
    made.viewport().setObjectName("plain")
    return made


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
    name: str, parts: dict[QWidget, int], *, across: bool = False, ruled: bool = True
) -> QSplitter:
    """Parts down a splitter or `across` it, with their default shares. `name` keys its sizes."""
    made = QSplitter(Qt.Orientation.Horizontal if across else Qt.Orientation.Vertical)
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


def page_bar(name: str, pages: Mapping[str, QWidget]) -> tuple[QTabBar, QStackedWidget]:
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
