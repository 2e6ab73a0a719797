import json
import math
import random
from pathlib import Path

import pytest
import sacrebleu
from hypothesis import given, settings
from hypothesis import strategies as st

from pcru_studio.engine.errors import InputError
from pcru_studio.evaluation.metrics import score

SETS = json.loads((Path(__file__).parent / "oracles/scores.json").read_text(encoding="utf-8"))


def scored(name, mteval, case):
    rows = SETS[name]["rows"]
    texts, references = [row["text"] for row in rows], [row["references"] for row in rows]
    return score(texts, references, mteval, case == "with case")


@pytest.mark.parametrize("case", ["ignoring case", "with case"])
@pytest.mark.parametrize("mteval", ["v13a", "v11b"])
@pytest.mark.parametrize("name", SETS)
def test_bleu_matches_the_recorded_scores(name, mteval, case):
    scores, expected = scored(name, mteval, case), SETS[name][case][mteval]
    assert scores.bleu == pytest.approx(expected["bleu"], abs=1e-8)
    for ours, theirs in zip(scores.text_bleu, expected["text_bleu"], strict=True):
        assert theirs is None or ours == pytest.approx(theirs, abs=1e-8)


@pytest.mark.parametrize("case", ["ignoring case", "with case"])
@pytest.mark.parametrize("name", [name for name in SETS if SETS[name]["with_nist"]])
def test_nist_matches_the_recorded_scores(name, case):
    assert scored(name, "v13a", case).nist == pytest.approx(SETS[name][case]["nist"], abs=1e-8)


@pytest.fixture(scope="module")
def oracle(data):
    return json.loads((data / "oracles/mteval-scores.json").read_text(encoding="utf-8"))


def assert_matches(scores, expected):
    assert scores.bleu == pytest.approx(expected["bleu4"], abs=1e-8)
    assert scores.nist == pytest.approx(expected["nist5"], abs=1e-8)
    assert scores.text_bleu == pytest.approx(expected["segment_bleu4"], abs=1e-8)
    assert scores.text_nist == pytest.approx(expected["segment_nist5"], abs=1e-8)


@pytest.mark.parametrize("name", ["v13a", "v11b", "v11b_case_sensitive"])
def test_matches_mteval(oracle, name):
    scores = score(oracle["hypotheses"], oracle["references"], name[:4], "case" in name)
    assert_matches(scores, oracle["expected"][f"mteval_{name}"])


def test_matches_mteval_when_the_number_of_references_varies(oracle):
    varied = oracle["variable_references"]
    scores = score(oracle["hypotheses"], varied["references"])
    assert_matches(scores, varied["expected"]["e2e_metrics_v13a"])


@pytest.mark.parametrize("seed", range(10))
def test_bleu_matches_sacrebleu(seed):
    dice = random.Random(seed)
    words = ["SW", "sw", "10-12", "by", "noon,", "2.5", "then"]

    def sentences():
        return [" ".join(dice.choices(words, k=dice.randint(1, 12))) for _ in range(15)]

    texts, sets = sentences(), [sentences() for _ in range(3)]
    expected = sacrebleu.corpus_bleu(texts, sets, lowercase=True).score / 100
    assert score(texts, list(zip(*sets, strict=True))).bleu == pytest.approx(expected)


def test_nist_of_a_worked_example():
    # a is 2 of 4 words (1 bit), b 1 of 4 (2 bits), and b follows a half the time (1 bit).
    penalty = 0.5 ** (math.log(2 / 4) / math.log(2 / 3)) ** 2
    assert score(["a b"], ["a b a c"]).nist == pytest.approx(((1 + 2) / 2 + 1 / 1) * penalty)


def test_nist_pools_the_references_and_takes_their_mean_length():
    # a, b and c are each 1 of 8 words (3 bits), and b always follows a (0 bits).
    penalty = 0.5 ** (math.log(3 / 4) / math.log(2 / 3)) ** 2
    assert score(["a b c"], [["a b", "c d d d d d"]]).nist == pytest.approx(9 / 3 * penalty)


def test_nist_of_one_text_weighs_words_by_the_references_of_all():
    # a is 1 of 4 words (2 bits), and c is 2 of 4 (1 bit).
    assert score(["a x", "c x"], ["a b", "c c"]).text_nist == pytest.approx((2 / 2, 1 / 2))


def test_v13a_leaves_out_the_lengths_that_a_text_is_too_short_for():
    assert score(["a b x"], ["a b c"]).bleu == pytest.approx((2 / 3 * 1 / 2 * 1 / 2) ** 0.25)


def test_the_versions_differ_in_reference_length_and_smoothing():
    texts, references = ["a b c d e"], [["a b", "a b c d e f"]]
    assert score(texts, references, "v11b").bleu == 1
    assert score(texts, references, "v13a").bleu == pytest.approx(math.exp(1 - 6 / 5))
    assert score(["a b c x"], ["a b c d"], "v11b").bleu == 0
    smoothed = (3 / 4 * 2 / 3 * 1 / 2 * 1 / 2) ** 0.25
    assert score(["a b c x"], ["a b c d"], "v13a").bleu == pytest.approx(smoothed)


@pytest.mark.parametrize("mteval", ["v13a", "v11b"])
@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.text("a0 .", max_size=6), st.text("a0 .", max_size=6)), max_size=3))
def test_short_and_empty_texts_get_a_score(mteval, pairs):
    scores = score([text for text, _ in pairs], [reference for _, reference in pairs], mteval)
    assert all(0 <= each <= 1 for each in (scores.bleu, *scores.text_bleu))
    assert all(0 <= each < math.inf for each in (scores.nist, *scores.text_nist))
    for (text, _), each in zip(pairs, scores.text_bleu, strict=True):
        assert text.strip() or each == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((["a"], []), "1 texts, but references for 0"),
        ((["a", "b"], [["a"], []]), "Text 2 has no reference"),
        ((["a"], ["a"], "v12"), "v13a and v11b"),
    ],
)
def test_wrong_arguments_are_named(arguments, message):
    with pytest.raises(InputError, match=message):
        score(*arguments)
