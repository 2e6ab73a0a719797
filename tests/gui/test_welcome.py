import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from pcru_studio.engine import bundled
from pcru_studio.gui.shell import preferences
from pcru_studio.project.examples import examples
from tests.gui.driving import GRAMMAR, answering, dismiss
from tests.support.trains import TRAINS

Key = Qt.Key


def enabled(studio):
    return {name for name, action in studio.window.commands.actions.items() if action.isEnabled()}


def test_every_bundled_grammar_is_offered():
    assert sorted(each.path.stem for each in examples()) == bundled.grammar_names()


def test_a_start_offers_only_what_needs_no_project_and_an_example_shows_its_texts(launch):
    studio = launch()
    window = studio.window
    assert window.welcome.isVisible() and not window.rules.isVisible()
    assert not window.welcome.back.isVisible() and "untitled" not in window.windowTitle()
    ways_in = {"new", "draft", "open", "import_grammar"}
    assert enabled(studio) == ways_in | {"quit", "dark", "manual", "tutorial", "language", "about"}
    [gusts] = [each for each in window.welcome.examples if each.accessibleName() == "Gusts"]
    studio.press(gusts)
    assert window.windowTitle().startswith("gusts (example)")
    assert window.generation.texts.lines["greedy"].isVisible()
    assert {"save", "train", "find"} < enabled(studio) and "undo" not in enabled(studio)


def test_the_keyboard_reaches_every_entry_and_enter_opens_the_last_project(launch, project):
    preferences.set_recent([project.with_name("gone.pcruproj"), project])
    studio = launch()
    studio.until(studio.window.isActiveWindow)
    page, reached = studio.window.welcome, []
    while (focus := QApplication.focusWidget()) not in reached:
        reached.append(focus)
        QTest.keyClick(focus, Key.Key_Tab)
    assert reached == [*page.recent, page.open, *page.ways.values(), *page.examples]
    QTest.keyClick(focus, Key.Key_Return)
    assert studio.session.files.path == project and studio.window.rules.isVisible()


def test_a_named_file_opens_directly_and_a_bad_one_leads_to_the_page(launch, project):
    assert launch(project).window.rules.isVisible()
    project.write_text("version = 99")
    assert launch(project).window.welcome.isVisible() and "not opened" in dismiss()


def test_a_start_for_a_presentation_opens_the_last_project(studio, project):
    preferences.set_recent([project])
    studio.command("new")
    studio.window.start(welcome=False)
    assert studio.session.files.path == project


def test_the_page_can_be_visited_without_losing_work(studio):
    window = studio.window
    studio.append("# mine")
    studio.choose(studio.menu("&File"), "&Welcome")
    assert window.welcome.back.text() == "Back to gust" and "undo" not in enabled(studio)
    with answering(QMessageBox.StandardButton.Cancel):
        studio.press(window.welcome.ways["new"])
    assert window.welcome.isVisible()
    QTest.keyClick(window.focusWidget(), Key.Key_Escape)
    assert window.focusWidget() is window.rules.editor
    assert window.rules.editor.text == GRAMMAR + "# mine"
    assert "undo" in enabled(studio)


@pytest.mark.parametrize("dropped", [True, False])
def test_a_spreadsheet_begins_a_draft(studio, tmp_path, dropped):
    (path := tmp_path / "trains.csv").write_text(TRAINS)
    corpus = studio.session.files.corpus
    studio.command("welcome")
    if dropped:
        studio.window.file_actions.open_dropped([path])
    else:
        with answering(path):
            studio.press(studio.window.welcome.ways["draft"])
    studio.dialog("DraftWizard").reject()
    assert studio.window.welcome.isVisible() and studio.session.files.corpus == corpus


def test_a_grammar_dropped_with_a_corpus_opens_with_it(studio, project):
    studio.command("new")
    studio.command("welcome")
    studio.window.file_actions.open_dropped([project.with_suffix(s) for s in (".tsv", ".pcru")])
    studio.until(lambda: studio.session.corpus.value)
    assert studio.window.corpus.isVisible() and studio.window.rules.editor.text == GRAMMAR
