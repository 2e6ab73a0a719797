import pickle
from collections import Counter

import pytest

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import GrammarError, LimitError, NoRealisationError
from pcru_studio.engine.model.generator import Model
from pcru_studio.engine.model.modes import MODES
from pcru_studio.engine.model.training import train
from tests.support.grammars import GUSTS, grammar

CHAIN = "\n".join(f"S{i} -> S{i + 1}" for i in range(2000)) + "\nS2000 -> a"


def trained(text, *sentences):
    return train(grammar(text), [Row(sentence) for sentence in sentences])


@pytest.mark.parametrize("mode", MODES)
class TestEveryMode:
    def test_ends_on_a_long_chain(self, mode):
        assert trained(CHAIN, "a").realise("S0", mode).text == "a"

    @pytest.mark.parametrize("text", ['S -> a S | ""', "S -> S S | S S S | a", "S -> S a | a"])
    def test_ends_when_recursion_is_likeliest(self, mode, text):
        for model in (Model(grammar(text)), trained(text, "a " * 12)):
            for seed in range(5):
                assert set(model.generate("S", mode, seed).split()) <= {"a"}

    def test_ends_when_the_way_out_has_no_weight(self, mode):
        assert Model(grammar("S -> a S S [1] | b [0]")).generate("S", mode).endswith("b")

    def test_never_picks_a_dead_end(self, mode):
        model = trained(GUSTS, *["gusts 30 in showers"] * 9)
        for seed in range(10):
            assert model.generate("Gusts(30, n, n)", mode, seed).endswith(" 30")

    def test_names_what_has_no_rule(self, mode):
        with pytest.raises(NoRealisationError, match=r"no rule matches Weather\(t\)"):
            Model(grammar(GUSTS)).generate("Gusts(30, n, t)", mode)

    def test_refuses_a_text_without_end(self, mode):
        doubling = "\n".join(f"S{i} -> S{i + 1} S{i + 1}" for i in range(60)) + "\nS60 -> a"
        with pytest.raises(LimitError, match="200,000"):
            Model(grammar(doubling)).generate("S0", mode)

    def test_a_text_does_not_depend_on_those_before_it(self, mode):
        model = trained(GUSTS, "gusts 30", "with gusts to 40 in showers")
        inputs = [f"Gusts({speed}, n, s)" for speed in range(30, 50)]
        batch = [model.generate(data, mode, 7) for data in inputs]
        assert batch == [pickle.loads(pickle.dumps(model)).generate(d, mode, 7) for d in inputs]

    def test_takes_forced_choices(self, mode):
        model = Model(grammar("S -> A A | x\nA -> a | b B\nB -> c | d"))
        assert model.realise("S", mode, forced={(0, 1, 0): "B -> d"}).text.endswith("b d")
        with pytest.raises(NoRealisationError):
            model.realise("S", mode, forced={(0,): "A -> a"})


def test_a_symbol_that_derives_itself_never_reaches_a_mode():
    with pytest.raises(GrammarError, match="The cycle is S -> S"):
        grammar("S -> S")


def test_greedy_is_local_and_viterbi_is_global():
    model = trained("S -> A | z\nA -> a | b | c", "a", "b", "c", "b", "z", "z", "z")
    assert (model.generate("S"), model.generate("S", "viterbi")) == ("b", "z")


def test_ties_go_to_the_rule_written_first():
    model = trained("S -> c | b | a", "a", "b")
    assert [model.generate("S", mode) for mode in ("greedy", "viterbi")] == ["b", "b"]


def test_roulette_follows_the_smoothed_counts_and_random_ignores_them():
    model = trained("S -> a | b", *["a"] * 7, "b")
    for mode, share in (("roulette", 0.8), ("random", 0.5)):
        drawn = Counter(model.generate("S", mode, seed) for seed in range(2000))
        assert drawn["a"] / 2000 == pytest.approx(share, abs=0.03)


def test_random_is_even_over_rules_and_not_over_bindings():
    model = Model(grammar("type D = 1..9\nS -> {D} | x"))
    drawn = Counter(model.generate("S", "random", seed) for seed in range(1000))
    assert drawn["x"] == pytest.approx(500, abs=50)


def test_weights_stand_until_training_gives_counts():
    text = "S -> A B\nA -> a [0.1] | b [0.9]\nB -> c [0.2] | d [0.8]"
    assert Model(grammar(text)).generate("S") == "b d"
    assert trained(text, "a c").generate("S") == "a c"


def test_agreement_is_settled_by_the_corpus():
    text = (
        "type Nr = sg | pl\nS -> N(Nr) V(Nr)\nN(sg) -> it\nN(pl) -> they\nV(sg) -> is\nV(pl) -> are"
    )
    assert trained(text, "they are", "they are", "it is").generate("S") == "they are"


def test_the_trace_links_characters_to_choices():
    model = trained(GUSTS, "with gusts 30")
    result = model.realise("Gusts(30, 35, s)")
    assert result.text == "with gusts 30-35 in showers"
    said = {choice.symbol: result.text[choice.start : choice.end] for choice in result.choices}
    assert said == {
        "Gusts(30, 35, s)": result.text,
        "Core(30, 35)": "with gusts 30-35",
        "GustTrans": "with gusts",
        "Weather(s)": "in showers",
    }
    assert [word.choice for word in result.words] == [2, 2, 1, 1, 1, 3, 3]
    assert result.place(2) == (0, 0, 0)
    assert dict(result.choices[2].options)[result.choices[2].rule] == pytest.approx(2 / 8)


def test_the_trace_links_choices_to_records():
    model = Model(grammar("input json -> A(x) ;\nA(Int) -> B {Int}\nB -> b"))
    result = model.realise('[{"x": 1}, {"x": 2}]')
    assert result.text == "b 1; b 2;"
    assert [choice.record for choice in result.choices] == [0, 0, 1, 1]
