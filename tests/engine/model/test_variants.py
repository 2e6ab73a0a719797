import itertools
import math
from random import Random

import pytest

from pcru_studio import Model, PcruError
from pcru_studio.engine.model import variants
from pcru_studio.engine.model.context.weights import ContextWeights, outcome
from pcru_studio.engine.model.rule_counts import RuleCounts
from tests.support.brute_force import small_grammars, written
from tests.support.data_grammars import GAME, ROOK
from tests.support.grammars import grammar


def test_they_are_all_the_texts_in_the_order_of_their_likeliest_derivations():
    for case in small_grammars(40, free=False):
        rules = grammar(case.text)
        counts = [case.random.randint(0, 9) for _ in rules.rules]
        model = Model(rules, RuleCounts(rules, counts))
        for symbol in [s for s in case.symbols("R0") if case.trees(s)][:3]:
            derivations = sorted(case.probabilities(symbol, counts), key=lambda pair: pair[1])
            best = {" ".join(words): p for words, p in derivations}
            found = model.variants(written(symbol), 1000)
            assert [best[t] for t in found] == pytest.approx(sorted(best.values(), reverse=True))
            assert len(set(found)) == len(best)
            assert found[0] == model.generate(written(symbol), "viterbi")
            assert model.variants(written(symbol), 2) == found[:2]


@pytest.mark.parametrize("seed", range(10))
def test_the_order_follows_choices_that_depend_on_earlier_ones(seed):
    rules = grammar("S -> W W W\nW -> a | b | c")
    words, chance = rules.rules[1:], Random(seed)
    before = ["it is the first choice", *(f"it follows {rule.text}" for rule in words)]
    weights = [[chance.uniform(-2, 2) for _ in before] for _ in words]
    rows = {
        outcome(r): dict(zip(before, w, strict=True)) for r, w in zip(words, weights, strict=True)
    }
    model = Model(rules, context=ContextWeights({}, rows))

    def probability(picks):
        return math.prod(
            math.exp(weights[pick][last + 1]) / sum(math.exp(row[last + 1]) for row in weights)
            for last, pick in itertools.pairwise((-1, *picks))
        )

    ranked = sorted(itertools.product(range(3), repeat=3), key=probability, reverse=True)
    found = [tuple("abc".index(c) for c in text.split()) for text in model.variants("", 99)]
    assert sorted(found) == sorted(ranked)
    assert list(map(probability, found)) == pytest.approx(list(map(probability, ranked)))


@pytest.mark.parametrize("context", [None, ContextWeights({}, {})])
def test_with_a_say_line_they_are_the_texts_that_say_each_field(context):
    model = Model(grammar(GAME), context=context)
    every = model.expander.expand(model.form(ROOK)).realisations()
    assert sorted(model.variants(ROOK, 1000)) == sorted(every)


@pytest.mark.parametrize("context", [None, ContextWeights({}, {})])
def test_endless_and_huge_languages_are_not_listed(context):
    def found(text, count):
        return Model(grammar(text), context=context).variants("", count)

    assert found("S -> very S | good", 3) == ["good", "very good", "very very good"]
    assert len(set(found("S -> " + "W " * 30 + "\nW -> a | b | c", 50))) == 50


def test_a_text_that_is_spelled_in_two_ways_stands_once():
    assert Model(grammar('S -> "a b" | a b | c')).variants("", 3) == ["a b", "c"]


def test_too_many_spellings_of_the_same_texts_are_refused(monkeypatch):
    monkeypatch.setattr(variants, "_MOST_REPEATS", 50)
    with pytest.raises(PcruError, match="over the limit of 50 ways"):
        Model(grammar("S -> " + "W " * 20 + '\nW -> "a b" | a b')).variants("", 2)


@pytest.mark.parametrize("count", [0, -1, 1001, True, 2.0, "2"])
def test_the_count_is_a_small_whole_number(count):
    with pytest.raises(PcruError, match="from 1 to 1,000"):
        Model(grammar("S -> a")).variants("", count)
