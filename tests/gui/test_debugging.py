import tomllib

from PySide6.QtTest import QTest

from pcru_studio.cli import main
from tests.gui.driving import GRAMMAR, dialog, pick, retype, shown


def test_stepping_and_overriding_changes_the_text(studio):
    panel = studio.tab("Generation")
    greedy, steps = panel.texts.lines["greedy"].words, panel.debugger
    studio.word(greedy, "gusts")
    assert steps.form.text == "Verb 30 Tail"
    assert shown(steps.table, "Becomes") == ["Verb {Nv} Tail", "gusts", '""']
    studio.command("next_choice")
    assert steps.form.text == "gusts 30 Tail"
    pick(steps.instead, "Where")
    studio.settle()
    assert greedy.text == "gusts 30 in showers" and studio.window.inspector.facts.text.startswith(
        "You"
    )
    studio.command("previous_choice")
    table = studio.window.inspector.table
    studio.cell(table, shown(table, "Alternatives").index("gusting"), "Override")
    assert greedy.text == "gusting 30 in showers" and steps.undo.text() == "Undo 2 overrides"
    studio.press(steps.undo)
    assert greedy.text == "gusts 30"


def test_every_mode_explains_its_words(studio):
    lines = studio.tab("Generation").texts.lines
    for mode in "roulette", "viterbi", "ngram", "random":
        studio.word(lines[mode].words, "gust")
        assert studio.window.inspector.facts.text.startswith(mode)


def test_an_input_with_no_text_shows_the_deepest_symbol_and_each_clash(studio):
    studio.write(
        "type Low = 1..9\nGust(Int) -> gusts Size(Int, knots)\n"
        "Size(Low, knots) -> light\nSize(40, mph) -> forty\n"
    )
    panel = studio.tab("Generation")
    retype(panel.inputs.input, "Gust(40)")
    studio.settle()
    assert panel.failure.path.text == "Gust(40) › Size(40, knots)"
    first, second = shown(panel.failure.table, "Why not")
    assert "40" in first and "Low" in first and "knots" in second and "mph" in second
    studio.cell(panel.failure.table, 1, "Rule")
    assert studio.window.rules.editor.place[0] == 4


def test_expectations_run_live_and_are_saved_for_pcru_test(studio, project):
    listed = studio.window.rules.strip.expectations
    studio.choose(studio.tab("Generation").texts.lines["greedy"].menu, "The Input Must")
    studio.choose(listed.kinds, "An Expectation")
    box = dialog()
    QTest.keyClicks(box.input, "Gust(5)")
    pick(box.kind, "must never")
    retype(box.text, "Gusting 5 later later later")
    studio.settle()
    assert shown(listed.table, "Verdict") == ["Holds", "Fails"]
    assert listed.chip.text() == "1 of 2 failing"
    studio.command("save")
    assert tomllib.loads(project.read_text())["expectation"] == [
        {"input": "Gust(30)", "must": "gusts 30"},
        {"input": "Gust(5)", "never": "Gusting 5 later later later"},
    ]
    assert main(["test", str(project)]) == 1
    studio.write(GRAMMAR.replace(" | later later", ""))
    assert shown(listed.table, "Verdict") == ["Holds", "Holds"]
    studio.command("save")
    assert main(["test", str(project)]) == 0
