"""Signatures: what a tree requires of the unbound arguments above it.

A signature has an entry for each argument: the set of values that it may take, or the position of
an earlier argument that it must equal, or None if nothing will read it again.
"""

from collections.abc import Sequence

from pcru_studio.engine.grammar.value_set import ValueSet

Signature = tuple[ValueSet | int | None, ...]


def unify(own: Signature, places: Sequence[int], child: Signature) -> Signature | None:
    """Narrow `own` by a child whose arguments stand at `places`; None if no binding is left."""
    cells = list(own)
    for place, entry in zip(places, child, strict=True):
        first, values = _find(cells, place)
        other, allowed = _find(cells, places[entry]) if isinstance(entry, int) else (first, entry)
        values = values if allowed is None else values.intersection(allowed)
        if values.is_empty:
            return None
        cells[max(first, other)] = min(first, other)
        cells[min(first, other)] = values
    return tuple(cells)


def project(own: Signature, places: Sequence[int | None]) -> Signature:
    """The signature of some of the arguments, in a form that is equal for equal requirements."""
    first_at: dict[int, int] = {}
    projected: list[ValueSet | int | None] = []
    for position, place in enumerate(places):
        if place is None:
            projected.append(None)
            continue
        cell, values = _find(own, place)
        first = first_at.setdefault(cell, position)
        projected.append(values if first == position else first)
    return tuple(projected)


def _find(cells: Sequence[ValueSet | int | None], place: int) -> tuple[int, ValueSet]:
    while isinstance(entry := cells[place], int):
        place = entry
    assert entry is not None, "a dropped argument is never read"
    return place, entry
