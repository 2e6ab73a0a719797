import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, QSettings, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QMessageBox,
    QSpinBox,
    QSplitter,
    QWidget,
)

from pcru_studio.engine import bundled
from pcru_studio.gui import theme
from pcru_studio.gui.shell import preferences
from pcru_studio.project.project_file import load_project
from pcru_studio.workspace.pages import PageId
from tests.gui.driving import GRAMMAR, LEFT, NO_KEYS, answering, dismiss, pick, shown

Answer = QMessageBox.StandardButton


def test_saving_writes_the_grammar_and_the_settings(studio, project):
    studio.append("# more")
    pick(studio.tab("Training").options.subset, "author = ann")
    studio.command("save")
    assert project.with_suffix(".pcru").read_text() == GRAMMAR + "# more"
    assert load_project(project).models[0].where == ("author=ann",)
    assert not studio.window.isWindowModified() and preferences.recent() == [project]


def test_saving_an_example_makes_a_copy(studio, tmp_path):
    original = bundled.find_grammar("gusts")
    before = original.read_text("utf-8")
    studio.window.file_actions.open(original)
    assert studio.window.rules.state.text() == "Example"
    studio.append("# mine")
    with answering(tmp_path / "mine"):
        studio.command("save")
    assert original.read_text("utf-8") == before
    assert load_project(tmp_path / "mine.pcruproj").grammar.read_text("utf-8") == before + "# mine"
    assert studio.window.rules.name.text() == "mine.pcru"


def test_unsaved_work_is_asked_about(studio, project):
    window, grammar = studio.window, project.with_suffix(".pcru")
    studio.append("# one")
    with answering(Answer.Cancel):
        assert not window.close()
    with answering(Answer.Save):
        studio.command("new")
    assert grammar.read_text() == GRAMMAR + "# one"
    studio.append("# two")
    studio.menu("Open &Recent").aboutToShow.emit()
    with answering(Answer.Discard):
        studio.menu("Open &Recent").actions()[0].trigger()
    assert window.rules.editor.toPlainText() == GRAMMAR + "# one"


def test_a_failed_save_loses_nothing(studio, project):
    grammar = project.with_suffix(".pcru")
    grammar.unlink()
    grammar.mkdir()
    studio.append("# precious")
    with answering(Answer.Save):
        studio.command("new")
    assert "not saved" in dismiss()
    assert (
        studio.window.rules.editor.text.endswith("# precious") and studio.window.isWindowModified()
    )


def test_a_damaged_project_is_refused_with_its_cause(studio, tmp_path):
    (tmp_path / "new.pcruproj").write_text('version = 99\ngrammar = "g.pcru"')
    with answering(tmp_path / "new.pcruproj"):
        studio.command("open")
    assert "version 99" in dismiss()
    assert studio.window.rules.editor.text == GRAMMAR


# Qt 6.7 takes only a QPoint for this event, and the newest Qt deprecates that.
@pytest.mark.filterwarnings("ignore:Function. 'QDragEnterEvent:DeprecationWarning")
def test_a_grammar_and_a_corpus_can_be_dropped_together(studio, tmp_path):
    grammar = "&lt;b.pcru"  # Qt would take it for HTML, and Windows allows it
    (tmp_path / grammar).write_text("S -> yes")
    (tmp_path / "said.txt").write_text("yes\nno\n")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / name) for name in ("said.txt", grammar)])
    copy = Qt.DropAction.CopyAction
    QApplication.sendEvent(studio.window, QDragEnterEvent(QPoint(9, 9), copy, data, LEFT, NO_KEYS))
    QApplication.sendEvent(studio.window, QDropEvent(QPointF(9, 9), copy, data, LEFT, NO_KEYS))
    studio.until(lambda: studio.window.corpus.name.text() == "said.txt")
    studio.settle()
    assert shown(studio.window.corpus.sentences.table, "Coverage") == [
        "Fully covered",
        "Not covered",
    ]
    labels = [label for label in studio.window.findChildren(QLabel) if "&lt;b" in label.text()]
    assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}


def test_the_next_start_has_the_same_project_layout_and_theme(launch, project):
    first = launch(project)
    split = first.window.findChild(QSplitter, "left")
    default = split.sizes()
    split.moveSplitter(250, 1)
    moved = split.sizes()
    first.tab("Training")
    first.command("dark")
    assert first.window.rules.grab().toImage().pixelColor(300, 5).name() == theme.DARK.surface
    assert moved != default and first.window.close()

    second = launch()
    second.press(second.window.welcome.recent[0])
    split = second.window.findChild(QSplitter, "left")
    second.settle()
    assert second.session.files.path == project and preferences.chosen_theme() is theme.DARK
    assert second.window.tabs.current.title == "Training" and split.sizes() == moved
    second.command("reset_layout")
    assert split.sizes() == default


def test_a_tab_that_an_earlier_version_stored_by_its_title_is_restored(launch, project):
    QSettings().setValue("layout-1/tab", "Grammar")
    assert launch(project).window.tabs.current.title == "Grammar"


def test_every_page_can_be_shown_and_an_unknown_one_is_an_error(studio):
    hub, tabs, views = studio.window.hub, studio.window.tabs, studio.window.training.views
    for page in reversed(PageId):  # so that no page is on show merely as its tab's first
        hub.show_page(page)
        titles = [tabs.current.title, tabs.current.shown.title]
        if views.isVisible():
            titles.append(views.tabText(views.currentIndex()))
        assert page.name.capitalize() in titles and tabs.current.shown.isVisible()
    with studio.qtbot.captureExceptions() as raised:
        hub.show_page("nowhere")
    [(kind, error, _)] = raised
    assert kind is LookupError and "nowhere" in str(error)


def test_two_commands_cannot_share_an_identifier(studio):
    commands = studio.window.commands
    with pytest.raises(ValueError, match="'save'"):
        commands.add("save", "Save Twice", print)
    assert commands.actions["save"].text() == "&Save"


def test_every_control_has_a_name_and_is_reached_by_tab(studio):
    window = studio.window
    for number, panel in enumerate(window.tabs.panels, 2):
        QTest.keyClick(window, str(number), Qt.KeyboardModifier.ControlModifier)
        assert panel.isVisible()
        reached = []
        while (focus := QApplication.focusWidget()) not in reached:
            reached.append(focus)
            QTest.keyClick(focus, Qt.Key.Key_Tab)
        assert window.rules.editor in reached
        assert [w for w in reached if not (w.accessibleName() or w.text())] == []
        controls = [
            widget
            for widget in panel.findChildren(QWidget)
            if isinstance(widget, QAbstractButton | QComboBox | QSpinBox)
            and widget.accessibleName() + getattr(widget, "text", str)()
        ]
        usable = [w for w in controls if w.isVisible() and w.isEnabled()]
        missed = [w for w in usable if w not in reached and not isinstance(w.parent(), QLineEdit)]
        assert [(panel.title, w.accessibleName() or w.text()) for w in missed] == []
