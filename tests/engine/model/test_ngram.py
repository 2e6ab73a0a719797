import math
from pathlib import Path
from random import Random

import pytest

from pcru_studio.engine.model.ngram import NgramModel

ORACLES = Path(__file__).parent / "oracles"


def trained(folder, order):
    lines = (folder / "katz-train.txt").read_text(encoding="utf-8").splitlines()
    return NgramModel.train([line.split() for line in lines], order)


def read_arpa(path):
    """The log10 probability of each n-gram, and the log10 back-off weight of each history."""
    logs, backoffs = {}, {}
    for line in path.read_text(encoding="utf-8").splitlines():
        if "\t" in line:
            log, words, *backoff = line.split("\t")
            gram = tuple(words.split())
            logs[gram] = float(log)
            backoffs[gram] = float(backoff[0]) if backoff else 0.0
    del logs["<s>",]
    return logs, backoffs


def log_of(model, gram):
    return math.log10(model.probability(gram[:-1], gram[-1]))


def counts_after(model, history):
    return [count for gram, count in model.counts.items() if gram[:-1] == history]


def test_seen_words_and_bigrams_match_opengrm():
    model, (logs, _) = trained(ORACLES, 2), read_arpa(ORACLES / "katz-3gram.arpa")
    assert set(model.counts) == {gram for gram in logs if len(gram) <= 2}
    compared = set()
    for gram, count in model.counts.items():
        expected = logs[gram]
        if len(gram) == 2:
            if min(counts_after(model, gram[:-1])) > 7:
                continue  # no mass is left, for which each tool has its own remedy
            if count > 7:
                expected -= math.log10(0.999)  # OpenGrm's discount of every large count
            compared.add(count)
        assert log_of(model, gram) == pytest.approx(expected, abs=1e-5), gram
    assert compared >= set(range(1, 10))


def test_unseen_bigrams_match_opengrm():
    model, (logs, backoffs) = trained(ORACLES, 2), read_arpa(ORACLES / "katz-3gram.arpa")
    words = [gram for gram in logs if len(gram) == 1]
    histories = [word for word in words if 0 < max(counts_after(model, word), default=0) <= 7]
    assert len(histories) > 50
    for history in histories:
        for word in words:
            if history + word not in logs:
                expected = backoffs[history] + logs[word]
                assert log_of(model, history + word) == pytest.approx(expected, abs=1e-5)


def test_rare_trigrams_are_kept_and_match_opengrm():
    model, (logs, _) = trained(ORACLES, 3), read_arpa(ORACLES / "katz-3gram.arpa")
    rare = [gram for gram in logs if len(gram) == 3 and model.counts[gram] <= 4]
    assert {model.counts[gram] for gram in rare} == {1, 2, 3, 4}
    for gram in rare:
        assert log_of(model, gram) == pytest.approx(logs[gram], abs=1e-5), gram


def test_matches_opengrm_on_real_texts(data):
    model = trained(data / "oracles", 2)
    logs, _ = read_arpa(data / "oracles/katz-2gram.arpa")
    compared = [gram for gram in logs if len(gram) == 1 or model.counts[gram] <= 6]
    assert len(compared) > 3000
    for gram in compared:
        assert log_of(model, gram) == pytest.approx(logs[gram], abs=1e-5), gram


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
