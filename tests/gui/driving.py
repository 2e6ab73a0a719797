"""Working the real widgets as a user does."""

from contextlib import contextmanager

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMenu, QMessageBox

from pcru_studio.engine import bundled
from pcru_studio.project.open_files import ProjectFiles

LEFT = Qt.MouseButton.LeftButton
NO_KEYS = Qt.KeyboardModifier.NoModifier
PATIENCE = 120_000  # milliseconds, after which something is stuck

GRAMMAR = """\
type Nv = 1..99
start Gust(Nv)
Gust(Nv) -> Verb {Nv} Tail
Verb -> gusting | gusts | gusts to
Tail -> "" | Where | Where Where
Where -> in showers | later | later later
"""
CORPUS = """\
input\ttext\tauthor
Gust(30)\tgusts 30\tann
Gust(32)\tgusts 32 in showers\tann
Gust(34)\tgusts 34 later later\tann
Gust(36)\tgusting 36\tbob
Gust(38)\tgusts to 38 <b>sadly</b>\tbob
Gust(40)\t=1+1\tbob
"""


class Driver:
    def __init__(self, qtbot, window):
        self.qtbot, self.window, self.session = qtbot, window, window.session

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)

    def settle(self):
        hub = self.window.hub  # on the welcome page, no text may have been checked yet
        self.until(lambda: (hub.welcoming or not self.session.typing) and not self.session.running)
        # A list wraps its rows, its strip takes their height, and then the editor is laid out.
        for _ in range(4):
            QApplication.processEvents()

    def worker_ids(self):
        pools = self.session.pools
        return [worker.process.pid for pool in pools for worker in pool._workers if worker.process]

    def command(self, name):
        action = self.window.commands.actions[name]
        assert action.isEnabled()
        action.trigger()
        self.settle()

    def dialog(self, kind):
        """Wait for a dialog, by the name of its class."""
        self.until(lambda: type(QApplication.activeModalWidget()).__name__ == kind)
        self.settle()
        return dialog()

    def tab(self, title):
        tabs = self.window.tabs
        for at, panel in enumerate(tabs.panels):
            pages = [page.title for page in getattr(panel, "pages", ())]
            if title in (panel.title, *pages):
                click(tabs.bar, tabs.bar.tabRect(at).center())
                if pages:
                    page = pages.index(title) if title in pages else 0
                    click(panel.bar, panel.bar.tabRect(page).center())
                QApplication.processEvents()
                return panel.shown
        raise LookupError(title)

    def press(self, widget):
        click(widget, QPoint(8, widget.height() // 2))
        self.settle()

    def cell(self, table, position, title):
        index = table.source.index(position, titles(table).index(title))
        table.scrollTo(index)
        click(table.viewport(), table.visualRect(index).center())
        self.settle()

    def word(self, words, text):
        QApplication.processEvents()
        start = words.text.index(text)
        point = words.cursorRect(words.cursor_over((start, start))).center() + QPoint(3, 0)
        click(words.viewport(), point)
        self.settle()

    def type_input(self, text):
        """Type into the Compare page's line, which stands behind the form."""
        inputs = self.window.generation.inputs
        if not inputs.input.isVisible():
            self.press(inputs.switch)
        retype(inputs.input, text)
        self.settle()

    def link(self, title):
        [link] = [b for b in self.window.inspector.links if b.isVisible() and b.text() == title]
        self.press(link)

    def append(self, text):
        editor = self.window.rules.editor
        editor.moveCursor(QTextCursor.MoveOperation.End)
        QTest.keyClicks(editor, text)

    def write(self, text):
        """Paste over all of the grammar."""
        editor = self.window.rules.editor
        editor.setFocus()
        editor.selectAll()
        editor.insertPlainText(text)
        self.settle()

    def point_at(self, text, offset=1):
        """Put the cursor in the first place where the grammar has some text."""
        editor = self.window.rules.editor
        at = editor.text.index(text) + offset
        editor.setFocus()
        editor.setTextCursor(editor.buffer.cursor_between(at, at))
        self.settle()

    def example(self, name):
        self.session.open(ProjectFiles.open(bundled.folder("grammars") / f"{name}.pcruproj"))
        self.settle()

    def export(self, path):
        """Confirm the export dialog, and give the one that follows it."""
        checks = self.dialog("ExportDialog")
        with answering(path):
            self.press(checks.confirm)
        return self.dialog("ExportedDialog")

    def menu(self, title):
        return next(menu for menu in self.window.findChildren(QMenu) if menu.title() == title)

    def choose(self, menu, text):
        menu.popup(QPoint())
        [action] = [action for action in menu.actions() if action.text().startswith(text)]
        click(menu, menu.actionGeometry(action).center())
        menu.hide()
        self.settle()


def click(widget, point):
    assert widget.isVisible() and widget.isEnabled()
    QTest.mouseClick(widget, LEFT, NO_KEYS, point)


def turn(bar, title):
    [at] = [at for at in range(bar.count()) if bar.tabText(at).startswith(title)]
    click(bar, bar.tabRect(at).center())
    QApplication.processEvents()


def dialog():
    found = QApplication.activeModalWidget()
    assert found is not None
    return found


def retype(box, text):
    box.selectAll()
    QTest.keyClicks(box, text)
    QTest.keyClick(box, Qt.Key.Key_Return)


def pick(combo, text):
    combo.showPopup()
    view = combo.view()
    view.setCurrentIndex(combo.model().index(combo.findText(text, Qt.MatchFlag.MatchStartsWith), 0))
    QTest.keyClick(view, Qt.Key.Key_Return)
    assert combo.currentText().startswith(text)


def titles(table):
    return [column.title for column in table.source.columns]


def shown(table, title):
    at, model = titles(table).index(title), table.model()
    return [model.index(row, at).data() for row in range(model.rowCount())]


def dismiss():
    """The text of the message that is on show."""
    box = QApplication.activeModalWidget()
    assert isinstance(box, QMessageBox) and box.textFormat() == Qt.TextFormat.PlainText
    text = box.text()
    box.accept()
    return text


@contextmanager
def answering(*answers):
    """Answer the next dialogs: a path for a file dialog, and a button for a question."""
    waiting = list(answers)

    def look():
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, QFileDialog) and waiting:
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(waiting.pop(0)))
            QTimer.singleShot(0, dialog, dialog.accept)
        elif isinstance(dialog, QMessageBox) and waiting:
            dialog.button(waiting.pop(0)).click()

    timer = QTimer(interval=20)
    timer.timeout.connect(look)
    timer.start()
    try:
        yield
    finally:
        timer.stop()
    assert not waiting
