"""Colours for rule text. Only the lines in view are coloured, so a file's size costs nothing."""

from functools import lru_cache

from PySide6.QtCore import QObject
from PySide6.QtGui import QColor, QFont, QTextBlock, QTextCharFormat, QTextDocument, QTextLayout
from PySide6.QtWidgets import QPlainTextEdit

from pcru_studio.gui import theme
from pcru_studio.gui.widgets.text import to_utf16
from pcru_studio.syntax.lexemes import scan, statement_kind

LONGEST_LINE = 2_000  # characters that are coloured
ROLES = {
    "comment": "muted",
    "keyword": "keyword",
    "nonterminal": "nonterminal",
    "type": "variable",
    "variable": "variable",
    "field": "variable",
    "constant": "literal",
    "number": "literal",
    "string": "literal",
    "weight": "literal",
    "terminal_relation": "keyword",
    "mark": "muted",
}


class Highlighter(QObject):
    def __init__(self, editor: QPlainTextEdit) -> None:
        super().__init__(editor)
        self._editor = editor
        self._busy = False
        editor.textChanged.connect(self.colour_visible)
        editor.verticalScrollBar().valueChanged.connect(self.colour_visible)

    def colour_visible(self) -> None:
        if self._busy:
            return
        self._busy = True
        editor = self._editor
        block = editor.firstVisibleBlock()
        above = _kind_above(block)
        for _ in range(editor.viewport().height() // editor.fontMetrics().height() + 2):
            if block.isValid():
                _colour(block, above)
                above = statement_kind(block.text(), above)
                block = block.next()
        self._busy = False


def colour_rule(document: QTextDocument) -> None:
    """Colour a document that holds one rule or symbol."""
    _colour(document.firstBlock(), "")


def _kind_above(block: QTextBlock) -> str:
    while (block := block.previous()).isValid():
        if kind := statement_kind(block.text()):
            return kind
    return ""


def _colour(block: QTextBlock, above: str) -> None:
    ranges = _ranges(block.text()[:LONGEST_LINE], above, theme.current())
    if block.layout().formats() != ranges:
        block.layout().setFormats(ranges)
        block.document().markContentsDirty(block.position(), block.length())


@lru_cache(maxsize=512)
def _ranges(line: str, above: str, colours: theme.Theme) -> list[QTextLayout.FormatRange]:
    ranges = []
    for start, end, kind in scan(line, above):
        if kind in ROLES:
            style = QTextCharFormat()
            style.setForeground(QColor(getattr(colours, ROLES[kind])))
            if kind == "keyword":
                style.setFontWeight(QFont.Weight.Bold)
            part = QTextLayout.FormatRange()
            part.start = to_utf16(line, start)
            part.length, part.format = to_utf16(line, end) - part.start, style
            ranges.append(part)
    return ranges
