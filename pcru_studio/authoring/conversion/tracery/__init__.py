"""Tracery's JSON."""

from pcru_studio.authoring.conversion.productions import Foreign
from pcru_studio.authoring.conversion.tracery.actions import resolve_actions
from pcru_studio.authoring.conversion.tracery.notation import parse
from pcru_studio.authoring.conversion.tracery.unfolding import unfold


def read(source: str) -> Foreign:
    notes: list[str] = []
    rules = parse(source, notes)
    start = "origin" if "origin" in rules else next(iter(rules))
    if start != "origin":
        notes.append(f"There is no origin, so the grammar starts from {start}.")
    start, productions = unfold(resolve_actions(rules, start, notes), start, notes)
    return Foreign("Tracery", start, [*productions], list(dict.fromkeys(notes)))
