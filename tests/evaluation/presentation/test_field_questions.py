"""The form of a grammar whose rules read fields."""

import json
import pickle

import pytest

from pcru_studio import Model, Row, load_grammar
from pcru_studio.evaluation.presentation.form_builder import FormBuilder
from pcru_studio.evaluation.presentation.form_to_row import row_of
from pcru_studio.evaluation.presentation.input_form import FormCell, ItemCell
from tests.support.data_grammars import ACME, ASHFORD, BRIEF, ELECTION, GAME, ROOK, as_row
from tests.support.grammars import grammar

PARTIES = FormCell(0, "parties")


def form_of(rules, row, sample=()):
    return pickle.loads(pickle.dumps(FormBuilder(grammar(rules), sample).of(row)))


def asked(form):
    return {question.label: question for question in form.parts[0].questions}


def offered(question):
    return [option.value for option in question.options]


@pytest.mark.parametrize("row", [ACME, Row()])
def test_each_field_that_is_read_is_asked_for_in_its_kind_and_no_let_is(row):
    questions = asked(form_of(BRIEF, row))
    numbers = {"Revenue", "Prior", "Opened", "Closed"}
    assert set(questions) == {"Company", "Sector", "Ended", "Audited", *numbers}
    assert {name for name, question in questions.items() if question.numeric} == numbers
    assert "2026-09-30" in questions["Ended"].hint and not questions["Ended"].options
    assert questions["Audited"].closed and offered(questions["Audited"]) == ["", "yes", "no"]


def test_options_are_the_compared_constants_and_then_the_corpuss_values():
    sample = [Row(columns={"Sector": sector}) for sector in ("mining", "Retail")]
    question = asked(form_of(BRIEF, Row(), sample))["Sector"]
    assert offered(question) == ["Retail", "food", "mining"] and not question.closed


def test_a_tables_keys_are_offered(tmp_path):
    (tmp_path / "nouns.csv").write_text("key,noun\nbag,Tasche\ntent,Zelt\n")
    rules = 'table nouns = "nouns.csv"\ninput json -> S\nS -> {nouns[ware].noun}'
    (tmp_path / "a.pcru").write_text(rules)
    form = FormBuilder(load_grammar(tmp_path / "a.pcru")).of(Row())
    assert offered(asked(form)["Ware"]) == ["bag", "tent"]


def test_a_field_of_the_say_line_and_those_behind_a_let_in_the_input_line_are_asked_for():
    assert set(asked(form_of(GAME, Row()))) == {name.title() for name in ROOK}
    rules = "let gap = high - low\ninput json -> S(gap)\nS(Int) -> {Int}"
    assert list(asked(form_of(rules, Row()))) == ["High", "Low"]


def test_nested_data_is_put_in_plain_words_with_a_line_for_each_item():
    assert form_of(ELECTION, as_row(ASHFORD)).facts() == [
        "Seat: Ashford; Holder name: Reds; Holder since: 2010",
        "Parties 1. Name: Reds; Votes: 9120",
        "Parties 2. Name: Blues; Votes: 18344",
        "Parties 3. Name: Greys; Votes: 0",
        "Parties 4. Name: Pinks; Votes: 77",
    ]


def test_a_long_list_is_cut_short_in_words_and_kept_whole_in_the_input():
    data = {"seat": "A", "parties": [{"name": "N", "votes": at} for at in range(1000)]}
    form = form_of(ELECTION, as_row(data))
    assert form.facts()[-2:] == ["Parties 40. Name: N; Votes: 39", "Parties: 960 more"]
    assert len(json.loads(row_of(form.without_item(PARTIES, 0)).input)["parties"]) == 999


def test_editing_keeps_the_nesting_and_the_fields_that_are_not_shown():
    form = form_of(ELECTION, as_row(ASHFORD)).with_value(FormCell(0, "holder_since"), "2015")
    form = form.with_value(ItemCell(PARTIES, 1, "votes"), "5").without_item(PARTIES, 2)
    reds, blues, _, pinks = ASHFORD["parties"]
    assert json.loads(row_of(form.with_item(PARTIES)).input) == {
        "seat": "Ashford",
        "holder": {"name": "Reds", "since": 2015},
        "parties": [reds, {**blues, "votes": 5}, pinks, pinks],
    }


@pytest.mark.parametrize("reader", ["json", "columns"])
@pytest.mark.parametrize("seen", [True, False])
def test_an_object_that_is_filled_in_is_there_and_one_that_is_emptied_is_not(reader, seen):
    rules = f"input {reader} -> S\nS when has(holder) -> {{holder.name}}\nS otherwise -> {{seat}}"
    sample = [Row(columns={"seat": "B", "holder": '{"name": "Reds"}'})] if seen else []
    form, model = form_of(rules, Row(columns={"seat": "A"}), sample), Model(grammar(rules))
    assert list(asked(form)) == ["Seat", "Holder name"]
    form = form.with_value(FormCell(0, "holder_name"), "Blues")
    assert model.generate(row_of(form)) == "Blues"
    assert model.generate(row_of(form.with_value(FormCell(0, "holder_name"), ""))) == "A"


def test_lists_and_objects_inside_items_are_edited_in_place():
    rules = "input json -> S\nS -> {each a: {list(tags)} {at.town} {each b: {c}}}"
    data = {"a": [{"tags": ["x", "y"], "at": {"town": "Ayr"}, "b": [{"c": 1}]}]}
    form, table = form_of(rules, as_row(data)), FormCell(0, "a")
    assert form.facts() == ["A 1. Tags: x; y; At town: Ayr", "A 1, B 1. C: 1"]
    form = form.with_value(ItemCell(table, 0, "tags"), "x; z")
    form = form.with_value(ItemCell(table, 0, "at_town"), "Rye")
    form = form.with_value(ItemCell(ItemCell(table, 0, "b"), 0, "c"), "2")
    changed = {"a": [{"tags": ["x", "z"], "at": {"town": "Rye"}, "b": [{"c": 2}]}]}
    assert json.loads(row_of(form).input) == changed


def test_with_no_example_a_list_has_the_columns_that_the_rules_read():
    form = form_of("input json -> S\nS -> {each a: {name} {number(votes)}}", Row())
    table = FormCell(0, "a")
    assert [(q.label, q.numeric) for q in asked(form)["A"].columns] == [
        ("Name", False),
        ("Votes", True),
    ]
    form = form.with_item(table).with_value(ItemCell(table, 0, "name"), "Reds")
    assert json.loads(row_of(form).input) == {"a": [{"name": "Reds"}]}


def test_labels_rename_columns():
    form = FormBuilder(grammar(ELECTION), labels={"votes": "Ballots"}).of(as_row(ASHFORD))
    assert form.facts()[1] == "Parties 1. Name: Reds; Ballots: 9120"
