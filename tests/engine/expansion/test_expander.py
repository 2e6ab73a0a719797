from dataclasses import replace
from itertools import islice

import pytest

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import CycleError, LimitError, NoRealisationError
from pcru_studio.engine.expansion.expander import Expander
from pcru_studio.engine.grammar.terms import Rule
from pcru_studio.engine.treebank.treebanker import Treebanker
from tests.support.grammars import GUSTS, expansion, grammar, texts


def test_a_huge_space_is_counted_exactly_and_listed_lazily():
    result = expansion("S -> " + "D " * 31 + "\nD -> " + " | ".join("abcdefghij"))
    assert result.count() == 10**31
    assert len(set(islice(result.realisations(), 50))) == 50


@pytest.mark.parametrize("text", ["S -> S S | a", "S -> S S | S S S | a", "S -> S a | a"])
def test_an_endless_language_is_listed_shortest_first(text):
    result = expansion(text)
    assert result.count() is None
    assert [len(t.split()) for t in islice(result.realisations(), 25)] == list(range(1, 26))


def test_the_empty_text_is_a_realisation():
    assert list(islice(expansion('S -> a S | ""').realisations(), 3)) == ["", "a", "a a"]


def test_a_long_chain():
    result = expansion("\n".join(f"S{i} -> S{i + 1}" for i in range(2000)) + "\nS2000 -> a | b")
    assert (result.count(), list(result.realisations())) == (2, ["a", "b"])


def test_any_sentential_form_is_an_input():
    found = texts(GUSTS, "calm , then Core(30, n) Weather(s)")
    assert len(found) == 14
    assert "calm, then gusts 30 in showers" in found


def test_a_number_prints_as_it_was_spelled():
    assert texts("S(Int) -> {Int}", "S(0600) S(600) S(04)") == ["0600 600 04"]
    assert texts("type T = 0600 | 1200\nS -> {T}") == ["0600", "1200"]
    assert texts("S(4) -> four", "S(04) S(4.0)") == ["four four"]


def test_the_missing_value_is_not_the_letter():
    text = 'type D = "n" | n\nS(D) -> {D} | nothing'
    assert texts(text, "S(n)") == ["nothing"]
    assert texts(text, 'S("n")') == ["n", "nothing"]


def test_a_repeated_variable_asks_for_equal_values():
    text = "S(Int, Int) -> draw\nS(Int1, Int2) -> game"
    assert (texts(text, "S(1, 01)"), texts(text, "S(1, 2)")) == (["draw", "game"], ["game"])


def test_terminal_relations_are_written_out():
    text = "output upper_case\nS(Text) -> take_v_rel(h1, 2, Text) done_rel()"
    assert texts(text, 'S("a b")') == ['take_v_rel(h1, 2, "a b") done_rel()']


def test_bindings_that_say_the_same_are_one_derivation():
    assert expansion("type D = 1..9\nS -> A(D) A(D)\nA(D) -> a | {D}").count() == 1 + 3 * 9


@pytest.mark.parametrize(
    ("text", "data", "cause"),
    [
        (GUSTS, "Gusts(30, n, t)", r"no rule matches Weather\(t\)"),
        (GUSTS, "Core(n, n)", "the missing value n for argument 1"),
        ("S -> A(Int)\nA(Int) -> {Int}", "S", "nothing binds Int, and it needs a finite type"),
        ("S -> a A\nA -> b A", "S", "no rule of A can ever finish"),
        (GUSTS, "", "unbound argument"),
    ],
)
def test_a_failure_names_its_cause(text, data, cause):
    with pytest.raises(NoRealisationError, match=cause):
        expansion(text, data)


def test_a_refused_input_leaves_the_expander_sound():
    expander = Expander(grammar("type Big = 1..999999\nS -> A B\nA -> a\nB -> {Big}"))
    with pytest.raises(LimitError, match="bindings of Big"):
        expander.expand(expander.forms.parse("S"))
    assert list(expander.expand(expander.forms.parse("A")).realisations()) == ["a"]


def test_a_cycle_that_the_check_did_not_see_is_still_named():
    sound = grammar("S -> a")
    left = sound.rules[0].left
    cyclic = replace(sound, rules=(*sound.rules, Rule(left, (left,))))
    expander = Expander(cyclic)
    with pytest.raises(CycleError, match="S -> S"):
        expander.expand(expander.forms.parse("S")).count()
    assert "The cycle is S -> S" in Treebanker(cyclic).parse(Row("a")).problem
