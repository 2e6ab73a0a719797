from pathlib import Path

import pytest

from pcru_studio import PcruError, Row, load_corpus, load_grammar, load_model, train
from pcru_studio.engine.systems.model_file import dump_model, parse_model
from pcru_studio.wind.faithful import faults
from tests.support.grammars import grammar

LEARNED = ("pscfg-unstructured", "pscfg-semantic", "pbsmt-unstructured", "pbsmt-structured")
GRAMMAR = "input slots -> S(town, sky, heat)\nS(Text1, Text2, Text3) -> unused"
SKIES = {"clear": "sunshine", "wet": "showers"}
ROWS = [
    Row(f"{town} has {word} and {heat} degrees", f"town[{town}], sky[{sky}], heat[{heat}]")
    for heat, town in enumerate(["Ashby", "Corley", "Gorsey", "Irwell", "Kelby"] * 3, 10)
    for sky, word in SKIES.items()
]
UNSEEN = "town[West Vale], sky[wet], heat[41]"


@pytest.mark.parametrize("system", LEARNED)
def test_a_learned_system_passes_on_unseen_values_and_survives_saving(system):
    model = train(grammar(GRAMMAR), ROWS, system=system)
    saved = dump_model(model)
    for each in model, parse_model(saved, "model"):
        assert each.generate(UNSEEN) == "West Vale has showers and 41 degrees"
    assert "Ashby" in model.generate("town[Ashby], sky[hail], wind[3]")
    assert dump_model(train(grammar(GRAMMAR), ROWS, system=system)) == saved


@pytest.mark.parametrize("system", ["pscfg-semantic", "pbsmt-structured"])
def test_version_1_still_opens(system):
    model = load_model(Path(__file__).with_name(f"version-1-{system}.pcrumodel"))
    assert model.generate(UNSEEN) == "West Vale has showers and 41 degrees"


def test_a_learned_system_needs_an_input_line():
    with pytest.raises(PcruError, match="input line"):
        train(load_grammar("gusts"), [Row("gusts 30", "Gusts(30, n, n)")], system=LEARNED[0])


@pytest.fixture(scope="module")
def handcrafted():
    return train(load_grammar("wind"), [], system="handcrafted")


@pytest.mark.parametrize(
    ("vector", "text"),
    [
        (
            "1 W 10 14 - - 0600 2 - 20 24 34 - 1200",
            "W'LY 10-14 INCREASING 20-24 GUSTS 34 BY MIDDAY",
        ),
        ("1 SW 10 14 - - 0600 2 NW - - - - 0900", "SW 10-14 SOON VEERING NW"),
        (
            "1 SW 30 34 - - 0600 2 - 20 24 - - 1500 3 - 10 14 - - 2400",
            "SW 30-34 EASING 20-24 BY MID AFTERNOON AND 10-14 BY LATE EVENING",
        ),
    ],
)
def test_the_handcrafted_rules(handcrafted, vector, text):
    assert handcrafted.generate(vector) == text


def test_the_handcrafted_system_is_faithful_and_only_for_wind(handcrafted):
    for row in load_corpus("wind-synthetic").rows[:300]:
        assert not faults(row.input, handcrafted.generate(row))
    with pytest.raises(PcruError, match="only wind"):
        train(grammar(GRAMMAR), ROWS, system="handcrafted")
