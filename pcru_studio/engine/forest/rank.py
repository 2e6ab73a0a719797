"""The tree at any rank, without listing those before it."""

from collections.abc import Mapping
from math import prod

from .packed import Edge, Forest, Tree


def tree_at(forest: Forest, inside: Mapping[int, int], rank: int) -> Tree:
    """The tree at a rank from 0."""
    if not 0 <= rank < inside[forest.root]:
        raise IndexError(f"there is no tree at rank {rank}")
    ranks = [rank]  # of the nodes that are still to come, the next one last

    def chosen(node: int) -> Edge:
        rest = ranks.pop()
        for edge in forest.edges[node]:
            trees = prod(inside[tail] for tail in edge[1])
            if rest < trees:
                break
            rest -= trees
        for tail in reversed(edge[1]):
            rest, own = divmod(rest, inside[tail])
            ranks.append(own)
        return edge

    return forest.tree(chosen)
