from itertools import product

import pytest

from pcru_studio.engine.model.modes import MODES
from pcru_studio.engine.systems.registry import SYSTEMS
from pcru_studio.gui import theme
from pcru_studio.gui.rules.highlighter import ROLES
from pcru_studio.workspace.jobs.generation import HUMAN, MODE_HINTS

BACKGROUNDS = [
    "window",
    "surface",
    "raised",
    "selection",
    "good_tint",
    "warning_tint",
    "error_tint",
]
INKS = {"text", "muted", "accent", "good", "warning", "error", *ROLES.values()}


def contrast(first, second):
    """The contrast ratio of two colours, as WCAG 2 defines it."""

    def luminance(colour):
        parts = [part / 255 for part in bytes.fromhex(colour[1:])]
        r, g, b = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b

    darker, lighter = sorted(map(luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("colours", theme.THEMES.values(), ids=theme.THEMES)
def test_every_ink_is_readable_on_every_background(colours):
    assert contrast("#777777", "#ffffff") == pytest.approx(4.48, abs=0.01)
    pairs = [*product(INKS, BACKGROUNDS), ("on_accent", "accent")]
    ratios = {pair: contrast(*(getattr(colours, role) for role in pair)) for pair in pairs}
    assert {pair: ratio for pair, ratio in ratios.items() if ratio < 4.5} == {}


def test_each_mode_has_a_colour_of_its_own_and_a_hint():
    assert len({theme.mode_colour(mode).name() for mode in (HUMAN, *MODES)}) == len(MODES) + 1
    assert list(MODE_HINTS)[:6] == [HUMAN, *MODES] and MODE_HINTS.keys() > SYSTEMS.keys() - {"pcru"}
