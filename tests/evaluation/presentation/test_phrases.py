import pytest

from pcru_studio import Model, Row, load_corpus, load_grammar
from pcru_studio.engine import bundled
from pcru_studio.evaluation.presentation.form_builder import FormBuilder
from pcru_studio.evaluation.presentation.input_form import FormPart, InputForm, Question
from pcru_studio.evaluation.presentation.phrases import match_phrases, trace_phrases
from pcru_studio.evaluation.presentation.slides import SlideSource, make_slide
from tests.evaluation.cafes import FERN, RULES
from tests.support.data_grammars import ACME, ASHFORD, BRIEF, ELECTION, GAME, ROOK, as_row
from tests.support.grammars import GUSTS, grammar


def words_and_cells(text, phrases):
    return [(text[start:end], set(cells)) for start, end, cells in phrases]


def trace(rules, data):
    model, row = Model(grammar(rules)), Row(input=data)
    form, input_form = model.form(row), FormBuilder(model.grammar).of(row)
    realised = model.realise(form)
    return words_and_cells(realised.text, trace_phrases(model, form, input_form, realised))


def match(text, **values):
    part = FormPart(tuple(Question(name, name) for name in values), values)
    found = words_and_cells(text, match_phrases(InputForm("json", (part,)), text))
    return [(words, {cell.name for cell in cells}) for words, cells in found]


def test_a_value_leads_to_its_cell_and_other_words_to_what_their_rule_tells_apart():
    name, kind, stars = (0, "name"), (0, "eatType"), (0, "stars")
    assert trace(RULES, FERN.input) == [
        ("Fern", {name}),
        ("is a", {stars}),
        ("coffee shop", {kind}),
        ("with 4 stars", {stars}),
    ]


def test_with_no_reader_the_cells_are_the_arguments_that_are_not_missing():
    assert trace(GUSTS, "Gusts(35, n, s)") == [
        ("gusting", set()),
        ("35", {(0, "0")}),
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
        ("from", set()),
        ("Ayr leave Ayr for", {first}),
        ("Rye", {second}),
    ]


def test_a_relation_that_the_input_line_uses_twice_has_the_field_of_each_use():
    rules = 'input slots -> Team(home) v Team(away) at {ground}\nTeam(Text) -> the {Text} ""'
    assert trace(rules, "home[Wrens], away[Wrens], ground[Elm]") == [
        ("the", set()),
        ("Wrens", {(0, "home")}),
        ("v the", set()),
        ("Wrens", {(0, "away")}),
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


def told(rules, row, mode="greedy"):
    """Each phrase with the names of its cells."""
    model = Model(grammar(rules) if isinstance(rules, str) else rules)
    form, input_form = model.form(row), FormBuilder(model.grammar).of(row)
    realised = model.realise(form, mode)
    found = words_and_cells(realised.text, trace_phrases(model, form, input_form, realised))
    return [(words, {input_form.name(cell) for cell in cells}) for words, cells in found]


def behind(phrases, words):
    [cells] = [cells for phrase, cells in phrases if words in phrase]
    return cells


def test_a_margin_of_one_comes_from_both_scores_and_not_from_the_losers_one_goal():
    football = load_grammar("football")
    rules = football.sources["football.pcru"].replace('-> "" | they won', "-> they won")
    scores = {"home goals": "2", "away goals": "1", "away scorers": "Hazel"}
    phrases = told(rules, Row(columns={"home": "Herons", "away": "Swifts", **scores}))
    assert behind(phrases, "won by 1 goal") == {"Home goals", "Away goals"}
    assert ("2", {"Home goals"}) in phrases and ("1", {"Away goals"}) in phrases
    assert behind(phrases, "Hazel") == {"Away scorers"}


def of_corpus(rules, row):
    slide = make_slide(FormBuilder(rules), row, [SlideSource("human", "A person")], 0)
    found = words_and_cells(row.text, slide.texts[0].phrases)
    return [(words, {slide.input_form.name(cell) for cell in cells}) for words, cells in found]


def test_a_corpuss_text_is_traced_if_the_grammar_derives_it_and_else_matched():
    cells = {"home": "Herons", "away": "Swifts", "home goals": "2", "away goals": "1"}
    text = "HERONS edged past Swifts 2 - 1. They won by 1 goal."
    phrases = of_corpus(load_grammar("football"), Row(text, columns=cells))
    assert behind(phrases, "won by 1 goal") == {"Home goals", "Away goals"}
    assert phrases[0] == ("HERONS", {"Home"})
    phrases = of_corpus(load_grammar("football"), Row("Herons flew home.", columns=cells))
    assert phrases == [("Herons", {"Home"})]


def test_a_plain_text_is_traced_by_a_grammar_of_documents():
    text = "Ashford Blues won by 9,224 of 27,541 votes. Blues polled 18,344 Reds took 9,120 "
    row = Row(f"{text}Pinks trailed Reds had held it since 2010.", as_row(ASHFORD).input)
    assert behind(of_corpus(grammar(ELECTION), row), "polled 18,344") == {"Parties 2 Votes"}


def test_a_computed_word_comes_from_its_fields_and_a_fixed_one_from_its_condition():
    phrases = told(BRIEF, Row(columns={**ACME.columns, "Audited": "yes"}))
    assert behind(phrases, "Revenue at") == set()
    assert behind(phrases, "rose 12.4%") == {"Revenue", "Prior"}
    assert behind(phrases, "$1.23 billion") == {"Revenue"}
    assert behind(phrases, "four") == {"Opened", "Closed"}
    assert behind(phrases, "are audited") == {"Audited", "Sector"}


def test_an_otherwise_rule_comes_from_the_conditions_that_failed():
    phrases = told(BRIEF, Row(columns={**ACME.columns, "Prior": ACME.columns["Revenue"]}))
    assert behind(phrases, "came") == {"Revenue", "Prior"}


def test_an_items_words_come_from_that_item_wherever_sorting_put_it():
    phrases = told(ELECTION, as_row(ASHFORD))
    assert [cells for words, cells in phrases if words == "Blues"] == [{"Parties 2 Name"}] * 2
    assert behind(phrases, "9,224") == {"Parties 1 Votes", "Parties 2 Votes"}
    assert behind(phrases, "27,541") == {f"Parties {at} Votes" for at in (1, 2, 3, 4)}
    assert behind(phrases, "trailed") == {"Parties 4 Votes"}
    assert behind(phrases, "2010") == {"Holder since"}
    assert behind(phrases, "had held it") == {"Holder name", "Holder since"}


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("S -> {each a: {each b: {c}}}", ["A 1 B 1 C", "A 1 B 2 C", "A 2 B 1 C"]),
        ("S -> {each a: {outer.d} {x}}", ["D", "A 1 X", "D", "A 2 X"]),
        ("S -> {each a: T({x})}\nT(Int) -> {words(Int)}", ["A 1 X", "A 2 X"]),
        ("let y = x * 2\nS -> {a[2].y} {a[1].b[2].c}", ["A 2 X", "A 1 B 2 C"]),
        ("S -> {each a: T}\nT when index > 1 -> {previous.x}\nT otherwise -> {x}", ["A 1 X"]),
        ('S -> {list split(d, ";"): {item}}', ["D"]),
        ("type K = p | q\nS -> T(K) {a[1].x}\nT(q) -> {d}", ["D", "A 1 X"]),
    ],
)
def test_each_word_finds_its_own_cell(rules, expected):
    inner = [{"x": 7, "b": [{"c": 7}, {"c": 7}]}, {"x": 7, "b": [{"c": 7}]}]
    phrases = told(f"input json -> S\n{rules}", as_row({"a": inner, "d": "u; v"}))
    assert [cells for _, cells in phrases] == [{name} for name in expected]


def test_the_input_lines_items_have_their_own_fields_and_the_records():
    rules = "input json -> each goals (S(minute, club))\nS(Int, Text) -> {Int} {Text} {who} {club}"
    goals = [{"minute": 5, "who": "Ash"}, {"minute": 5, "who": "Elm"}]
    cells = [cells for _, cells in told(rules, as_row({"club": "Wrens", "goals": goals}))]
    names = ["Goals {} Minute", "Club", "Goals {} Who", "Club"]
    assert cells == [{name.format(at)} for at in (1, 2) for name in names]


def test_under_say_each_detail_has_its_own_field():
    phrases = told(GAME, as_row(ROOK))
    assert behind(phrases, "2011") == {"Year"} and behind(phrases, "Elm") == {"Maker"}
    assert behind(phrases, "Linux") == {"Linux"}


@pytest.mark.parametrize("name", bundled.grammar_names())
def test_every_example_is_traced(name):
    rules, rows = load_grammar(name), load_corpus(f"{name}-synthetic").rows[:6]
    assert any(cells for row in rows for _, cells in told(rules, row, "random"))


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
