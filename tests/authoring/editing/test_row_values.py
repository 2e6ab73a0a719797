import json

import pytest

from pcru_studio.authoring.editing.row_values import row_values
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.loading import load_sources
from tests.support.election import GRAMMAR, INPUT, PARTIES, RECORD, marked_in, place


def values(text, line, column, data=INPUT):
    grammar = load_sources({"g": text, "parties.csv": PARTIES}).require()
    return row_values(grammar, "g", line, column, Row(input=data))


@pytest.mark.parametrize(
    ("marked", "wanted"),
    [
        ("{se^at}", ['seat = "Ashford"']),
        ("{seat^}", ['seat = "Ashford"']),
        ("let gro^wth", ["growth = -0.02"]),
        ("(turn^out", ["turnout = 98", "growth = -0.02"]),
        ("turnout ^- prior", ["turnout - prior = -2", "growth = -0.02"]),
        ("when gro^wth", ["growth > 0 is false: growth = -0.02"]),
        ("wh^en growth", ["growth > 0 is false: growth = -0.02"]),
        ("down {perc^ent", ['percent(-growth, 1) = "2.0%"']),
        ('"{percent(gro^wth', ["growth = -0.02", 'percent(growth, 1) = "-2.0%"']),
        ("winner.col^our", ['winner.colour = "navy"']),
        ("{na^me}", ['Item 1: name = "Diaz"', 'Item 2: name = "Lee"']),
        ("{it^em}", ['Item 2.1: item = "new"', 'Item 2.2: item = "local"']),
        ("{part^ies[party].name", [
            "Item 1: parties[party] = (party: blue, name: Blues, colour: navy)",
            'Item 1: parties[party].name = "Blues"',
            "Item 2: parties[party] = (party: red, name: Reds, colour: crimson)",
            'Item 2: parties[party].name = "Reds"',
        ]),
        ("where votes ^>", ["Item 1: votes > 0 is true", "Item 3: votes > 0 is false: votes = 0"]),
        ("let sh^are", ["Item 1: share = 0.25", "Item 2: share = 0.75", "Item 3: share = 0"]),
        ("{wor^ds", ['Seats(4): words(Many) = "four"']),
        ("Seats(Ma^ny)", ["Seats(4): Many = 4"]),
        ("do^wn", []),
        ("type Ma^ny", []),
    ],
)  # fmt: skip
def test_the_values_at_a_place(marked, wanted):
    assert values(*marked_in(marked)) == wanted


@pytest.mark.parametrize(
    ("marked", "change", "wanted"),
    [
        ("when growth ^>", {"prior": "n/a"}, 'prior must be a number, but it is "n/a"'),
        (
            "let gro^wth",
            {"prior": 0},
            "growth is missing, as (turnout - prior) / prior divides by zero",
        ),
        ("{wor^ds", {"seats": 1}, "This input does not lead to this rule."),
        ("where vo^tes", {"cands": []}, "The list has no items."),
    ],
)
def test_why_there_is_no_value(marked, change, wanted):
    assert values(*marked_in(marked), json.dumps(RECORD | change)) == [wanted]


def test_a_long_list_gives_its_first_values():
    data = json.dumps({"xs": list(range(10))})
    found = values(*place("input json -> S\nS -> {each xs: {it^em}}"), data)
    assert found == ["Item 1: item = 0", "Item 2: item = 1", "Item 3: item = 2", "and 7 more"]


def test_the_input_line_and_its_items():
    text = 'input json -> each xs split ";" (S(item, Base - b))\nS(Text, Int) -> s'
    data = '{"xs": "p;q", "base": 5, "b": 2}'
    assert values(*marked_in("it^em", text), data) == ['Item 1: item = "p"', 'Item 2: item = "q"']
    assert values(*marked_in("Base ^-", text), data) == ["Base - b = 3"]


def test_every_place_has_an_answer():
    grammar = load_sources({"g": GRAMMAR, "parties.csv": PARTIES}).require()
    for number, line in enumerate(GRAMMAR.split("\n"), 1):
        for column in range(1, len(line) + 2):
            found = row_values(grammar, "g", number, column, Row(input=INPUT))
            assert found or line[:column].count("{") <= line[:column].count("}") or ":" in line
