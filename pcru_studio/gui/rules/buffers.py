"""The open files as Qt holds them, each with its own undo history."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextCursor, QTextDocument

from pcru_studio.authoring.editing.changes import Change, differences
from pcru_studio.engine.errors import Span
from pcru_studio.gui.widgets.text import to_utf16
from pcru_studio.project.document import EditorDocument
from .wrapping import HangingLayout

MOST_CHANGES = 300  # more than these are made as one, since each moves every cursor


class Buffer(QTextDocument):
    """One file's text. Lines and columns count code points from 1, as in a `Span`."""

    edited = Signal()

    def __init__(self, parent: QObject, text: str = "") -> None:
        super().__init__(parent)
        self.file = ""
        self.text = text
        self.setDocumentLayout(HangingLayout(self))
        self.setPlainText(text)
        self.left_at = QTextCursor(self), 0  # the cursor and the scroll, while another is on show
        self.contentsChange.connect(self._changed)

    def position(self, line: int, column: int) -> int:
        block = self.findBlockByNumber(min(max(line, 1), self.blockCount()) - 1)
        return block.position() + to_utf16(block.text(), max(column, 1) - 1)

    def cursor_over(self, span: Span) -> QTextCursor:
        start, end = (span.line, span.column), (span.end_line, span.end_column)
        return self._selection(self.position(*start), self.position(*end))

    def offset(self, position: int) -> int:
        """The offset in `text` of one of Qt's positions."""
        if len(self.text) + 1 == self.characterCount():
            return position
        units = self.text.encode("utf-16-le", "surrogatepass")[: 2 * position]
        return len(units.decode("utf-16-le", "surrogatepass"))

    def cursor_between(self, start: int, end: int) -> QTextCursor:
        """A cursor that selects the stretch between two offsets in `text`."""
        return self.cursors_between([(start, end)])[0]

    def cursors_between(self, stretches: Iterable[tuple[int, int]]) -> list[QTextCursor]:
        """A cursor for each stretch of `text`. The stretches must be in order."""
        cursors, done, position = [], 0, 0
        for start, end in stretches:
            first = position + to_utf16(self.text[done:start], start - done)
            done, position = end, first + to_utf16(self.text[start:end], end - start)
            cursors.append(self._selection(first, position))
        return cursors

    def rewrite(self, text: str) -> list[QTextCursor]:
        """Reach a text by the least change, as one undo step. Gives a cursor over each change."""
        changes = differences(self.text, text)
        if len(changes) > MOST_CHANGES:
            start, end = changes[0].start, changes[-1].end
            changes = [Change(start, end, text[start : len(text) - len(self.text) + end])]
        if not changes:
            return []
        cursors = self.cursors_between((change.start, change.end) for change in changes)
        with self.one_step(cursors[0]):
            for cursor, change in zip(reversed(cursors), reversed(changes), strict=True):
                start = cursor.selectionStart()
                cursor.insertText(change.text)
                cursor.setPosition(start, QTextCursor.MoveMode.KeepAnchor)
        return cursors

    @contextmanager
    def one_step(self, at: QTextCursor) -> Iterator[None]:
        """Make edits one undo step. Undoing it puts the cursor back `at` this place."""
        # Qt joins an insertion to the typing next to it, unless the text counts as unmodified.
        cursor = QTextCursor(at)
        self.setModified(False)
        cursor.beginEditBlock()
        yield
        cursor.endEditBlock()
        self.setModified(False)

    def _selection(self, start: int, end: int) -> QTextCursor:
        cursor = QTextCursor(self)
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _changed(self) -> None:
        # `toPlainText` would turn no-break spaces into spaces.
        if (text := self.toRawText().replace("\u2029", "\n")) != self.text:
            self.text = text
            self.edited.emit()


class Buffers(QObject):
    """A buffer for each file. An edit of several is undone and redone in all of them."""

    edited = Signal(Buffer)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.by_file: dict[str, Buffer] = {}
        self._by_document: dict[EditorDocument, Buffer] = {}
        self._shared_edits: list[dict[Buffer, tuple[int, int]]] = []  # hashes, before and after

    def follow(self, documents: Mapping[str, EditorDocument]) -> Sequence[Buffer]:
        """Hold these files and no others. Gives the buffers that are left over."""
        old = self._by_document
        self._by_document = {
            d: old.pop(d) if d in old else self._open(d) for d in documents.values()
        }
        self.by_file = dict(zip(documents, self._by_document.values(), strict=True))
        for file, buffer in self.by_file.items():
            buffer.file = file
        if old:
            self._shared_edits = [
                edit for edit in self._shared_edits if edit.keys().isdisjoint(old.values())
            ]
        return list(old.values())

    def rewrite(self, texts: Mapping[str, str]) -> dict[str, list[QTextCursor]]:
        buffers = {self.by_file[file]: text for file, text in texts.items()}
        if len(buffers) > 1:
            self._shared_edits.append(
                {b: (hash(b.text), hash(text)) for b, text in buffers.items()}
            )
        return {buffer.file: buffer.rewrite(text) for buffer, text in buffers.items()}

    def step_others(self, stepped: Buffer, was: str, *, forward: bool) -> None:
        """Repeat one buffer's undo or redo in the others that shared the edit."""
        step = (hash(was), hash(stepped.text))[:: 1 if forward else -1]
        for edit in (edit for edit in self._shared_edits if edit.get(stepped) == step):
            for buffer, hashes in edit.items():
                if buffer is not stepped and hash(buffer.text) == hashes[not forward]:
                    buffer.redo() if forward else buffer.undo()

    def _open(self, document: EditorDocument) -> Buffer:
        """Make a buffer. Recovered text arrives as an edit, so Undo goes back to any saved file."""
        saved = document.saved_text if document.path else None
        buffer = Buffer(self, saved if saved and saved.strip() else document.text)
        buffer.rewrite(document.text)
        buffer.edited.connect(lambda: self.edited.emit(buffer))
        return buffer
