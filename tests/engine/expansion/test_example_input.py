import pytest

import pcru_studio
from pcru_studio.engine import bundled
from pcru_studio.engine.expansion.example_input import example_input
from pcru_studio.engine.loading import load_sources
from pcru_studio.engine.model.generator import Model

MANY = " and ".join(f"f{n} > {1000 * n}" for n in range(1, 9))


def text_of(rules):
    model = Model(load_sources({"g.pcru": rules}).require())
    return model.generate(example_input(model.grammar, model.generate))


@pytest.mark.parametrize(
    ("rules", "text"),
    [
        (
            "type Team = Text\nGame(Team1, Team2, Int) -> {Team1} beat {Team2} by {Int}",
            "Team 1 beat Team 2 by 6",
        ),
        ("type Sky = sun | rain\nDay(Sky) -> {Sky}", "sun"),
        ("type Big = 500..599\nS(Big) -> {Big}", "550"),
        ("type Share = 0.25..0.75\nS(Share) -> {Share}", "0.25"),
        ("type Cold = ..-40\nS(Cold) -> cold", "cold"),
        ("S(Number) -> {Number}", "12"),
        ("S(a, b) -> first\nS(b, a) -> second", "first"),
        ("S(a, x) -> T(a)\nS(b, y) -> fine\nT(b) -> never", "fine"),
        ("S(Int) -> T(Int)\nT(77) -> deep", "deep"),
        ("S(Int) when Int > 5000 -> {Int}", "5001"),
        ("S(Int1, Int2) when Int1 < Int2 -> rising", "rising"),
        ("start S(Int) and S(Int)\nS(Int) -> {Int}", "12 and 12"),
        ("S(n) -> nothing", "nothing"),
        ("S -> plain", "plain"),
    ],
)
def test_a_first_rule_with_arguments_has_a_text(rules, text):
    assert text_of(rules) == text


@pytest.mark.parametrize("reader", ["columns", "json", "slots"])
@pytest.mark.parametrize(
    ("rules", "text"),
    [
        ("G(team, score)\nG(Text, Int) -> {Text} got {Int}", "Team got 113"),
        ("G(sky, level)\ntype L = 1..5\nG(rain, L) -> wet {L}", "wet 3"),
        ('G(kind, "x", 4)\nG("a b", Text, Int) -> {Text} {Int}', "x 4"),
        ("G(a, b)\nG(x, n) -> alone\nG(y, z) -> T(q)\nT(r) -> never", "alone"),
        ("G(high - low)\nG(Int) -> {Int} apart", "7 apart"),
        ("G({a + 1})\nG(Int) -> {Int}", "121"),
        ("G({a})\nG(Int) -> whole", "whole"),
        ("hello {name}\nS -> unused", "hello Name"),
        ("each tags (G(item))\nG(red) -> red", "red red"),
        ("S\nS when goals > 500 -> {goals}", "501"),
        ('S\nS when goals < 0 and mood != "sad" -> low', "low"),
        ("S\nS when a > 0.2 and a < 0.3 -> {a}", "0.25"),
        ("S\nlet gap = a - b\nS when gap < 0 -> behind", "behind"),
        ("S\nS when not has(note) -> {who}", "Who"),
        ("S\nS when not late -> {who}", "Who"),
        (f"S\nS when {MANY} -> all", "all"),
        ("S\nS -> A B\nA when a = 3 -> three\nB when b in [7, 8] -> seven", "three seven"),
    ],
)
def test_an_input_line_has_a_text(reader, rules, text):
    assert text_of(f"input {reader} -> {rules}") == text


def test_the_search_ends_with_the_first_guess_where_no_input_has_a_text():
    rules = "input columns -> S\nS when a > 5 and a < b and b < 2 -> never"
    model = Model(load_sources({"g.pcru": rules}).require())
    assert example_input(model.grammar, model.generate) == example_input(model.grammar)


@pytest.mark.parametrize("name", bundled.grammar_names())
def test_every_bundled_grammar_has_a_text_without_its_corpus(name):
    model = Model(pcru_studio.load_grammar(name))
    assert model.generate(example_input(model.grammar, model.generate))
