"""The card that says what is under the pointer: a name, a value, a problem or a figure."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QCursor, QHelpEvent, QMouseEvent, QTextCursor
from PySide6.QtWidgets import QLabel, QWidget

from pcru_studio.authoring.editing.describe import Description, describe_at
from pcru_studio.authoring.editing.index import NameIndex
from pcru_studio.engine.errors import Diagnostic, Fix
from pcru_studio.gui.hub import Hub
from pcru_studio.gui.widgets.controls import ElidedLabel, button, label
from pcru_studio.gui.widgets.layouts import column, frame, row
from pcru_studio.gui.widgets.text import clipped
from pcru_studio.workspace.editor_data import EditorFields, HoverValues, RowValues
from .badges import Badges
from .editor import CodeEditor, place_of
from .floating_card import FloatingCard

WIDEST = 620
MOST_PROBLEMS = 3
LONGEST = 600  # characters of a message or a comment
CLOSERS = (QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress, QEvent.Type.FocusOut)


class Hover(FloatingCard):
    """The hover card, which stays while the pointer is on its way from the text to a fix."""

    def __init__(self, hub: Hub, editor: CodeEditor, badges: Badges) -> None:
        super().__init__(editor, "Description")
        self._hub, self._editor, self._badges = hub, editor, badges
        self._about = QRect()
        self._values = hub.session.feature(HoverValues)
        self._fields = hub.session.feature(EditorFields)
        # What is to be said with the values, while those are wanted.
        self._waiting: tuple[Sequence[Diagnostic], Description | None] | None = None
        self._shown_values: RowValues | None = None
        self.content = QWidget(self)
        editor.installEventFilter(self)
        editor.viewport().installEventFilter(self)
        editor.textChanged.connect(self.close_card)
        hub.changed.connect(self._add_values)

    def describe(self, cursor: QTextCursor) -> bool:
        """Describe the name and the problems at a cursor, and say whether there are any."""
        editor, index = self._editor, NameIndex(self._hub.session.files.texts)
        place = (editor.buffer.file, *place_of(cursor))
        problems = editor.marks.problems_at(cursor)[:MOST_PROBLEMS]
        said = describe_at(index, *place, self._fields.sample)
        self._waiting = (problems, said) if self._values.ask(*place) else None
        about = editor.cursorRect(cursor).adjusted(-24, 0, 24, 0)
        return self._say(about, problems, said) or self._waiting is not None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and watched is self._viewport:
            self._pointed(event.pos())
            return True
        if (self.isVisible() or self._waiting) and self._closes(event):
            self.close_card()
        return False

    def leaveEvent(self, event: QEvent) -> None:
        self.close_card()

    def scrolled(self) -> None:
        if not self._editor.resizing:
            self.close_card()

    def close_card(self) -> None:
        self.hide()
        if self._waiting:
            self._waiting = None
            self._values.reset()

    def _add_values(self) -> None:
        if self._waiting and self._values.answer != self._shown_values:
            self._say(self._about, *self._waiting)

    def _closes(self, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseMove:
            near = self._about.adjusted(-30, -4, 60, 4)
            return not near.contains(event.position().toPoint())
        if event.type() == QEvent.Type.Leave:
            return not self.rect().contains(self.mapFromGlobal(QCursor.pos()))
        return event.type() in CLOSERS

    def _pointed(self, point: QPoint) -> None:
        cursor = self._editor.cursorForPosition(point)
        reach = self._editor.fontMetrics().horizontalAdvance("M")
        if found := self._badges.at(QPointF(point)):
            figure, area = found
            self.close_card()
            notes = ["Click to see its sentences."] if figure.uses else []
            if self._badges.evidence.stale:
                notes.append("These figures are from before the last change.")
            self._say(area.toRect(), (), Description(figure.sentence, note=" ".join(notes)))
        elif self._editor.cursorRect(cursor).adjusted(-reach, 0, reach, 0).contains(point):
            self.describe(cursor)

    def _say(self, about: QRect, problems: Sequence[Diagnostic], said: Description | None) -> bool:
        self._about = about
        self._shown_values = values = self._values.answer if self._waiting else None
        if not (problems or said or values):
            self.hide()
            return False
        lines = column(margins=(10, 7, 10, 7), spacing=3)
        for problem in problems:
            lines.addWidget(_prose(problem.message, "error" if problem.severity == "error" else ""))
            for fix in problem.fixes if self._hub.session.problems_current else ():
                lines.addLayout(row(self._fix_button(fix), None))
        if said:
            lines.addWidget(_prose(said.title, "title"))
            for text in said.code.splitlines():
                lines.addWidget(code := ElidedLabel(text))
                code.setFont(self._editor.font())
                code.setContentsMargins(16 if text.startswith(" ") else 0, 0, 0, 0)
            if said.note:
                lines.addWidget(_prose(said.note, "muted"))
        if values:
            lines.addSpacing(4 * bool(problems or said))
            lines.addWidget(_prose(values.heading, "muted"))
            for text in values.lines:
                lines.addWidget(value := _prose(text, ""))
                value.setFont(self._editor.font())
        self.content.hide()
        self.content.deleteLater()
        self.content = frame("plain", lines)
        self.content.setParent(self)
        self.content.show()
        width = min(max(map(_full_width, self.content.findChildren(QWidget))) + 40, WIDEST)
        self.resize(width, lines.totalHeightForWidth(width))
        self.content.resize(self.size())
        self.show_beside(about)
        return True

    def _fix_button(self, fix: Fix) -> QWidget:
        apply = partial(self._hub.fix_wanted.emit, fix)
        made = button(fix.title, apply, "lightbulb-on-outline", "link")
        made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return made


def _prose(text: str, kind: str) -> QLabel:
    return label(clipped(text, LONGEST), kind, wrap=True)


def _full_width(part: QWidget) -> int:
    if isinstance(part, QLabel):
        return part.fontMetrics().horizontalAdvance(part.text())
    return part.sizeHint().width()
