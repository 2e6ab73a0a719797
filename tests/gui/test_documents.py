"""Texts with markup in the window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFont
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from pcru_studio.cli import main
from pcru_studio.evaluation.presentation.rendering import render
from pcru_studio.evaluation.studies.rating import RatingSession
from pcru_studio.gui import theme
from pcru_studio.gui.expert.rating import RatingDialog
from pcru_studio.gui.widgets.words import Words
from pcru_studio.project.project_file import CorpusEntry, Project, save_project
from tests.support import documents


@pytest.fixture(params=["HTML", "MARKDOWN"])
def project(request, tmp_path):
    (tmp_path / "g.pcru").write_text(getattr(documents, request.param))
    (tmp_path / "c.csv").write_text(documents.CORPUS)
    path = tmp_path / "p.pcruproj"
    save_project(Project(tmp_path / "g.pcru", (CorpusEntry(tmp_path / "c.csv"),)), path)
    return path


def shown(words):
    return " ".join(words.toPlainText().split())


def test_the_generation_tab_renders_and_a_word_leads_to_its_choice_in_both_views(studio):
    texts, inspector = studio.tab("Generation").texts, studio.window.inspector
    line = texts.lines["greedy"]
    assert shown(line.words) == documents.WORDS and line.length.text() == "14 words"
    assert shown(texts.lines["human"].words) == "The Kettle is light and <b>cheap</b>."
    studio.word(line.words, "light")
    assert inspector.heading.text() == "Why “is light”?"
    assert line.words.extraSelections()[-1].cursor.selectedText() == "is light"
    studio.press(texts.source)
    assert line.words.toPlainText() == line.words.text != documents.WORDS
    assert line.words.extraSelections()[-1].cursor.selectedText() == "is light"
    studio.word(line.words, "Details")
    assert "is light”" not in inspector.heading.text()
    studio.example("gusts")
    assert not studio.tab("Generation").texts.source.isVisible()


def test_the_presentation_renders_and_a_phrase_shows_its_data(studio):
    studio.command("present")
    [view] = [w for w in QApplication.topLevelWidgets() if w.objectName() == "presentation"]
    studio.until(lambda: view.cards and all(card.isVisible() for card in view.cards))
    assert "<b>" in shown(view.cards[0].words) and shown(view.cards[1].words) == documents.WORDS
    studio.word(view.cards[1].words, "30")
    assert view.behind.text() == "Price: 30."
    studio.press(view.hide_names)
    assert not {*"<>#*\n"} & {*"".join(card.words.toPlainText() for card in view.cards)}
    view.close()


def test_the_rating_window_renders(studio, project):
    study, size = project.with_name("s.pcrustudy"), ["--inputs", "2", "--raters", "2"]
    main(["study", "new", str(project), "-o", str(study), "--systems", "greedy,random", *size])
    dialog = RatingDialog(studio.window, RatingSession(study, 1))
    document = dialog.text.document()
    assert document.firstBlock().blockFormat().headingLevel() == 1
    assert document.lastBlock().textList().count() == 2


def test_words_follow_the_theme_skip_tags_and_forget_a_headings_look(qtbot):
    words, text = Words("Text"), "<h1> <a href='x'>tea</a> </h1>"
    words.say(text, [(0, 4), (17, 20), (25, 30)], rendering=render(text, "html"))
    with qtbot.waitSignal(words.chosen) as chosen:
        QTest.keyClick(words, Qt.Key.Key_Right)
    assert chosen.args == [1]
    theme.apply(theme.DARK)
    look = words.cursor_over((17, 20)).charFormat()
    assert look.foreground().color().name() == theme.DARK.accent and not look.anchorHref()
    words.say("<b>plain</b>")
    look = words.cursor_over((0, 3)).charFormat()
    assert look.fontWeight() == QFont.Weight.Normal and not look.fontUnderline()
    assert words.document().firstBlock().blockFormat().headingLevel() == 0
    words.deleteLater()
