"""Choosing one tree from the top down. It always ends, even in a recursive forest."""

from collections.abc import Callable, Sequence
from functools import cache

from .best import cheapest
from .packed import Edge, Forest, Tree, grow

Chooser = Callable[[Sequence[Edge], int | None, int], Edge]
"""Picks among edges, given the label above them and which child of the root they are under."""

MAX_TURNS = 500  # turns of recursion, after which only edges that lead out of it are offered


def descend(forest: Forest, choose: Chooser, *, repeats: bool) -> Tree:
    """Choose a tree. A chooser that `repeats` itself is led out of a loop at the first turn."""
    exits = cache(lambda: _exits(forest))
    tree: Tree = []
    above: set[int] = set()
    pending: list[tuple[int, int | None, int]] = [(forest.root, None, 0)]
    turns = 0
    while pending:
        node, parent, part = pending.pop()
        if node < 0:
            above.remove(~node)
            continue
        edges = forest.edges[node]
        again = node in above
        turns += again
        if (again and repeats) or turns > MAX_TURNS:
            edges = exits().get(node, edges)
        label, tails = edge = choose(edges, parent, part)
        grow(tree, edge)
        if not again:
            above.add(node)
            pending.append((~node, None, 0))
        for index in reversed(range(len(tails))):
            pending.append((tails[index], label, index if parent is None else part))
    return tree


def _exits(forest: Forest) -> dict[int, Sequence[Edge]]:
    """For each node of a loop, the edges that come nearer to leaving it."""
    size, smallest = cheapest(forest, lambda label: 1.0)
    exits: dict[int, Sequence[Edge]] = {}
    for loop in map(set, forest.loops):
        for node in loop:
            exits[node] = [
                edge
                for edge in forest.edges[node]
                if edge is smallest.get(node)
                or all(tail not in loop or size[tail] < size[node] for tail in edge[1])
            ] or forest.edges[node]
    return exits
