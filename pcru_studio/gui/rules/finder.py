"""The bar that finds and replaces text in the file on show."""

from bisect import bisect_left

import regex
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QToolButton

from pcru_studio.authoring.editing.changes import apply_changes
from pcru_studio.authoring.editing.search import Search
from pcru_studio.engine.errors import InputError
from pcru_studio.engine.wording import count_text
from pcru_studio.gui.widgets.controls import Chip, button, delay, search_box, tool
from pcru_studio.gui.widgets.layouts import column, frame, row
from .editor import CodeEditor

MOST_MARKED = 200  # matches, from the top of the view on


class Finder(QFrame):
    def __init__(self, editor: CodeEditor) -> None:
        super().__init__()
        self._editor = editor
        self._matches: list[regex.Match[str]] = []
        self._searched: tuple[Search, str] | None = None
        self._error = ""
        self.wanted = search_box("Find")
        self.replacement = QLineEdit(placeholderText="Replace with")
        self.replacement.setAccessibleName("Replace with")
        self.count = Chip()
        self.match_case = self._option("Match case", "format-letter-case")
        self.whole_words = self._option("Whole words", "format-letter-matches")
        self.is_pattern = self._option("Regular expression", "regex")
        self.replace_one = button("Replace", self._replace_one)
        self.replace_all = button("Replace All", self._replace_all)
        self.replacing = frame("plain", row(self.replacement, self.replace_one, self.replace_all))
        finding = row(
            *(self.wanted, self.count, self.match_case, self.whole_words, self.is_pattern),
            tool("Previous match", "arrow-up", lambda: self.step(-1)),
            tool("Next match", "arrow-down", lambda: self.step(1)),
            tool("Close", "close", self.dismiss),
            spacing=2,
        )
        self.setObjectName("header")
        self.setLayout(column(finding, self.replacing, margins=(8, 4, 8, 4), spacing=4))
        self.hide()
        self._later = delay(self, 150, self._show_matches)
        self.wanted.textEdited.connect(lambda: self.step(0))
        for signal in (editor.textChanged, editor.turned, editor.verticalScrollBar().valueChanged):
            signal.connect(lambda: self.isVisible() and self._later.start())

    def open(self, *, replacing: bool = False) -> None:
        selected = self._editor.textCursor().selectedText()
        if selected and "\u2029" not in selected and not self._at_match():
            self.wanted.setText(regex.escape(selected) if self.is_pattern.isChecked() else selected)
        self.replacing.setVisible(replacing)
        self.show()
        self.wanted.setFocus()
        self.wanted.selectAll()
        self._show_matches()

    def dismiss(self) -> None:
        self._later.stop()
        self._editor.marks.put(matches=())
        self._editor.setFocus()
        self.hide()

    def step(self, direction: int) -> None:
        """Select the next match, the previous, or with 0 the first from the cursor on."""
        if not self.isVisible():
            self.open()
        if matches := self._find():
            start, end = self._selected()
            at = bisect_left(matches, end if direction > 0 else start, key=_start)
            found = matches[(at - (direction < 0)) % len(matches)]
            if direction > 0 and found.span() == (start, end):
                found = matches[(at + 1) % len(matches)]
            self._editor.show_cursor(self._editor.buffer.cursor_between(*found.span()))
        self._show_matches()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif self.replacement.hasFocus():
            self._replace_one()
        else:
            self.step(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)

    @property
    def _search(self) -> Search:
        options = (self.match_case, self.whole_words, self.is_pattern)
        return Search(self.wanted.text(), *(option.isChecked() for option in options))

    def _option(self, name: str, glyph: str) -> QToolButton:
        made = tool(name, glyph, lambda: self.step(0))
        made.setCheckable(True)
        return made

    def _find(self) -> list[regex.Match[str]]:
        if self._searched != (now := (self._search, self._editor.text)):
            self._searched, self._matches, self._error = now, [], ""
            try:
                self._matches = self._search.find(self._editor.text)
            except InputError as error:
                self._error = str(error)
        return self._matches

    def _selected(self) -> tuple[int, int]:
        cursor, buffer = self._editor.textCursor(), self._editor.buffer
        return buffer.offset(cursor.selectionStart()), buffer.offset(cursor.selectionEnd())

    def _at_match(self) -> int:
        """The number of the match that is selected, from 1, or else 0."""
        matches, span = self._find(), self._selected()
        at = bisect_left(matches, span, key=lambda match: match.span())
        return at + 1 if at < len(matches) and matches[at].span() == span else 0

    def _show_matches(self) -> None:
        editor, matches = self._editor, self._find()
        top = editor.buffer.offset(editor.firstVisibleBlock().position())
        first = bisect_left(matches, top, key=_start)
        marked = matches[first : first + MOST_MARKED]
        editor.marks.put(matches=editor.buffer.cursors_between([m.span() for m in marked]))
        if self._error:
            self.count.say("Wrong", "error", self._error)
        elif at := self._at_match():
            self.count.say(f"{count_text(at)} of {count_text(len(matches))}")
        elif matches:
            self.count.say(f"{count_text(len(matches))} found")
        else:
            self.count.say("Not found" if self.wanted.text() else "", "warning")
        for control in (self.replace_one, self.replace_all):
            control.setEnabled(bool(matches))

    def _replace_one(self) -> None:
        at = self._at_match()
        if not at or self._replace(self._matches[at - 1 : at]):
            self.step(1 if at else 0)

    def _replace_all(self) -> None:
        if self._replace(matches := self._find()):
            self._show_matches()
            self._later.stop()
            self.count.say(f"{count_text(len(matches))} replaced", "good")

    def _replace(self, matches: list[regex.Match[str]]) -> bool:
        editor, search = self._editor, self._search
        try:
            changes = [search.change(match, self.replacement.text()) for match in matches]
        except InputError as error:
            self.count.say("Wrong", "error", str(error))
            return False
        editor.buffer.rewrite(apply_changes(editor.text, changes))
        if len(changes) == 1:
            end = changes[0].start + len(changes[0].text)
            editor.setTextCursor(editor.buffer.cursor_between(end, end))
        return True


def _start(match: regex.Match[str]) -> int:
    return match.start()
