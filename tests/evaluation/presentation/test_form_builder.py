import json

import pytest

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import InputError, LimitError
from pcru_studio.evaluation.presentation.form_builder import FormBuilder
from pcru_studio.evaluation.presentation.input_form import NONE
from tests.evaluation.cafes import CAFES, FERN
from tests.support.grammars import GUSTS, grammar


def questions(input_form):
    return {question.label: question for question in input_form.parts[0].questions}


def question_for(values, seen=()):
    """The question for a field of this type, in a corpus that has these values."""
    rules = grammar(f"type T = {values}\ninput json -> S(a)\nS(T) -> x")
    sample = [Row(input=json.dumps({"a": value})) for value in seen]
    return questions(FormBuilder(rules, sample).of(Row()))["A"]


def labels(question):
    return [option.label for option in question.options]


def test_an_input_is_put_in_plain_words():
    row = Row(input="name[Fern], eatType[wine_bar], stars[4], owner[Ann]")
    assert FormBuilder(CAFES).of(row).facts() == ["Name: Fern; Eat type: wine bar; Stars: 4"]


def test_labels_rename_fields_and_values_however_they_are_spelled():
    renamed = {"EATTYPE": "Sort of place", "Cafe": "tea room"}
    facts = FormBuilder(CAFES, labels=renamed).of(FERN).facts()
    assert facts == ["Name: Fern; Sort of place: tea room; Stars: 4"]


def test_a_row_with_no_input_gives_a_blank_form():
    blank = FormBuilder(CAFES).of(Row())
    assert list(questions(blank)) == ["Name", "Eat type", "Stars"]
    assert blank.facts() == []


def test_questions_follow_the_columns_of_the_corpus_and_not_the_arguments():
    rules = grammar("input columns -> S(away, home_goals)\nS(Text, Int) -> x")
    row = Row(columns={"Home goals": "2", "Referee": "Ann", "Away": "Rooks"})
    assert FormBuilder(rules).of(row).facts() == ["Home goals: 2; Away: Rooks"]


@pytest.mark.parametrize(("field", "fact"), [("goals", "Goals: 2"), ("`Goals %`", "Goals %: 40")])
def test_columns_that_differ_only_in_a_mark_are_told_apart(field, fact):
    rules = grammar(f"input columns -> S({field})\nS(Int) -> x")
    assert FormBuilder(rules).of(Row(columns={"Goals %": "40", "Goals": "2"})).facts() == [fact]


def test_fields_in_differences_and_in_wording_are_asked_for_but_not_the_position():
    rules = grammar("input json -> S(position, high - low) at {place}\nS(Text, Int) -> x")
    assert list(questions(FormBuilder(rules).of(Row()))) == ["High", "Low", "Place"]


@pytest.mark.parametrize(
    ("values", "offered"),
    [
        ('zebra | apple_pie | "Mr_X" | n', ["zebra", "apple pie", "Mr_X"]),
        ("few | 1..3", ["few", "1", "2", "3"]),
        ("1..12", [str(n) for n in range(1, 13)]),
    ],
)
def test_a_small_type_is_a_choice_in_the_authors_order(values, offered):
    question = question_for(values)
    assert question.closed and labels(question) == [NONE, *offered]


@pytest.mark.parametrize(
    ("values", "hint"),
    [
        ("1..13", "A whole number from 1 to 13"),
        ("0..", "A whole number from 0"),
        ("..-1", "A whole number to -1"),
        ("Int", "A whole number"),
        ("Number", "A number"),
    ],
)
def test_a_wide_range_is_typed_and_says_its_ends(values, hint):
    question = question_for(values, ["5"])
    assert (question.closed, question.numeric, question.hint) == (False, True, hint)
    assert not question.options


def test_a_choice_keeps_the_spelling_of_the_corpus():
    assert question_for("cafe | pub", ["PUB"]).options[1:] == (("cafe", "cafe"), ("PUB", "pub"))


def test_free_text_suggests_the_values_of_the_corpus_but_no_lists():
    question = question_for("Text", ["Moss", "Fern", "", "Moss", ["a", "b"]])
    assert labels(question) == ["Fern", "Moss"]
    assert (question.closed, question.numeric, question.hint) == (False, False, "")
    assert len(question_for("Text", [f"Place {n}" for n in range(201)]).options) == 200


def test_free_text_is_numeric_if_the_corpus_has_only_numbers():
    assert question_for("Text", ["1", "2.5"]).numeric
    assert not question_for("Text", ["1", "many"]).numeric


def test_an_unreadable_row_spoils_only_its_own_form():
    rules = grammar("input json -> S(a)\nS(Text) -> x")
    form_builder = FormBuilder(rules, [Row(input="{oops"), Row(input='{"a": "fine"}')])
    assert labels(questions(form_builder.of(Row()))["A"]) == ["fine"]
    with pytest.raises(InputError):
        form_builder.of(Row(input="{oops"))


@pytest.mark.parametrize(
    ("reader", "sample", "repeats"),
    [
        ("json", '{"a": 1}', True),
        ("slots", "a[1]", False),
        ("slots", "hello() inform(a=1)", True),
        ("columns", "a=1", False),
    ],
)
def test_parts_can_be_added_only_where_an_input_may_have_several(reader, sample, repeats):
    rules = grammar(f"input {reader} -> S(a)\nS(Text) -> x")
    assert FormBuilder(rules, [Row(input=sample)]).of(Row()).repeats == repeats


def test_a_list_is_shown_with_semicolons():
    rules = grammar("input json -> each guests (S(item))\nS(Text) -> x")
    row = Row(input='{"guests": ["Ann", "Bob"]}')
    assert FormBuilder(rules).of(row).facts() == ["Guests: Ann; Bob"]


def test_a_field_inside_each_is_asked_for_only_if_the_record_has_it():
    rules = grammar("input json -> each goals (S(minute, club))\nS(Text1, Text2) -> x")
    row = Row(input='{"club": "Wrens", "goals": [{"minute": 5}]}')
    assert list(questions(FormBuilder(rules).of(row))) == ["Club", "Goals"]


def test_forty_parts_are_shown_and_no_more():
    form_builder = FormBuilder(grammar("input json -> S(a)\nS(Text) -> x"))
    assert len(form_builder.of(Row(input=json.dumps([{"a": 1}] * 40))).parts) == 40
    with pytest.raises(LimitError, match="over 40 parts"):
        form_builder.of(Row(input=json.dumps([{"a": 1}] * 41)))


def test_with_no_reader_arguments_are_named_by_the_variables_of_the_grammar():
    form_builder = FormBuilder(grammar(GUSTS), labels={"cloud": "Weather", "s": "showers"})
    input_form = form_builder.of(Row(input="Gusts(35, n, s)"))
    assert input_form.facts() == ["Speed: 35; Weather: showers"]
    assert labels(questions(input_form)["Weather"]) == [NONE, "showers", "t"]


def test_with_no_reader_the_blank_form_is_the_start_symbol_with_any_values():
    assert FormBuilder(grammar(GUSTS)).of(Row()).facts() == ["Speed: any; Maybe: any; Cloud: any"]


def test_an_argument_with_no_variable_is_numbered_and_a_word_asks_nothing():
    rules = grammar("start S(on)\nS(on) -> x\nS(off) -> y")
    input_form = FormBuilder(rules).of(Row(input="S(off) now"))
    assert input_form.facts() == ["Part 1. Value 1: off"]
    assert labels(questions(input_form)["Value 1"]) == ["on", "off"]
    assert (input_form.parts[1].head, input_form.parts[1].questions) == ("now", ())
