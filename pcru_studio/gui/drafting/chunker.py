"""The chunker: patterns on the left, and what they find in the corpus on the right."""

from collections.abc import Callable, Sequence

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy, QWidget

from pcru_studio.authoring import chunking
from pcru_studio.engine.wording import count_text, counted
from pcru_studio.gui import theme
from pcru_studio.gui.hub import Hub
from pcru_studio.gui.task import Task, TaskBar
from pcru_studio.gui.widgets.controls import ElidedLabel, delay, label, spin_box
from pcru_studio.gui.widgets.dialog import FormDialog
from pcru_studio.gui.widgets.layouts import column, frame, header, page_bar, row, splitter
from pcru_studio.gui.widgets.table import TableView
from pcru_studio.gui.widgets.table_model import Column
from pcru_studio.workspace.wording import percent

KEY = "chunk_patterns"  # of the project file
_STARTER = """\
# Name = pattern. Write words in lower case.
#   a | b    either      ( )   a group
#   a?       optional    a+    repeated
#   *ing     any word that ends so
#   NUMBER   any number, or name a pattern above
Amount = NUMBER (- NUMBER)?
"""
_SHOWN = 500  # sentences


def _card(top: QWidget, content: QWidget) -> QWidget:
    return frame("card", column(top, content, margins=(2, 0, 2, 3)))


class Chunker(FormDialog):
    def __init__(self, parent: QWidget, hub: Hub, texts: Sequence[str]) -> None:
        super().__init__(parent, "Chunk the corpus", "Add the rules")
        self._hub, self._texts = hub, texts
        self._task = Task(self, hub, "Chunking")
        self.patterns = QPlainTextEdit(str(hub.session.files.extra.get(KEY, _STARTER)))
        self.patterns.setAccessibleName("Patterns")
        self.patterns.setFont(theme.code_font())
        self.patterns.setTabChangesFocus(True)
        self.patterns.moveCursor(QTextCursor.MoveOperation.End)
        self._pause = delay(self, 250, self._preview)
        self.patterns.textChanged.connect(self._edited)
        tables = {title: TableView(title) for title in ("Sentences", "Phrases", "Left over")}
        self.sentences, self.phrases, self.unchunked = tables.values()
        self.bar, stack = page_bar("What the patterns find", tables)
        self.summary = ElidedLabel(kind="muted")
        self.least = spin_box("Fewest uses", 1, 1_000_000, "Rarer phrases get no rule.")
        left = _card(header(label("Patterns", "title")), self.patterns)
        right = _card(header(self.bar, self.summary, None), stack)
        parts = splitter("chunker", {left: 38, right: 62}, across=True, ruled=False)
        parts.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        least = row(
            label("Make a rule of each phrase with at least"), self.least, label("uses"), None
        )
        self.set_content(parts, least, TaskBar(self._task))
        self.resize(1100, 580)
        self._preview()

    def use(self) -> bool:
        table = self._hub.session.corpus.value
        self._chunk(table.texts if table else self._texts, self._add)
        return False

    def _add(self, found: chunking.Chunking) -> None:
        document = self._hub.session.files.document
        rules = chunking.lexical_rules(found.phrases, self.least.value())
        self.accept()
        self._hub.text_wanted.emit(document.name, f"{document.text.rstrip()}\n\n{rules}")

    def _edited(self) -> None:
        self._hub.session.files.extra[KEY] = self.patterns.toPlainText()
        self._pause.start()

    def _preview(self) -> None:
        self._chunk(self._texts, self._show)

    def _chunk(self, texts: Sequence[str], done: Callable[[chunking.Chunking], None]) -> None:
        patterns = self.patterns.toPlainText()
        self._task.run(chunking.chunk, patterns, texts, done=done, failed=self.block)

    def _show(self, found: chunking.Chunking) -> None:
        self.block("")
        self.confirm.setEnabled(bool(found.phrases))
        marked = list(map(chunking.bracketed, self._texts[:_SHOWN], found.chunks))
        self.sentences.fill(Column("Sentence", marked))
        self.phrases.fill(
            Column("Pattern", [phrase.name for phrase in found.phrases], "code", 16),
            Column("Phrase", [phrase.right for phrase in found.phrases], "code"),
            Column("Uses", [phrase.uses for phrase in found.phrases], "number", 6, count_text),
        )
        words, uses = [word for word, _ in found.unchunked], [uses for _, uses in found.unchunked]
        self.unchunked.fill(
            Column("Word in no chunk", words), Column("Uses", uses, "number", 6, count_text)
        )
        self.summary.setText(
            f"{counted(len(found.phrases), 'phrase')}, with {percent(found.share)} of the tokens "
            f"of {counted(len(self._texts), 'text')}"
        )
