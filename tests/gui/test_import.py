from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from tests.gui.driving import answering, dismiss


def bring_in(studio, path, text, *answers):
    path.write_text(text)
    with answering(path):
        studio.window.commands.actions["import_grammar"].trigger()
    if answers:
        with answering(*answers):
            studio.settle()
            studio.qtbot.wait(100)


def test_a_pcfg_opens_unsaved_with_its_probabilities(studio, tmp_path):
    bring_in(studio, tmp_path / "toy.pcfg", "S -> 'yes' [0.25] | 'no' [0.75]")
    studio.until(lambda: studio.session.files.document.name == "toy.pcru")
    studio.settle()
    assert "no [0.75]" in studio.window.rules.editor.toPlainText()
    assert studio.session.files.modified and not studio.session.problems


def test_what_cannot_carry_over_is_named(studio, tmp_path):
    bring_in(studio, tmp_path / "tale.json", '{"origin": ["#cat.reversed#"], "cat": ["Tom"]}')
    studio.until(QApplication.activeModalWidget)
    assert ".reversed cannot carry over" in dismiss()


def test_a_bad_file_leaves_the_open_grammar(studio, tmp_path):
    bring_in(studio, tmp_path / "tale.json", '{"origin": ')
    studio.until(QApplication.activeModalWidget)
    assert "tale.json" in dismiss()
    assert studio.session.files.document.name == "gust.pcru"


def test_unsaved_work_is_asked_about(studio, tmp_path):
    studio.append("Where -> soon")
    bring_in(studio, tmp_path / "toy.cfg", "S -> 'a'", QMessageBox.StandardButton.Cancel)
    assert studio.window.rules.editor.toPlainText().endswith("Where -> soon")


def test_undo_goes_back_to_the_imported_grammar_and_no_further(studio, tmp_path):
    bring_in(studio, tmp_path / "toy.cfg", "S -> 'a'")
    studio.until(lambda: studio.session.files.document.name == "toy.pcru")
    editor = studio.window.rules.editor
    imported = editor.text
    studio.append("# more")
    for _ in range(3):
        QTest.keySequence(editor, QKeySequence.StandardKey.Undo)
    assert editor.text == imported and studio.session.files.modified
