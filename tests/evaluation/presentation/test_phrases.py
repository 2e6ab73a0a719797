import pytest

from pcru_studio import Model, Row
from pcru_studio.evaluation.presentation.form_builder import FormBuilder
from pcru_studio.evaluation.presentation.input_form import FormPart, InputForm, Question
from pcru_studio.evaluation.presentation.phrases import match_phrases, trace_phrases
from tests.evaluation.cafes import FERN, RULES
from tests.support.grammars import GUSTS, grammar


def words_and_cells(text, phrases):
    return [(text[start:end], set(cells)) for start, end, cells in phrases]


def trace(rules, data):
    model, row = Model(grammar(rules)), Row(input=data)
    form, input_form = model.form(row), FormBuilder(model.grammar).of(row)
    realised = model.realise(form)
    return words_and_cells(realised.text, trace_phrases(model.grammar, form, input_form, realised))


def match(text, **values):
    part = FormPart(tuple(Question(name, name) for name in values), values)
    found = words_and_cells(text, match_phrases(InputForm("json", (part,)), text))
    return [(words, {cell.name for cell in cells}) for words, cells in found]


def test_a_value_leads_to_its_cell_and_other_words_to_the_arguments_of_their_rule():
    name, kind, stars = (0, "name"), (0, "eatType"), (0, "stars")
    assert trace(RULES, FERN.input) == [
        ("Fern", {name}),
        ("is a", {name, kind, stars}),
        ("coffee shop", {kind}),
        ("with", {name, kind, stars}),
        ("4", {stars}),
        ("stars", {name, kind, stars}),
    ]


def test_with_no_reader_the_cells_are_the_arguments_that_are_not_missing():
    assert trace(GUSTS, "Gusts(35, n, s)") == [
        ("gusting 35", {(0, "0")}),
        ("in showers", {(0, "2")}),
    ]


def test_each_record_has_its_own_cells_and_a_neighbours_field_leads_to_the_neighbour():
    rules = """
    input json -> Leg(previous.town, town)
    Leg(n, Text)       -> from {Text}
    Leg(Text1, Text2) -> leave {Text1} for {Text2}
    """
    first, second = (0, "town"), (1, "town")
    assert trace(rules, '[{"town": "Ayr"}, {"town": "Rye"}]') == [
        ("from Ayr", {first}),
        ("leave", {first, second}),
        ("Ayr", {first}),
        ("for", {first, second}),
        ("Rye", {second}),
    ]


def test_a_relation_that_the_input_line_uses_twice_is_told_apart_by_its_value():
    rules = 'input slots -> Team(home) v Team(away) at {ground}\nTeam(Text) -> the {Text} ""'
    assert trace(rules, "home[Wrens], away[Rooks], ground[Elm]") == [
        ("the Wrens", {(0, "home")}),
        ("v", set()),
        ("the Rooks", {(0, "away")}),
        ("at", set()),
        ("Elm", {(0, "ground")}),
    ]


def test_a_change_of_wind_leads_to_the_last_period_that_stated_a_direction():
    rules = """
    input wind -> Turn(turn)
    Turn(n)     -> ""
    Turn(clock) -> veering
    """
    vector = "1 S 10 14 - - 0600 2 - 20 24 - - 1200 3 W - - - - 1800"
    assert trace(rules, vector) == [("veering", {(0, "direction"), (2, "direction")})]


@pytest.mark.parametrize(
    ("text", "values", "expected"),
    [
        ("FERN is fine", {"name": "Fern"}, [("FERN", {"name"})]),
        ("Ferns, 14 of them", {"name": "Fern", "stars": "4"}, []),
        ("falling to 4", {"low": "04"}, [("4", {"low"})]),
        ("Bob and Ann", {"guests": "Ann; Bob"}, [("Bob", {"guests"}), ("Ann", {"guests"})]),
        ("a 2-2 draw", {"home": "2", "away": "2"}, [("2", {"home", "away"})] * 2),
        ("Mill Inn", {"near": "Mill", "name": "Mill Inn"}, [("Mill Inn", {"name"})]),
        ("a+b, not aab", {"sum": "a+b"}, [("a+b", {"sum"})]),
        ("nothing ; here", {"name": "", "quote": '"'}, []),
    ],
)
def test_a_text_with_no_derivation_is_matched_by_whole_values(text, values, expected):
    assert match(text, **values) == expected
