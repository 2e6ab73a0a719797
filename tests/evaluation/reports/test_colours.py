from pcru_studio.engine.model.modes import ALL_MODES
from pcru_studio.engine.systems.registry import SYSTEMS
from pcru_studio.evaluation.reports.colours import CORPUS_COLOUR, colour


def test_each_mode_and_system_has_a_colour_of_its_own():
    names = ["human", *ALL_MODES, *(name for name in SYSTEMS if name != "pcru")]
    assert len(set(map(colour, names))) == len(names)


def test_a_mode_keeps_its_colour_under_any_style_and_options():
    assert colour("time=12:30:roulette+em+raw") == colour("roulette") != CORPUS_COLOUR
    assert colour("human") == colour("terse") == CORPUS_COLOUR
