"""Numbers and notes as the window words them."""

import re
from collections.abc import Iterable

_OPTION = re.compile(r" \(--[a-z-]+\)")


def percent(share: float) -> str:
    """A percentage that is never rounded down to 0% or up to 100%."""
    if 0 < share < 0.001:
        return "<0.1%"
    return f"{min(share, 0.999) if share < 1 else share:.1%}".replace(".0%", "%")


def probability(value: float) -> str:
    if 0.9995 <= value < 1:
        return ">0.999"
    return "<0.001" if 0 < value < 0.0005 else f"{value:.3f}"


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.1f} s"
    milliseconds = seconds * 1000
    return "<0.1 ms" if milliseconds < 0.05 else f"{milliseconds:.{int(milliseconds < 10)}f} ms"


def as_sentences(notes: Iterable[str], place: str = "Corpus > Choose Columns") -> str:
    """The engine's notes on a file, with the window's place for each option that they name."""
    notes = (_OPTION.sub(f" ({place})" if place else "", n.replace("warning: ", "")) for n in notes)
    return " ".join(note[:1].upper() + note[1:] for note in notes)
