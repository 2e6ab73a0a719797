import json

from PySide6.QtTest import QTest

from tests.gui.driving import pick, retype, shown


def open_group(studio, name):
    view = studio.tab("Training").probabilities
    studio.cell(view.groups, shown(view.groups, "Nonterminal").index(name), "Nonterminal")
    return view.rules


def test_a_subset_changes_the_counts(studio):
    rules = open_group(studio, "Verb")
    assert shown(rules, "Right side") == ["gusting", "gusts", "gusts to"]
    assert shown(rules, "Count") == ["1", "3", "1"]
    pick(studio.window.training.options.subset, "author = ann (3)")
    studio.settle()
    assert shown(rules, "Count") == ["0", "3", "0"]
    assert shown(rules, "Probability") == ["0.167", "0.667", "0.167"]


def test_options_reach_the_saved_model(studio, tmp_path):
    options = studio.tab("Training").options
    retype(options.order, "3")
    studio.press(options.raw)
    studio.press(options.save)
    studio.export(tmp_path / "m.pcrumodel").reject()
    saved = json.loads((tmp_path / "m.pcrumodel").read_text())
    assert saved["settings"]["ngram_order"] == 3 and saved["training"]["raw"]


def test_training_by_hand_marks_the_model_stale_until_it_is_done(studio):
    panel = studio.tab("Training")
    studio.press(panel.options.keep_trained)
    pick(panel.options.subset, "author = bob")
    studio.settle()
    assert studio.window.tabs.mark.text() == "Stale" and not panel.options.save.isEnabled()
    assert panel.tiles["full"].figure.text() == "4 (66.7%)"
    studio.press(panel.banner.button)
    assert panel.tiles["full"].figure.text() == "1 (33.3%)" and not panel.banner.isVisible()
    studio.press(panel.options.keep_trained)


def test_a_bar_and_a_number_lead_to_the_rows_behind_them(studio):
    table = studio.window.corpus.sentences.table
    studio.cell(open_group(studio, "Verb"), 1, "Probability")
    assert table.isVisible() and shown(table, "Row") == ["1", "2", "3"]
    assert studio.window.rules.editor.place[0] == 4
    studio.press(studio.tab("Training").tiles["partial"])
    assert table.isVisible() and shown(table, "Row") == ["5"]


def test_rules_can_be_searched_and_the_unused_listed(studio):
    studio.append("Verb -> squalls")
    studio.settle()
    panel = studio.tab("Training")
    QTest.keyClicks(panel.probabilities.search, "later")
    assert shown(panel.probabilities.rules, "Right side") == ["later", "later later"]
    studio.press(panel.unused)
    assert shown(panel.probabilities.rules, "Right side") == ["squalls"]
