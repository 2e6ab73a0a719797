from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.gui.driving import click, retype, shown, turn


def text(studio, mode):
    return studio.window.generation.texts.lines[mode].words.toPlainText()


def test_a_corpus_row_is_set_beside_each_mode_with_its_differences(studio):
    studio.cell(studio.window.corpus.sentences.table, 3, "Text")
    studio.link("Generate from this row")
    panel = studio.window.generation
    assert panel.inputs.input.text() == "Gust(36)" and panel.inputs.row.value() == 4
    assert (text(studio, "human"), text(studio, "greedy")) == ("gusting 36", "gusts 36")
    greedy = panel.texts.lines["greedy"]
    assert greedy.words.marks == [((0, 5), "different")]
    assert greedy.length.text() == "2 words" and greedy.time.text().endswith("s")
    panel.texts.copy()
    assert "greedy\tgusts 36\t2\t" in QApplication.clipboard().text()


def test_a_word_leads_to_the_choice_that_made_it(studio):
    window = studio.window
    studio.word(studio.tab("Generation").texts.lines["greedy"].words, "gusts")
    assert window.inspector.heading.text() == "Why “gusts”?"
    assert shown(window.inspector.table, "Alternatives") == ["gusts", "gusting", "gusts to"]
    assert shown(window.inspector.table, "Probability") == ["0.500", "0.250", "0.250"]
    assert window.rules.editor.place[0] == 4
    studio.cell(window.inspector.table, 2, "Count")
    assert shown(window.corpus.sentences.table, "Row") == ["5"]


def test_words_can_be_chosen_by_keyboard(studio):
    words = studio.tab("Generation").texts.lines["greedy"].words
    for _ in range(2):
        QTest.keyClick(words, Qt.Key.Key_Right)
    assert studio.window.inspector.code.text == "Gust(30)"


def test_typed_inputs_good_and_bad(studio):
    panel = studio.tab("Generation")
    studio.type_input("Gust(77)")
    assert text(studio, "greedy") == "gusts 77" and not panel.texts.lines["human"].isVisible()
    retype(panel.inputs.input, "Gust(32)")
    studio.settle()
    assert text(studio, "human") == "gusts 32 in showers"
    retype(panel.inputs.input, "Gust(500)")
    studio.settle()
    assert panel.body.empty and "Gust(500)" in panel.body.message.text()
    studio.press(panel.inputs.back)
    assert panel.inputs.input.text() == "Gust(30)" and text(studio, "greedy") == "gusts 30"


def test_rerolling_varies_only_the_sampled_modes_and_a_seed_repeats(studio):
    panel = studio.tab("Generation")
    seen = []
    for _ in range(8):
        seen.append((text(studio, "greedy"), text(studio, "random")))
        studio.press(panel.inputs.reroll)
    assert len({greedy for greedy, _ in seen}) == 1 and len(set(seen)) > 2
    retype(panel.inputs.seed, "3")
    studio.settle()
    assert text(studio, "random") == seen[3][1]


def test_a_bar_leads_to_its_texts(studio):
    panel = studio.tab("Generation")
    turn(panel.bar, "Mean length")
    chart = panel.lengths.chart
    assert [(bar.label, bar.value) for bar in chart.bars[:2]] == [("human", 17 / 6), ("greedy", 2)]
    point = chart.view.getPlotItem().getViewBox().mapViewToScene(QPointF(1, 1))
    click(chart, chart.view.mapFromScene(point))
    table = studio.window.inspector.table
    assert shown(table, "Text") == [f"gusts {n}" for n in range(30, 42, 2)]
    studio.cell(table, 2, "Text")
    assert text(studio, "human") == "gusts 34 later later"


def test_a_new_grammar_generates_before_any_training(studio):
    studio.command("new")
    panel = studio.window.generation
    assert panel.isVisible() and panel.texts.untrained.isVisible()
    assert text(studio, "greedy") == "Leeds beat York by two goals."
    assert studio.window.rules.strip.errors.text() == "✓ None"
    assert studio.tab("Training").body.title.text() == "No corpus yet"
