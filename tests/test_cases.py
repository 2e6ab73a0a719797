"""Small grammars and inputs, each with the text that it must give."""

import json
from pathlib import Path

import pytest

import pcru_studio

CASES = json.loads((Path(__file__).parent / "cases" / "texts.json").read_text("utf-8"))


@pytest.mark.parametrize("case", CASES, ids=[case["about"] for case in CASES])
def test_greedy_gives_the_text_and_it_parses_back(case, tmp_path):
    (tmp_path / "case.pcru").write_text(case["grammar"], "utf-8")
    grammar = pcru_studio.load_grammar(tmp_path / "case.pcru")
    assert pcru_studio.Model(grammar).generate(case["input"]) == case["want"]
    row = pcru_studio.Row(case["want"], case["input"])
    assert pcru_studio.parse(grammar, row).status == "full"
