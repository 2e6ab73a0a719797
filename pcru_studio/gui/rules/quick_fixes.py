"""Quick fixes, in a menu: from the keyboard, a right click, the gutter or the problem list."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from pcru_studio.engine.errors import Diagnostic
from pcru_studio.gui import icons
from pcru_studio.gui.hub import Hub
from pcru_studio.gui.widgets.text import caption, clipped
from .editor import CodeEditor

LONGEST_TITLE = 80


class QuickFixes(QObject):
    def __init__(self, hub: Hub, editor: CodeEditor, say: Callable[[str], None]) -> None:
        super().__init__(editor)
        self._hub, self._editor, self._say = hub, editor, say
        self._waits_at: int | None = None  # where fixes were asked for before the check was done
        self.menu = QMenu(editor)
        self.commands: Sequence[QAction | None] = ()  # for a right click; None is a separator
        editor.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        editor.customContextMenuRequested.connect(self._right_clicked)

    def at_cursor(self) -> None:
        """Offer the fixes of the problem under the cursor, or else of any on its line."""
        editor, session = self._editor, self._hub.session
        cursor = editor.textCursor()
        if not session.problems_current:
            self._waits_at = cursor.position()
            session.typing_paused()
            return
        under = [problem for problem in editor.marks.problems_at(cursor) if problem.fixes]
        problems = under or editor.marks.problems_on_line(cursor)
        corner = editor.cursorRect().bottomLeft()
        if not self.offer(problems, editor.viewport().mapToGlobal(corner)):
            self._say("There is no quick fix for this line.")

    def checked(self) -> None:
        """Offer the fixes that waited for the check, unless the cursor has moved."""
        at, self._waits_at = self._waits_at, None
        if at == self._editor.textCursor().position():
            self.at_cursor()

    def offer(
        self, problems: Sequence[Diagnostic], point: QPoint, more: Sequence[QAction | None] = ()
    ) -> bool:
        self.menu.clear()
        current = self._hub.session.problems_current
        for fix in dict.fromkeys(fix for problem in problems for fix in problem.fixes if current):
            title = caption(clipped(fix.title, LONGEST_TITLE))
            action = self.menu.addAction(title, partial(self._hub.fix_wanted.emit, fix))
            icons.set_icon(action, "lightbulb-on-outline", "accent")
        fixes = self.menu.actions()
        for command in (None, *more) if more else ():
            self.menu.addAction(command) if command else self.menu.addSeparator()
        if not self.menu.isEmpty():
            self.menu.popup(point)
        if fixes:
            self.menu.setActiveAction(fixes[0])
        return bool(fixes)

    def _right_clicked(self, point: QPoint) -> None:
        editor = self._editor
        cursor, old = editor.cursorForPosition(point), editor.textCursor()
        if not old.selectionStart() <= cursor.position() <= old.selectionEnd():
            editor.setTextCursor(cursor)
        problems = editor.marks.problems_at(cursor)
        self.offer(problems, editor.viewport().mapToGlobal(point), self.commands)
