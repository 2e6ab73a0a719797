import os
from pathlib import Path

import pytest

TRAIN = ["train", "sky.pcru", "sky.csv", "-o", "m.pcrumodel"]


def test_rules_come_in_file_order_with_counts_before_smoothing(pcru):
    options = ["--where", "author=a", "--decision-maker", "paper", "--system", "pcru", "--json"]
    rules = pcru(*TRAIN, *options).json["rules"]
    assert [(rule["count"], rule["probability"]) for rule in rules] == [
        pytest.approx(each)
        for each in [(3, 1), (0, 1 / 6), (3, 4 / 6), (0, 1 / 6), (1, 1), (0, 1 / 4), (2, 3 / 4)]
    ]
    assert rules[1]["rule"] == "Lead -> expect"


@pytest.mark.parametrize(("author", "text"), [("A", "it brings sun"), ("B", "expect sun")])
def test_a_subset_gives_its_own_style(pcru, author, text):
    assert pcru(*TRAIN, "--where", f"author={author}").status == 0
    assert pcru("generate", "m.pcrumodel", "--input", "sky[sun]").lines == [text]


def test_raw_training_ignores_the_inputs(pcru):
    counts = [pcru(*TRAIN, "--json", *raw).json["rules"][5]["count"] for raw in ([], ["--raw"])]
    assert counts == [0, 1]


def test_a_subset_with_no_rows_writes_nothing(pcru):
    result = pcru(*TRAIN, "--where", "author=C")
    assert (result.status, Path("m.pcrumodel").exists()) == (1, False)
    assert "'A', 'B'" in result.err


def test_a_corpus_that_teaches_nothing_is_reported(pcru):
    assert "learnt no choices" in pcru(*TRAIN, "--where", "text=hail").err


@pytest.mark.parametrize(
    "output", ["main", "part", "./texts.txt", "link", "sky.pcru", "sky.csv", ".", "absent/m"]
)
def test_the_output_never_replaces_a_source(pcru, write, output):
    write("main", 'include "part"\nS -> W')
    write("part", "W -> a")
    os.link(write("texts.txt", "a"), "link")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = pcru("train", "main", "texts.txt", "-o", output)
    assert (result.status, result.out) == (1, "")
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
    assert pcru("train", "main", "texts.txt", "-o", "model").status == 0
