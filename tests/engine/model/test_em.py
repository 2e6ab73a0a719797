import math
from itertools import pairwise

import pytest

import pcru_studio
from pcru_studio import Row
from pcru_studio.engine.model import em
from pcru_studio.engine.model.consensus import most_agreed
from tests.support.grammars import grammar

# "x" is ambiguous, and the other rows all speak for A.
RULES = "S -> A | B\nA -> x | y\nB -> x | z"
ROWS = [Row("x")] * 4 + [Row("y")] * 6


def test_one_round_by_hand(monkeypatch):
    monkeypatch.setattr(em, "MAX_ROUNDS", 1)
    model = pcru_studio.train(grammar(RULES), ROWS, estimator="em")
    # The equal split counts S -> A 8, S -> B 2, A -> x 2 and A -> y 6. Each gets 1 more.
    by_a, by_b, y = 9 / 12 * 3 / 10, 3 / 12 * 3 / 4, 9 / 12 * 7 / 10
    share = 4 * by_a / (by_a + by_b)
    assert model.training.likelihoods[0] == pytest.approx(
        4 * math.log(by_a + by_b) + 6 * math.log(y), abs=1e-5
    )
    assert model.counts.counts == pytest.approx([6 + share, 4 - share, share, 6, 4 - share, 0])


def test_the_likelihood_never_falls_and_no_count_is_lost():
    model = pcru_studio.train(
        grammar(RULES), [Row("x")] * 20 + [Row("y")] * 60 + [Row("z")] * 10, estimator="em"
    )
    likelihoods = model.training.likelihoods
    assert likelihoods[-1] > likelihoods[0]
    assert all(before <= after for before, after in pairwise(likelihoods))
    assert sum(model.counts.counts[:2]) == pytest.approx(90)


def test_with_no_ambiguity_it_is_the_papers_estimator():
    rules = grammar("S -> a | b")
    models = [pcru_studio.train(rules, [Row("b")] * 3, estimator=e) for e in ("equal", "em")]
    assert [model.counts.counts for model in models] == [[0, 3], [0, 3]]


def test_consensus_takes_the_text_in_the_middle_and_not_the_commonest():
    texts = ["calm", "calm", "a b c d x", "a b c d e", "a b c d y", "z b c d e"]
    assert texts[most_agreed(texts)] == "a b c d e"


def test_consensus_has_no_brevity_bias():
    rules = grammar("S -> no | the wind will be A and B\nA -> p | q | r\nB -> s | t | u")
    texts = ["no"] * 3 + [f"the wind will be {a} and {b}" for a in "pqr" for b in "stu"]
    model = pcru_studio.train(rules, map(Row, texts))
    assert model.generate("", "viterbi") == "no"
    assert model.generate("", "consensus").startswith("the wind will be")
