"""The editor's commands that act at the cursor. Each says why, if it has nothing to do."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QMouseEvent, QTextCursor
from PySide6.QtWidgets import QInputDialog

from pcru_studio.authoring.editing.describe import why_not_defined
from pcru_studio.authoring.editing.index import Name, NameIndex
from pcru_studio.authoring.editing.lines import toggle_comments
from pcru_studio.authoring.editing.rename import why_not_renamable
from pcru_studio.engine.errors import GrammarError, Span
from pcru_studio.gui.hub import Hub
from pcru_studio.workspace.editor_data import EditorFields
from .panel import RulesPanel
from .renaming import RenameDialog


class Tools(QObject):
    def __init__(self, hub: Hub, panel: RulesPanel) -> None:
        super().__init__(panel)
        self._session, self._panel = hub.session, panel
        self._editor, self._say = panel.editor, panel.say
        panel.editor.viewport().installEventFilter(self)
        panel.gutter.clicked.connect(self._clicked_gutter)

    def go_to_definition(self) -> None:
        index, name = self._at_cursor()
        if name and (span := index.definition(name)):
            self._panel.go_to(span)
        elif name:
            self._say(why_not_defined(index, name, self._session.files.project.grammar.parent))

    def find_uses(self) -> None:
        index, name = self._at_cursor()
        if name:
            strip = self._panel.strip
            strip.uses.show_uses(index, name)
            strip.turn_to(strip.uses)
            strip.uses.setFocus()

    def rename(self) -> None:
        index, name = self._at_cursor()
        if name and (why := why_not_renamable(name)):
            self._say(why)
        elif name:
            dialog = RenameDialog(
                self._editor, index, name, self._session.feature(EditorFields).sample
            )
            dialog.accepted.connect(lambda: self._panel.fix(dialog.fix) if dialog.fix else None)
            dialog.open()

    def describe(self) -> None:
        self._editor.setFocus()
        if not self._panel.hover.describe(self._editor.textCursor()):
            self._say("There is nothing to describe at the cursor.")

    def complete(self) -> None:
        self._editor.setFocus()
        self._panel.completer.offer()
        if not self._panel.completer.isVisible():
            self._say("There is no name to offer here.")

    def toggle_comments(self) -> None:
        buffer, cursor = self._editor.buffer, self._editor.textCursor()
        first = buffer.findBlock(cursor.selectionStart()).blockNumber()
        end = buffer.findBlock(cursor.selectionEnd() - cursor.hasSelection()).blockNumber() + 1
        lines = buffer.text.split("\n")
        lines[first:end] = toggle_comments(lines[first:end])
        buffer.rewrite("\n".join(lines))
        if cursor.hasSelection():
            whole = Span(buffer.file, first + 1, 1, end, len(lines[end - 1]) + 1)
            self._editor.setTextCursor(buffer.cursor_over(whole))

    def format(self) -> None:
        from pcru_studio.authoring.editing.formatting import format_text  # rich is slow to load

        buffer = self._editor.buffer
        try:
            changed = buffer.rewrite(format_text(buffer.text, buffer.file))
        except GrammarError as error:
            self._panel.go_to(error.diagnostics[0].span)
            self._say("A file with a syntax error cannot be formatted.")
        else:
            self._session.typing_paused()
            self._say(f"Formatted {buffer.file}" if changed else f"{buffer.file} is formatted.")

    def go_to_bracket(self) -> None:
        if brackets := self._editor.marks.on("brackets"):
            cursor = brackets[1]
            cursor.setPosition(cursor.selectionEnd())
            self._editor.show_cursor(cursor)
        else:
            self._say("The cursor is not beside a bracket that has a partner.")

    def go_to_line(self) -> None:
        editor = self._editor
        line, given = QInputDialog.getInt(
            editor.window(), "Go to Line", "Line", editor.place[0], 1, editor.blockCount()
        )
        if given:
            self._panel.go_to(Span(editor.buffer.file, line, 1, line, 1))

    def _clicked_gutter(self, cursor: QTextCursor) -> None:
        self._editor.setTextCursor(cursor)
        self._editor.setFocus()
        if self._editor.marks.problems_on_line(cursor):
            self._panel.quick_fixes.at_cursor()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        released = event.type() == QEvent.Type.MouseButtonRelease
        if released and isinstance(event, QMouseEvent):
            with_control = event.modifiers() == Qt.KeyboardModifier.ControlModifier
            if with_control and event.button() == Qt.MouseButton.LeftButton:
                self.go_to_definition()
        return False

    def _at_cursor(self) -> tuple[NameIndex, Name | None]:
        index = NameIndex(self._session.files.texts)
        name = index.name_at(self._editor.buffer.file, *self._editor.place)
        if name is None:
            self._say("Put the cursor on a name first, such as a relation, a type or a field.")
        return index, name
