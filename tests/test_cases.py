"""Small grammars and inputs, each with the text or the texts that it must give."""

import json
from pathlib import Path

import pytest

import pcru_studio
from pcru_studio.engine.expansion.failure import Failure
from pcru_studio.engine.model.modes import ALL_MODES

FOLDER = Path(__file__).parent / "cases"
WITH_DATA = json.loads((FOLDER / "data-in-rules.json").read_text("utf-8"))
CASES = [*json.loads((FOLDER / "texts.json").read_text("utf-8")), *WITH_DATA]


def each(cases):
    return pytest.mark.parametrize("case", cases, ids=[case["about"] for case in cases])


def loaded(case, folder):
    for name, text in {"case.pcru": case["grammar"], **case.get("files", {})}.items():
        (folder / name).write_text(text, "utf-8")
    return pcru_studio.load_grammar(folder / "case.pcru")


def texts_of(case):
    return case["all"] if "all" in case else [case["want"]]


@each(CASES)
def test_the_texts_are_given_and_parse_back(case, tmp_path):
    model = pcru_studio.Model(grammar := loaded(case, tmp_path))
    if "want" in case:
        assert model.generate(case["input"]) == case["want"]
    else:
        found = model.expander.attempt(model.form(case["input"]))
        texts = [] if isinstance(found, Failure) else found.realisations()
        assert sorted(texts) == sorted(case["all"])
    for text in texts_of(case):
        assert pcru_studio.parse(grammar, pcru_studio.Row(text, case["input"])).status == "full"


@each([case for case in WITH_DATA if texts_of(case)])
@pytest.mark.parametrize("decision_maker", ["paper", "context"])
@pytest.mark.parametrize("raw", [False, True])
def test_a_saved_model_gives_them_in_every_mode(case, decision_maker, raw, tmp_path):
    rows = [pcru_studio.Row(text, case["input"]) for text in texts_of(case)]
    model = pcru_studio.train(loaded(case, tmp_path), rows, raw=raw, decision_maker=decision_maker)
    assert model.training.full == len(rows)
    pcru_studio.save_model(model, tmp_path / "case.pcrumodel")
    for name in "case.pcru", *case.get("files", ()):
        (tmp_path / name).unlink()
    saved = pcru_studio.load_model(tmp_path / "case.pcrumodel")
    assert {saved.generate(case["input"], mode) for mode in ALL_MODES} <= set(texts_of(case))
