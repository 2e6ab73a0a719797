import csv
import json
import math
from pathlib import Path

import pytest

CORPUS = "input,text\n1,a b c d\n2,e f g h\n1,a b c x y\n"


@pytest.mark.parametrize("texts", ["a b c x y\ne f g h\nA B C D\n\n\n", "a b c x y\ne f g h"])
def test_rows_that_share_an_input_are_its_references(pcru, write, texts):
    result = pcru("score", write("t", texts), write("c.csv", CORPUS))
    assert result.lines[0].startswith("BLEU-4  1.0000")


def test_an_empty_line_is_a_failed_text(pcru, write):
    scores = pcru("score", write("t", "\ne f g h\n"), write("c.csv", CORPUS), "--json").json
    assert (scores["bleu"], scores["mean_text_bleu"]) == (pytest.approx(math.exp(1 - 8 / 4)), 0.5)


def test_rows_with_no_input_stand_alone(pcru, write):
    texts, corpus = write("t", "e f g h\na b c d\n"), write("c.txt", "a b c d\ne f g h\n")
    assert pcru("score", texts, corpus, "--json").json["nist"] == 0


def test_a_text_with_no_reference_is_left_out(pcru, write):
    result = pcru("score", write("t", "a b c d\nz\n"), write("c.csv", "mr,ref\n1,a b c d\n2,\n"))
    assert (result.lines[0][:14], "left out 1 text" in result.err) == ("BLEU-4  1.0000", True)


def test_the_wrong_number_of_lines_is_a_fault(pcru, write):
    result = pcru("score", write("t", "a\n"), write("c.csv", CORPUS))
    assert (result.status, result.out) == (1, "")
    assert "(3) or for each distinct input (2), but it has 1" in result.err


@pytest.mark.parametrize(("options", "version"), [([], "v13a"), (["--mteval", "v11b"], "v11b")])
def test_matches_mteval(pcru, write, data, options, version):
    oracle = json.loads((data / "oracles/mteval-scores.json").read_text(encoding="utf-8"))
    with Path("c.csv").open("w", encoding="utf-8", newline="") as file:
        rows = [[at, text] for at, texts in enumerate(oracle["references"]) for text in texts]
        csv.writer(file).writerows([["input", "text"], *rows])
    texts = write("t", "\n".join(oracle["hypotheses"]))
    scores = pcru("score", texts, "c.csv", "--json", *options).json
    expected = oracle["expected"][f"mteval_{version}"]
    assert (scores["bleu"], scores["nist"]) == pytest.approx((expected["bleu4"], expected["nist5"]))
