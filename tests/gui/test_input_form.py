import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from pcru_studio.project.open_files import ProjectFiles
from pcru_studio.project.project_file import CorpusEntry
from tests.gui.driving import retype

FIELDS = [f"has_feature_{letter}" for letter in "abcdefghijklmn"]


def greedy(studio):
    line = studio.window.generation.texts.lines["greedy"]
    assert line.isVisible()
    return line.words.text


def box(studio, name):
    [found] = [
        each
        for each in studio.window.generation.inputs.form.boxes.values()
        if each.accessibleName() == name
    ]
    assert found.isVisible()
    return found.lineEdit() if hasattr(found, "lineEdit") else found


def test_the_form_follows_the_row_and_gives_the_input(studio):
    page = studio.tab("Generation")
    retype(page.inputs.row, "2")
    studio.settle()
    assert box(studio, "Nv").text() == "32" and not page.inputs.input.isVisible()
    retype(box(studio, "Nv"), "77")
    studio.settle()
    assert greedy(studio) == "gusts 77" and not page.texts.lines["human"].isVisible()
    retype(box(studio, "Nv"), "32")
    studio.settle()
    assert studio.session.selection.typed is None and page.texts.lines["human"].isVisible()


def test_the_line_and_the_form_show_one_input(studio):
    inputs = studio.tab("Generation").inputs
    studio.type_input("Gust(55)")
    assert not inputs.form.isVisible()
    studio.press(inputs.switch)
    retype(box(studio, "Nv"), box(studio, "Nv").text()[0])
    studio.settle()
    studio.press(inputs.switch)
    assert inputs.input.text() == "Gust(5)"
    studio.type_input("Gust(")
    assert not inputs.switch.isEnabled() and inputs.input.hasFocus()
    studio.type_input("Gust(6)")
    assert inputs.input.isVisible()
    studio.command("reset_layout")
    assert box(studio, "Nv").text() == "6"


def test_typing_keeps_its_box_through_inputs_that_cannot_be_read(studio):
    studio.command("new")
    studio.write("input wind -> Speed(low)\nSpeed(Int) -> from {Int}\nSpeed(n) -> steady")
    form = studio.window.generation.inputs.form
    line = next(each for cell, each in form.boxes.items() if cell.name == "low")
    line.setFocus()
    for typed in "x", "7":
        retype(line, typed)
        studio.settle()
        assert QApplication.focusWidget() is line and line.isVisible()
    assert greedy(studio).startswith("from 7")
    parts = len(form.input_form.parts)
    studio.press(form.add)
    assert (
        len(form.input_form.parts) == parts + 1 == len(studio.session.selection.typed.split()) / 7
    )


def test_a_new_field_in_the_rules_joins_the_form_and_the_answers_stay(studio):
    studio.command("new")
    retype(box(studio, "Home"), "Hull")
    studio.settle()
    studio.write("input columns -> S\nS -> {home} at {ground}")
    retype(box(studio, "Ground"), "Elm Park")
    studio.settle()
    assert greedy(studio) == "Hull at Elm Park"


@pytest.mark.parametrize(
    ("rules", "text"),
    [
        ("type Team = Text\nGame(Team1, Team2, Int) -> {Team1} won by {Int}", "Team 1 won by 6"),
        ("input json -> S\nS when goals > 500 -> {goals} goals", "501 goals"),
        ("input slots -> Sky(sky)\nSky(rain) -> wet", "wet"),
        ("S -> hello", "hello"),
    ],
)
def test_a_first_grammar_written_over_the_starter_has_a_text(studio, rules, text):
    studio.command("new")
    studio.write(rules)
    assert greedy(studio) == text and studio.window.generation.inputs.form.isVisible()


def test_arguments_are_named_as_in_the_first_rule(studio):
    studio.command("new")
    studio.write("type Team = Text\nGame(Team, Int) -> {Team} got {Int}")
    retype(box(studio, "Team"), "Hull City")
    studio.settle()
    assert greedy(studio) == "Hull City got 9"


def test_a_corpus_without_inputs_gets_the_example(studio, tmp_path):
    (path := tmp_path / "said.txt").write_text("gusts 30\n")
    studio.write("Gust(Int) -> gusts {Int}")
    studio.session.use_corpus(CorpusEntry(path))
    studio.tab("Generation")
    studio.settle()
    assert greedy(studio) == "gusts 12"


def test_six_texts_of_three_lines_fit_under_fourteen_fields(studio, tmp_path):
    window, page = studio.window, studio.tab("Generation")
    window.resize(1366, 738)
    studio.settle()
    assert not page.fold.folded
    words = page.texts.lines["greedy"].words
    count = int(2.5 * words.width() / words.fontMetrics().horizontalAdvance("word "))
    text, tested = " ".join(["word"] * count), " and ".join(FIELDS)
    (tmp_path / "g.pcru").write_text(f"input columns -> S\nS when {tested} -> {text}")
    (tmp_path / "g.csv").write_text(f"{','.join(FIELDS)},text\n{'yes,' * len(FIELDS)}{text}\n")
    studio.session.open(ProjectFiles.open(tmp_path / "g.pcru"))
    studio.session.use_corpus(CorpusEntry(tmp_path / "g.csv"))
    studio.settle()
    studio.settle()
    texts = [line.words for line in page.texts.lines.values() if line.isVisible()]
    assert [each.document().firstBlock().layout().lineCount() for each in texts] == [3] * 6
    form = page.inputs.form
    assert len(form.boxes) == 14 and window.height() == 738
    for part in *texts, *form.boxes.values():
        assert part.visibleRegion().boundingRect() == part.rect()
    assert all(name.width() >= name.sizeHint().width() for name in form.findChildren(QLabel))

    studio.press(page.bar)
    studio.command("reroll")
    assert page.lengths.isVisible()


def test_tab_goes_from_the_seed_through_the_form_in_order(studio):
    studio.command("new")
    inputs, reached = studio.window.generation.inputs, []
    inputs.reroll.setFocus()
    for _ in inputs.form.boxes:
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
        reached.append(QApplication.focusWidget())
    assert reached == list(inputs.form.boxes.values()) and len(reached) == 4
