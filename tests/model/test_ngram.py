import math
from random import Random

import pytest

from pcru_studio.model.ngram import NgramModel


def test_matches_the_katz_oracle(data):
    lines = (data / "oracles/katz-train.txt").read_text(encoding="utf-8").splitlines()
    model = NgramModel.train([line.split() for line in lines])
    compared = 0
    for line in (data / "oracles/katz-2gram.arpa").read_text(encoding="utf-8").splitlines():
        fields = line.split("\t")
        if len(fields) < 2 or (gram := tuple(fields[1].split())) == ("<s>",):
            continue
        ours, theirs = math.log10(model.probability(gram[:-1], gram[-1])), float(fields[0])
        count = model.counts[gram]
        if len(gram) == 1 or count <= 6:
            assert ours == pytest.approx(theirs, abs=1e-5), gram
            compared += 1
    assert compared > 3000


@pytest.mark.parametrize("order", [1, 2, 3])
def test_each_history_has_a_distribution(order):
    random = Random(0)
    words = [f"w{i}" for i in range(40)]
    weights = [1 / (rank + 1) for rank in range(40)]
    sentences = [random.choices(words, weights, k=6) for _ in range(120)]
    model = NgramModel.train(sentences, order)
    vocabulary = {word for sentence in sentences for word in sentence} | {"</s>"}
    for history in [("<s>",), ("w0", "w1"), ("w39", "w38"), ("unknown", "w3")]:
        assert sum(model.probability(history, word) for word in vocabulary) == pytest.approx(1)


def test_a_history_with_no_mass_left_gets_one_more():
    model = NgramModel.train([["a", "b"]] * 9)
    assert model.probability(("a",), "b") == pytest.approx(9 / 10)


def test_an_unseen_word_is_unlikely_but_possible():
    model = NgramModel.train([["a", "b"], ["b"]])
    assert 0 < model.probability(("a",), "zebra") < model.probability(("a",), "a")
