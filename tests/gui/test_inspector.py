from PySide6.QtWidgets import QSplitter

from tests.gui.driving import shown

NESTED = """\
Gust(Int) -> Short | Long(Int) Long(Int)
Short -> Adverb gusty
Adverb -> rather
Long(Int) -> {Int} knots
"""


def test_a_word_opens_the_rule_that_holds_it_with_those_above_a_click_away(studio):
    studio.write(NESTED)
    window, inspector = studio.window, studio.window.inspector
    words = studio.tab("Generation").texts.lines["greedy"].words
    studio.word(words, "rather")
    assert (inspector.code.text, window.rules.editor.place[0]) == ("Adverb", 3)
    assert inspector.trail.text == "Under Gust › Short"
    studio.word(inspector.trail, "Short")
    assert (inspector.heading.text(), window.rules.editor.place[0]) == ("Why “rather gusty”?", 2)
    studio.word(words, "rather")
    studio.link("The choice above")
    assert len(shown(inspector.table, "Alternatives")) == 2 and window.rules.editor.place[0] == 1
    assert not inspector.trail.isVisible()


def test_folding_gives_the_room_to_the_rules_until_something_is_asked(studio):
    inspector, rules = studio.window.inspector, studio.window.rules
    words = studio.tab("Generation").texts.lines["greedy"].words
    heights = rules.height(), inspector.height()
    for _ in range(2):  # the second time, the word is the selected one already
        studio.press(inspector.fold)
        assert inspector.height() < 50 and rules.height() + inspector.height() == sum(heights)
        studio.word(words, "gusts")
        assert inspector.table.isVisible() and (rules.height(), inspector.height()) == heights
    studio.press(inspector.fold)
    studio.point_at("in showers")
    assert inspector.fold.folded and inspector.heading.text() == "A rule of Where"
    studio.press(inspector.heading)
    assert inspector.facts.isVisible()


def test_the_fold_is_remembered_until_the_layout_is_reset(launch, project):
    first = launch(project)
    first.settle()
    sizes = first.window.findChild(QSplitter, "left").sizes()
    first.press(first.window.inspector.fold)
    assert first.window.close()
    second = launch(project)
    second.settle()
    assert second.window.inspector.height() < 50
    second.press(second.window.inspector.fold)
    assert second.window.findChild(QSplitter, "left").sizes() == sizes
    second.press(second.window.inspector.fold)
    second.command("reset_layout")
    assert second.window.findChild(QSplitter, "left").sizes() == sizes
