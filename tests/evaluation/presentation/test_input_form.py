import pytest

from pcru_studio.evaluation.presentation.input_form import (
    NONE,
    AnswerOption,
    FormCell,
    FormPart,
    InputForm,
    Question,
    plain,
)

QUESTIONS = (
    Question("kind", "Kind", (AnswerOption("", NONE), AnswerOption("wine_bar", "wine bar")), True),
    Question("stars", "Stars"),
)


def form(*records):
    return InputForm("json", tuple(FormPart(QUESTIONS, each) for each in records), True, "Place")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("eatType", "Eat type"),
        ("eat_type", "Eat type"),
        ("home  goals", "Home goals"),
        ("priceGBP", "PriceGBP"),
        ("étéÀvenir", "Été àvenir"),
        ("_", "_"),
    ],
)
def test_a_field_is_named_in_plain_words(name, words):
    assert plain(name) == words


def test_facts_give_the_labels_of_what_is_asked_and_answered():
    assert form({"kind": "wine_bar", "stars": "4"}).facts() == ["Kind: wine bar; Stars: 4"]
    assert form({"kind": "pub", "author": "Ann"}).facts() == ["Kind: pub"]
    assert form({"kind": ""}).facts() == []


def test_several_parts_are_numbered_and_an_empty_one_keeps_its_number():
    several = form({"stars": "1"}, {}, {"kind": "wine_bar", "stars": "3"})
    assert several.facts() == ["Place 1. Stars: 1", "Place 3. Kind: wine bar; Stars: 3"]
    assert several.facts([FormCell(2, "stars")]) == ["Place 3. Stars: 3"]
    assert several.facts([]) == []


def test_an_edit_makes_a_new_form_and_keeps_what_is_not_asked():
    before = form({"stars": "1"}, {"stars": "2", "author": "Ann"})
    after = before.with_value(FormCell(1, "stars"), " 5 ")
    assert after == form({"stars": "1"}, {"stars": "5", "author": "Ann"})
    assert before.parts[1].value("stars") == "2"


def test_a_new_part_copies_the_last_and_any_part_can_be_removed():
    one, two = {"stars": "1"}, {"stars": "2"}
    assert form(one, two).with_part() == form(one, two, two)
    assert form(one, two).without_part(0) == form(two)
    assert form(one, two).without_part(1) == form(one)
