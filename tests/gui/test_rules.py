from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest

from pcru_studio.gui import theme
from tests.gui.driving import GRAMMAR, shown


def utf16(text):
    return len(text.encode("utf-16-le")) // 2


def test_typing_a_rule_refreshes_coverage_and_undo_takes_it_back(studio):
    table = studio.window.corpus.sentences.table
    assert shown(table, "Coverage")[4] == "Partly covered"
    studio.append('Where -> "<b>sadly</b>"')
    assert studio.window.tabs.mark.text() == "Updating…" and studio.window.isWindowModified()
    studio.settle()
    assert shown(table, "Coverage")[4] == "Fully covered"
    studio.command("undo")
    assert shown(table, "Coverage")[4] == "Partly covered" and not studio.window.isWindowModified()


def test_an_error_is_listed_and_the_last_good_results_are_marked(studio):
    window = studio.window
    studio.append("Verb -> up Missing")
    studio.settle()
    assert shown(window.rules.strip.table, "Place") == ["7:12"]
    assert window.tabs.mark.text() == "Stale"
    assert "last good version" in window.corpus.banner.message.text()
    assert shown(window.corpus.sentences.table, "Coverage")[0] == "Fully covered"
    assert not window.commands.actions["export_generator"].isEnabled()
    for go in (
        lambda: studio.cell(window.rules.strip.table, 0, "Problem"),
        lambda: studio.press(window.corpus.banner.button),
        lambda: studio.command("next_problem"),
    ):
        window.rules.editor.moveCursor(QTextCursor.MoveOperation.Start)
        go()
        assert window.rules.editor.place == (7, 12)
    assert "Missing" in window.inspector.facts.text


def test_colours_and_underlines_land_on_the_right_characters_after_an_emoji(studio):
    editor = studio.window.rules.editor
    editor.moveCursor(QTextCursor.MoveOperation.End)
    editor.insertPlainText('Böe -> "🌧\u00a0风" Ветер')
    studio.settle()
    assert studio.session.files.document.text == GRAMMAR + 'Böe -> "🌧\u00a0风" Ветер'
    assert [mark.cursor.selectedText() for mark in editor.extraSelections()[1:]] == ["Ветер"]
    last = editor.document().lastBlock().layout().formats()[-1]
    assert (last.start, last.length) == (utf16('Böe -> "🌧 风" '), 5)
    assert last.format.foreground().color() == theme.colour("nonterminal")


def test_lines_are_coloured_as_they_scroll_into_view(studio):
    editor = studio.window.rules.editor
    editor.insertPlainText("\n" * 300)
    editor.moveCursor(QTextCursor.MoveOperation.End)
    assert editor.document().findBlockByNumber(304).layout().formats()


def test_the_cursor_in_a_rule_leads_to_its_figures_and_sentences(studio):
    window, editor = studio.window, studio.window.rules.editor
    cursor = editor.textCursor()
    cursor.setPosition(GRAMMAR.index("gusting"))
    editor.setTextCursor(cursor)
    assert window.inspector.code.text == "Verb -> gusting"
    assert shown(window.inspector.table, "Count") == ["1", "3", "1"]
    assert shown(window.inspector.table, "Probability") == ["0.250", "0.500", "0.250"]
    studio.link("Show in Training")
    assert window.training.probabilities.heading.text() == "Verb"
    studio.link("1 sentence")
    assert shown(window.corpus.sentences.table, "Text") == ["gusting 36"]
    assert window.corpus.derivations.words.text == "gusting 36"
    studio.press(window.corpus.sentences.show_all)
    assert len(shown(window.corpus.sentences.table, "Text")) == 6


def test_a_cycle_is_a_problem_and_a_new_line_keeps_the_indent(studio):
    editor = studio.window.rules.editor
    studio.append("   | Where")
    QTest.keyClick(editor, Qt.Key.Key_Return)
    studio.settle()
    assert editor.place == (8, 4)
    assert "Where" in shown(studio.window.rules.strip.table, "Problem")[0]


def test_the_problems_tab_folds_a_list_but_stays_chosen_when_there_is_none(studio):
    strip = studio.window.rules.strip
    tab = strip.tabs[strip.table]
    studio.write("S -> a")
    studio.press(tab)
    assert tab.isChecked()
    studio.write("S -> Undefined")
    assert strip.table.isVisible()
    studio.press(tab)
    assert not strip.table.isVisible()
