import pytest

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.treebank import automaton, chart
from pcru_studio.engine.treebank.treebanker import Treebanker, coverage
from tests.support.grammars import GUSTS, grammar


def parse(text, sentence, data="", **options):
    return Treebanker(grammar(text)).parse(Row(sentence, data), **options)


def test_twenty_tokens_have_a_catalan_number_of_derivations():
    result = parse("S -> S S | a", "a " * 20)
    assert result.derivations == 1_767_263_190
    assert result.summary().counts == pytest.approx({0: 19, 1: 20})
    first, last = result.tree(0), result.tree(result.trees - 1)
    assert first != last
    assert len(first) == len(last) == 39


def test_depth_is_no_limit():
    chain = "\n".join(f"S{i} -> S{i + 1}" for i in range(2000)) + "\nS2000 -> a"
    assert len(parse(chain, "a").tree()) == 2001
    assert parse(chain, "a b").trees == 2001
    assert parse("S -> S a | a", "a " * 2000).derivations == 1


@pytest.mark.parametrize(
    ("text", "sentence", "data", "derivations"),
    [
        (GUSTS, "GUSTS  to 4 - 08", "Gusts(04, 8, n)", 1),
        (GUSTS, "gusts 16 -20", "Gusts(16, 20, n)", 1),
        (GUSTS, "gusts -3", "Gusts(-3, n, n)", 1),
        (GUSTS, "gusts 31", "Gusts(30, n, n)", 0),
        (GUSTS, "gusts 2.5", "", 0),
        ("S(Number) -> {Number} mm", "60,123.50 mm", "S(60123.5)", 1),
        ("S -> café", "CAFE\u0301", "", 1),
        ("S -> it's", "It’s", "", 1),
        ("S -> {Int} = {Int}", "4 = 04", "", 1),
        ("S -> {Int} = {Int}", "4 = 5", "", 0),
        ("S -> {Text} and {Text}", "The Eagle and the eagle", "", 1),
        ("S -> {Text} and {Text}", "The Eagle and the owl", "", 0),
        ('type D = "S" | "NE"\nS -> "{D}\'LY"', "ne'ly", "", 1),
        ('type D = "S" | "NE"\nS -> "{D}\'LY"', "w'ly", "", 0),
        ("type Late = 4..\nS -> {Late}th", "5th", "", 1),
        ("type Late = 4..\nS -> {Late}th", "3th", "", 0),
        ('S -> "m{Int}"', "m1", "", 1),
        ('type W = "" | "very"\nS -> {W} good', "good", "", 1),
        ('type T = Text except "cat"\nS -> {T}', "Cat", "", 0),
        ("S(Text) -> named_rel(x1, Text)", 'named_rel(x1, "The Eagle")', "", 1),
        ("S(Text) -> named_rel(x1, Text)", 'named_rel(x1, "Al")', 'S("Al")', 1),
        ("<风> -> 北风 {Int} 级", "北风 5级", "", 1),
        ("output a_an\nS -> a {Text}", "an owl", "", 1),
        ('S -> A A a\nA -> "" | a', "a a", "", 2),
        ("S(a) -> x\nS(b) -> y", "y", "", 1),
        ("type Lo = 0..5\ntype Hi = 6..9\nA(Lo) -> B(Lo) | {Lo}\nB(Hi) -> A(Hi)", "3", "", 1),
    ],
)
def test_derivations(text, sentence, data, derivations):
    assert parse(text, sentence, data).derivations == derivations


def test_raw_ignores_the_input():
    assert parse(GUSTS, "gusts 31", "Gusts(30, n, n)", raw=True).derivations == 1


def test_partial_derivations_keep_to_the_rows_data():
    result = parse(GUSTS, "gusts 31 in showers", "Gusts(30, n, s)")
    assert (result.status, result.covered, result.derivations) == ("partial", 3, 0)
    assert [(c.symbol, c.start, c.end) for c in result.tree()] == [
        ("GustTrans", 0, 1),
        ("Weather(s)", 2, 4),
    ]


def test_a_tree_that_two_symbols_spell_is_one_partial_derivation():
    assert parse("S -> A(1) x A(2)\nA(Int) -> a", "a", "S").trees == 1


def test_a_bad_row_does_not_sink_the_others():
    rows = [Row("gusts 30", "Gusts(30"), Row(""), Row("gusts " * 3000), Row("gusts 30")]
    found = Treebanker(grammar(GUSTS)).summaries(rows)
    assert [row.status for row in found] == ["none", "none", "none", "full"]
    for row, cause in zip(found, ["never closed", "no text", "2,500 tokens"], strict=False):
        assert cause in row.problem
    assert coverage(found) == 0.25


def test_the_forest_has_a_limit(monkeypatch):
    monkeypatch.setattr(chart, "MAX_EDGES", 500)
    assert "limit of 500 edges" in parse("S -> S S | a", "a " * 30).problem


def test_signatures_have_a_limit(monkeypatch):
    monkeypatch.setattr(automaton, "MAX_SIGNATURES", 20)
    names = [f"B{i}" for i in range(6)]
    twice = " ".join(f"A({name})" for name in names * 2)
    text = f"type B = p | q\nS -> {twice}\nA(p) -> a\nA(q) -> a"
    assert "limit of 20 signatures" in parse(text, "a " * 12).problem
