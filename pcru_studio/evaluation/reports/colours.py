"""Each mode and system keeps one colour, in the window and in reports."""

from pcru_studio.engine.systems.registry import SYSTEMS

# Okabe and Ito's colours, which stay apart under colour blindness. They are never used for text.
MODE_COLOURS = {
    "greedy": "#0072b2",
    "roulette": "#e69f00",
    "viterbi": "#009e73",
    "ngram": "#cc79a7",
    "random": "#d55e00",
    "consensus": "#56b4e9",
    **{name: kind.colour for name, kind in SYSTEMS.items() if kind.colour},
}
CORPUS_COLOUR = "#8793a5"


def colour(name: str) -> str:
    """The colour of the mode or system in a name such as `author=Ann:roulette+em`."""
    return MODE_COLOURS.get(name.rpartition(":")[2].partition("+")[0], CORPUS_COLOUR)
