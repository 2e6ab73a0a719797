"""The cheapest tree under each node."""

from collections.abc import Callable
from math import inf

from .packed import Edge, Forest

TIE = 1e-9  # costs this close differ only by rounding, and the earlier edge wins


def cheapest(
    forest: Forest, cost: Callable[[int], float]
) -> tuple[dict[int, float], dict[int, Edge]]:
    """Each node's lowest cost and the edge that gives it. Labels cost a finite amount from 0 up."""
    lowest = dict.fromkeys(forest.order, inf)
    chosen: dict[int, Edge] = {}
    for component in forest.components:
        improved = True
        while improved:
            improved = False
            for node in component:
                for edge in forest.edges[node]:
                    total = cost(edge[0])
                    for tail in edge[1]:
                        total += lowest[tail]
                    if total < lowest[node] - TIE:
                        lowest[node], chosen[node] = total, edge
                        # Only the other nodes of a loop can gain from a second look.
                        improved = len(component) > 1
    return lowest, chosen
