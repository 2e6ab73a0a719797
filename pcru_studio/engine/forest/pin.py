"""Narrowing a forest to the trees that take given edges at given places."""

from collections.abc import Callable, Collection

from .packed import Forest
from .prune import prune

Place = tuple[int, ...]
"""Which child to take at each level, from the root down."""


def pin(
    forest: Forest, places: Collection[Place], allowed: Callable[[Place, int], bool]
) -> Forest | None:
    """Keep the trees whose edges on the way to each place are `allowed`. None if none is left."""
    wanted: dict[Place, int] = {}  # with the children that an edge there must have
    for place in places:
        for depth, child in enumerate((*place, -1)):
            wanted[place[:depth]] = max(child + 1, wanted.get(place[:depth], 0))
    edges = list(forest.edges)
    first = len(edges)
    pending: list[tuple[int, Place]] = [(forest.root, ())]
    copies = {pending[0]: first}

    def copy(node: int, place: Place) -> int:
        if place not in wanted:
            return node
        if (node, place) not in copies:
            copies[node, place] = first + len(pending)
            pending.append((node, place))
        return copies[node, place]

    for node, place in pending:
        kept = [
            (label, tuple(copy(tail, (*place, i)) for i, tail in enumerate(tails)))
            for label, tails in forest.edges[node]
            if allowed(place, label) and len(tails) >= wanted.get(place, 0)
        ]
        edges.append(kept)
    prune(edges, first)
    return Forest(edges, first) if edges[first] else None
