"""Conditions, lists and `say` in the debugger, the Training tab and the form."""

import json

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from pcru_studio.evaluation.presentation.form_builder import FormBuilder
from pcru_studio.evaluation.presentation.form_to_row import row_of
from pcru_studio.evaluation.presentation.input_form import FormCell, ItemCell
from pcru_studio.gui.expert.form import InputFormView
from tests.gui.conftest import delete_what_is_due
from tests.gui.driving import pick, retype, shown
from tests.support.data_grammars import ASHFORD, ELECTION, GAME, ROOK, as_row
from tests.support.grammars import grammar


def generating(studio, rules, data):
    studio.write(rules)
    panel = studio.tab("Generation")
    retype(panel.inputs.input, json.dumps(data))
    studio.settle()
    return panel


def test_a_word_that_a_condition_chose_is_explained_without_markup(studio):
    rules = 'output html\ninput json -> S\nS -> T\nT when a > 0 -> "<b>up</b>"\nT otherwise -> flat'
    panel, inspector = generating(studio, rules, {"a": 2}), studio.window.inspector
    panel.texts.lines["greedy"].words.chosen.emit(0)
    studio.settle()
    assert inspector.heading.text() == "Why “up”?"
    assert "Its condition holds: a = 2." in inspector.facts.text
    assert shown(inspector.notes, "Kept out") == ["flat"]
    studio.cell(inspector.notes, 0, "Why")
    assert studio.window.rules.editor.place[0] == 5


def test_a_detail_can_be_overridden(studio):
    panel = generating(studio, GAME, ROOK)
    greedy = panel.texts.lines["greedy"].words
    studio.word(greedy, "made")
    pick(panel.debugger.instead, "{maker} built")
    studio.settle()
    assert "It came out in 2011. Elm built it. It runs on Linux." in greedy.text


@pytest.mark.parametrize(
    ("rules", "data", "heading", "why"),
    [
        (GAME, {**ROOK, "linux": "no"}, "could say linux", 'is false: linux = "no"'),
        ("input json -> S\nS -> {a + b}", {"a": 1}, "expanded S", "b is missing"),
        ("input json -> S\nS -> {each a: {b}}", {"a": [{"b": 1}, {"c": 1}]}, "S", "for item 2"),
    ],
    ids=["say", "missing", "item"],
)
def test_a_failure_is_told_in_fields(studio, rules, data, heading, why):
    failure = generating(studio, rules, data).failure
    assert failure.isVisible() and heading in failure.heading.text()
    assert why in failure.table.source.columns[1].text(0)


def test_the_probabilities_have_a_column_for_conditions(studio):
    rules = "Gust(Int) when abs(Int) > 31 -> gusts {Int} | gusting {Int}\nGust(Int) otherwise -> x"
    studio.write(rules)
    table = studio.tab("Training").probabilities.rules
    assert shown(table, "Arguments") == ["Int"] * 3
    assert shown(table, "Condition") == ["when abs(Int) > 31"] * 2 + ["otherwise"]
    assert shown(table, "Probability")[2] == "1.000"


def test_a_list_of_records_is_edited_as_a_table(qtbot):
    view, filled, parties = InputFormView(), [], FormCell(0, "parties")
    view.filled.connect(filled.append)
    view.show_form(FormBuilder(grammar(ELECTION)).of(as_row(ASHFORD)))

    def press(name):
        [own] = [
            b for b in view.widget().findChildren(QAbstractButton) if b.accessibleName() == name
        ]
        own.click()

    QTest.keyClicks(view.boxes[ItemCell(parties, 3, "votes")], "1")
    press("Remove Parties 1")
    press("Add to Parties")
    data = json.loads(row_of(filled[-1]).input)
    assert [party["votes"] for party in data["parties"]] == [18344, 0, 177, 177]
    assert data["holder"] == ASHFORD["holder"]
    view.deleteLater()
    delete_what_is_due()
