import pytest

import pcru_studio
from pcru_studio.engine.bundled import folder

MATCH = {"home": "Owls", "away": "Larks", "home goals": 1, "away goals": 1}
MATCH |= dict.fromkeys(("home scorers", "away scorers", "ground", "attendance"), "")


@pytest.fixture(scope="module")
def model():
    rows = pcru_studio.load_corpus(folder("corpora") / "football-synthetic.csv")
    return pcru_studio.train(pcru_studio.load_grammar("football"), rows)


@pytest.mark.parametrize(
    ("cells", "text"),
    [
        ({}, "Owls and Larks drew 1-1."),
        ({"home goals": 2}, "Owls beat Larks 2-1. They won by 1 goal."),
        (
            {"away goals": 3, "ground": "Ash Park"},
            "Larks beat Owls 3-1 at Ash Park. They won by 2 goals.",
        ),
        (
            {
                "home goals": 3,
                "home scorers": "Box; Fig; Bay",
                "away scorers": "Lime",
                "attendance": 90,
            },
            "Owls beat Larks 3-1. They won by 2 goals. The scorers for Owls were Box, Fig and Bay. "
            "Lime scored for Larks. The crowd was 90.",
        ),
    ],
)
def test_a_report_follows_its_row(model, cells, text):
    assert model.generate(MATCH | cells) == text


def test_no_wording_calls_a_draw_a_win_or_a_win_a_draw(model):
    draws = set(pcru_studio.expand(model.grammar, MATCH).realisations())
    wins = set(pcru_studio.expand(model.grammar, MATCH | {"home goals": 6}).realisations())
    assert {"drew" in text or "level" in text for text in draws} == {True}
    assert {"drew" in text or "level" in text for text in wins} == {False}
