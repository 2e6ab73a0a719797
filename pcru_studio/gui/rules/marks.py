"""What is drawn behind the text: the current line, problems, brackets and matches."""

from collections.abc import Iterable, Sequence

from PySide6.QtGui import QTextCharFormat, QTextCursor, QTextFormat
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from pcru_studio.engine.errors import Diagnostic
from pcru_studio.gui import theme
from .buffers import Buffer

MOST_UNDERLINES = 300  # each is a cursor that Qt moves at every keystroke
BACKGROUNDS = {
    "line": "raised",
    "revealed": "selection",
    "matches": "warning_tint",
    "warning": "warning_tint",
    "error": "error_tint",
    "brackets": "border",
    "lone_bracket": "error_tint",
}


class Marks:
    """Layers of marks. Each is a cursor, so it stays on its characters through edits."""

    def __init__(self, editor: QPlainTextEdit) -> None:
        self._editor = editor
        self._layers: dict[str, list[QTextEdit.ExtraSelection]] = {name: [] for name in BACKGROUNDS}
        self.problems: list[tuple[QTextCursor, Diagnostic]] = []

    def put(self, **layers: Iterable[QTextCursor]) -> None:
        for layer, cursors in layers.items():
            style = _style(layer)
            self._layers[layer] = [_selection(cursor, style) for cursor in cursors]
        self._editor.setExtraSelections([m for marks in self._layers.values() for m in marks])

    def on(self, layer: str) -> list[QTextCursor]:
        return [QTextCursor(mark.cursor) for mark in self._layers[layer]]

    def clear(self) -> None:
        self.problems = []
        self.put(**dict.fromkeys(BACKGROUNDS, ()))

    def restyle(self) -> None:
        self.put(**{layer: self.on(layer) for layer in BACKGROUNDS})

    def underline(self, buffer: Buffer, problems: Sequence[Diagnostic]) -> None:
        self.problems = [(_underline(buffer, p), p) for p in problems[:MOST_UNDERLINES]]
        self.put(
            warning=[cursor for cursor, p in self.problems if p.severity == "warning"],
            error=[cursor for cursor, p in self.problems if p.severity == "error"],
        )

    def problems_at(self, cursor: QTextCursor) -> list[Diagnostic]:
        return self._problems_between(cursor.position(), cursor.position())

    def problems_on_line(self, cursor: QTextCursor) -> list[Diagnostic]:
        start = cursor.block().position()
        return self._problems_between(start, start + cursor.block().length() - 1)

    def _problems_between(self, start: int, end: int) -> list[Diagnostic]:
        return [
            problem
            for cursor, problem in self.problems
            if cursor.selectionStart() <= end and start <= cursor.selectionEnd()
        ]


def _underline(buffer: Buffer, problem: Diagnostic) -> QTextCursor:
    cursor, move = buffer.cursor_over(problem.span), QTextCursor.MoveOperation
    if not cursor.hasSelection() and cursor.block().text():
        side = move.PreviousCharacter if cursor.atBlockEnd() else move.NextCharacter
        cursor.movePosition(side, QTextCursor.MoveMode.KeepAnchor)
    return cursor


def _style(layer: str) -> QTextCharFormat:
    style = QTextCharFormat()
    style.setBackground(theme.colour(BACKGROUNDS[layer]))
    if layer == "line":
        style.setProperty(QTextFormat.Property.FullWidthSelection, True)
    elif layer in ("warning", "error"):
        style.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        style.setUnderlineColor(theme.colour(layer))
    return style


def _selection(cursor: QTextCursor, style: QTextCharFormat) -> QTextEdit.ExtraSelection:
    selection = QTextEdit.ExtraSelection()
    selection.cursor, selection.format = cursor, style
    return selection
