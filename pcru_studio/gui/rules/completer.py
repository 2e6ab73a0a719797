"""The list of names that opens under the cursor."""

from functools import cache, partial

from PySide6.QtCore import QEvent, QMargins, QObject, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from pcru_studio.authoring.editing.candidates import Completions
from pcru_studio.authoring.editing.completion import complete, detail, insertion
from pcru_studio.authoring.editing.index import NameIndex
from pcru_studio.gui import theme
from pcru_studio.gui.hub import Hub
from pcru_studio.gui.widgets import table_model
from pcru_studio.gui.widgets.controls import ElidedLabel, label
from pcru_studio.gui.widgets.layouts import column
from pcru_studio.workspace.editor_data import EditorFields
from .editor import CodeEditor
from .floating_card import FloatingCard

MOST_ROWS = 7
MARGIN = 3
WIDTH = 54  # in characters
ROLES = {
    "relation": "nonterminal",
    **dict.fromkeys(("type", "variable"), "variable"),
    **dict.fromkeys(("field", "let", "table"), "field"),
    "function": "function",
    "keyword": "keyword",
}
OPENERS = ("_", "(", "{", "<")  # as letters and digits do, these open the list
LEADERS = (" ", ".", ",", "[", '"', "`", "/")  # and these do where the line cannot end
STEPS = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}


class Completer(FloatingCard):
    """Offers names as one is typed. Enter or Tab takes the current one, and Escape closes it."""

    def __init__(self, hub: Hub, editor: CodeEditor) -> None:
        super().__init__(editor, "Completions")
        self._session, self._editor = hub.session, editor
        self._fields = hub.session.feature(EditorFields)
        self._index = NameIndex({})
        self._typing = False
        self._just_closed = False  # the `}` before the cursor came from the list
        self.found = Completions("", ())
        self.detail = partial(detail, self._index)
        self.list = QListWidget()
        self.list.setAccessibleName("Completions")
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setUniformItemSizes(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setItemDelegate(_Rows(self))
        self.list.clicked.connect(self._accept)
        self.hint = ElidedLabel(kind="muted")
        self.hint.setContentsMargins(6, 3, 6, 1)
        self.help = label(kind="muted", wrap=True)
        self.help.setContentsMargins(6, 3, 6, 1)
        self.list.currentRowChanged.connect(self._show_help)
        self.setLayout(
            column(self.list, self.hint, self.help, margins=(MARGIN, MARGIN, MARGIN, MARGIN))
        )
        editor.installEventFilter(self)
        editor.cursorPositionChanged.connect(lambda: None if self._typing else self.hide())
        editor.cursorPositionChanged.connect(self._forget_brace)
        editor.turned.connect(self.hide)
        editor.turned.connect(self._forget_brace)

    def scrolled(self) -> None:
        """Follow the cursor. The editor also scrolls when the problems below it come and go."""
        editor = self._editor
        if self.isVisible() and editor.viewport().rect().intersects(editor.cursorRect()):
            self._place()
        else:
            self.hide()

    def _forget_brace(self) -> None:
        self._just_closed = False

    def offer(self, *, asked: bool = True, if_needed: bool = False) -> None:
        editor, files = self._editor, self._session.files
        self._index = NameIndex(files.texts)
        path = files.documents[editor.buffer.file].path
        place = (editor.buffer.file, *editor.place)
        found = complete(self._index, *place, self._fields.sample, path and path.parent)
        texts = [candidate.text for candidate in found.candidates]
        if texts == [found.typed] and not (asked or found.candidates[0].kind == "function"):
            found, texts = found._replace(candidates=()), []
        self.found = found
        # In a function's brackets, the hint stays even if there is nothing to offer.
        if not (texts or (found.hint and found.needed)) or (if_needed and not found.needed):
            self.hide()
            return
        self.detail = partial(cache(detail), self._index)
        self.list.setFont(editor.font())
        self.list.clear()
        self.list.addItems(texts)
        self.list.setFixedHeight(max(self.list.sizeHintForRow(0), 0) * min(len(texts), MOST_ROWS))
        self.list.setVisible(bool(texts))
        self.hint.setText(found.hint)
        self.hint.setVisible(bool(found.hint))
        self.setFixedWidth(editor.fontMetrics().horizontalAdvance("0" * WIDTH))
        self.list.setCurrentRow(0)
        self._show_help()
        self._place()

    def _show_help(self) -> None:
        row = self.list.currentRow()
        self.help.setText(
            self.found.candidates[row].help if 0 <= row < len(self.found.candidates) else ""
        )
        self.help.setVisible(bool(self.help.text()))
        if self.isVisible():
            self._place()

    def _place(self) -> None:
        heights = {
            self.list: self.list.maximumHeight(),
            self.hint: self.hint.sizeHint().height(),
            self.help: self.help.heightForWidth(self.width() - 2 * (MARGIN + self.frameWidth())),
        }
        shown = sum(height for part, height in heights.items() if not part.isHidden())
        self.setFixedHeight(shown + 2 * (MARGIN + self.frameWidth()))
        shift = self._editor.fontMetrics().horizontalAdvance(self.found.typed) + 9
        self.show_beside(self._editor.cursorRect().adjusted(-shift, 0, 0, 2))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusOut, QEvent.Type.Hide):
            self.hide()
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if self.isVisible() and self._handle_key(event):
            return True
        typed = event.text()
        if typed == "}" and self._just_closed:
            self._forget_brace()
            return True
        opens = typed.isalnum() or typed in OPENERS
        goes_on = self.isVisible() and event.key() == Qt.Key.Key_Backspace
        if not (opens or goes_on or typed in LEADERS):
            return False
        self._typing = True
        self._editor.keyPressEvent(event)
        self._typing = False
        self.offer(asked=False, if_needed=typed in LEADERS)
        if goes_on and not (self.found.typed or self.found.hint):
            self.hide()
        return True

    def _handle_key(self, event: QKeyEvent) -> bool:
        key, row = Qt.Key(event.key()), self.list.currentRow()
        if not self.found.candidates and key != Qt.Key.Key_Escape:
            return False
        if key in STEPS:
            self.list.setCurrentRow((row + STEPS[key]) % self.list.count())
        elif key == Qt.Key.Key_Escape:
            self.hide()
        elif key == Qt.Key.Key_Tab:
            self._accept()
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if self.found.candidates[row].text == self.found.typed:
                return False  # the name is whole, so this is the end of the line
            self._accept()
        else:
            return False
        return True

    def _accept(self) -> None:
        editor, candidate = self._editor, self.found.candidates[self.list.currentRow()]
        buffer = editor.buffer
        edit = insertion(self._index, self.found, candidate, buffer.file, *editor.place)
        self.hide()
        cursor = buffer.cursor_over(edit.span)
        with buffer.one_step(editor.textCursor()):
            cursor.insertText(edit.text)
        editor.setTextCursor(cursor)
        self._just_closed = edit.text.endswith("}")
        if edit.text.endswith(("(", "[", ".", " ")):
            self.offer(asked=False, if_needed=not edit.text.endswith("("))


class _Rows(QStyledItemDelegate):
    """Draws each name with its details, which are looked up only then: most are never drawn."""

    def __init__(self, completer: Completer) -> None:
        super().__init__(completer)
        self._completer = completer

    def sizeHint(self, option: QStyleOptionViewItem, index: table_model.ModelIndex) -> QSize:
        return QSize(1, option.fontMetrics.height() + 5)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: table_model.ModelIndex
    ) -> None:
        candidate, metrics = self._completer.found.candidates[index.row()], option.fontMetrics
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, theme.colour("selection"))
        area, middle = option.rect - QMargins(6, 0, 6, 0), Qt.AlignmentFlag.AlignVCenter
        painter.setPen(theme.colour(ROLES.get(candidate.kind, "literal")))
        painter.drawText(area, middle, candidate.text)
        room = area.width() - metrics.horizontalAdvance(candidate.text + "  ")
        shown = metrics.elidedText(
            self._completer.detail(candidate), Qt.TextElideMode.ElideRight, room
        )
        painter.setPen(theme.colour("muted"))
        painter.drawText(area, middle | Qt.AlignmentFlag.AlignRight, shown)
