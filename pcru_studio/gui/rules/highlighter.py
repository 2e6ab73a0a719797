"""Colours for rule text. Only the lines in view are coloured, so a file's size costs nothing."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QObject
from PySide6.QtGui import QColor, QFont, QTextBlock, QTextCharFormat, QTextDocument, QTextLayout
from PySide6.QtWidgets import QPlainTextEdit

from pcru_studio.engine.syntax.lexemes import scan, statement_kind
from pcru_studio.gui import theme
from pcru_studio.gui.widgets.text import to_utf16

LONGEST_LINE = 2_000  # characters that are coloured
FURTHEST_BACK = 500  # lines in which to look for the start of a statement
ROLES = {
    "comment": "muted",
    "keyword": "keyword",
    "nonterminal": "nonterminal",
    "type": "variable",
    "variable": "variable",
    "field": "field",
    "function": "function",
    "brace": "keyword",
    "operator": "muted",
    "constant": "literal",
    "number": "literal",
    "string": "literal",
    "weight": "literal",
    "terminal_relation": "keyword",
    "mark": "muted",
}


class Badge(NamedTuple):
    """The room for a figure, after the stretch of a line between two offsets."""

    start: int
    end: int
    width: int  # of the gap that it needs
    dims: bool  # whether the stretch is dimmed


BadgeFinder = Callable[[QTextBlock, str], tuple[Badge, ...]]
"""Gives a line's badges, from the line and the kind of its statement."""


class Highlighter(QObject):
    def __init__(self, editor: QPlainTextEdit) -> None:
        super().__init__(editor)
        self.badges: BadgeFinder = lambda block, kind: ()
        self._editor = editor
        self._busy = False
        editor.textChanged.connect(self.colour_visible)
        editor.verticalScrollBar().valueChanged.connect(self.colour_visible)

    def visible(self) -> Iterator[tuple[QTextBlock, str]]:
        """The lines that may be in view, each with the kind of its statement."""
        editor = self._editor
        block = editor.firstVisibleBlock()
        kind = kind_at(block)
        for _ in range(editor.viewport().height() // editor.fontMetrics().height() + 2):
            if block.isValid():
                kind = statement_kind(block.text(), kind)
                yield block, kind
                block = block.next()

    def colour_visible(self) -> None:
        if not self._busy:
            self._busy = True
            for block, kind in self.visible():
                short = block.length() <= LONGEST_LINE
                _colour(block, kind, self.badges(block, kind) if short else ())
            self._busy = False


def colour_rule(document: QTextDocument) -> None:
    """Colour a document that holds one rule or symbol."""
    _colour(document.firstBlock(), "")


def kind_at(block: QTextBlock) -> str:
    """The kind of the statement that a line belongs to."""
    for _ in range(FURTHEST_BACK):
        if kind := statement_kind(block.text()):
            return kind
        if not (block := block.previous()).isValid():
            break
    return "rule"


def gap_at(line: str, badge: Badge) -> int:
    """The character that is widened: the space after the stretch, or else its last one."""
    return badge.end - bool(line[badge.end : badge.end + 1].strip())


def _colour(block: QTextBlock, kind: str, badges: tuple[Badge, ...] = ()) -> None:
    line = block.text()[:LONGEST_LINE]
    ranges = _ranges(line, kind, badges, theme.current())
    last_gap = badges[-1].width if badges and badges[-1].end == len(line) else -1
    if block.layout().formats() != ranges or block.userState() != last_gap:
        block.setUserState(last_gap)
        block.layout().setFormats(ranges)
        block.document().markContentsDirty(block.position(), block.length())


@lru_cache(maxsize=512)
def _ranges(
    line: str, above: str, badges: tuple[Badge, ...], colours: theme.Theme
) -> list[QTextLayout.FormatRange]:
    ranges = []

    def add(start: int, end: int, style: QTextCharFormat) -> None:
        part = QTextLayout.FormatRange()
        part.start = to_utf16(line, start)
        part.length, part.format = to_utf16(line, end) - part.start, style
        ranges.append(part)

    for start, end, kind in scan(line, above):
        if kind in ROLES:
            style = QTextCharFormat()
            style.setForeground(QColor(getattr(colours, ROLES[kind])))
            if kind == "keyword":
                style.setFontWeight(QFont.Weight.Bold)
            add(start, end, style)
    for badge in badges:
        if badge.dims:
            style = QTextCharFormat()
            style.setForeground(QColor(colours.muted))
            style.setFontItalic(True)
            add(badge.start, badge.end, style)
        if (at := gap_at(line, badge)) < len(line):
            style = QTextCharFormat()
            style.setFontLetterSpacingType(QFont.SpacingType.AbsoluteSpacing)
            style.setFontLetterSpacing(badge.width)
            add(at, at + 1, style)
    return ranges
