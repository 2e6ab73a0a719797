"""One tree, chosen from the top down. It ends whatever the chooser does."""

from collections.abc import Callable, Sequence
from functools import cache

from pcru_studio.forest.best import cheapest
from pcru_studio.forest.packed import Edge, Forest, Tree, grow

Chooser = Callable[[Sequence[Edge]], Edge]

PATIENCE = 500  # turns of recursion, after which only edges that lead out of it are offered


def descend(forest: Forest, choose: Chooser, *, repeats: bool) -> Tree:
    """A chooser that `repeats` itself would loop for ever, so it is led out at the first turn."""
    exits = cache(lambda: _exits(forest))
    tree: Tree = []
    above: set[int] = set()
    pending = [forest.root]
    turns = 0
    while pending:
        node = pending.pop()
        if node < 0:
            above.remove(~node)
            continue
        edges = forest.edges[node]
        again = node in above
        turns += again
        if (again and repeats) or turns > PATIENCE:
            edges = exits().get(node, edges)
        edge = edges[0] if len(edges) == 1 else choose(edges)
        grow(tree, edge)
        if not again:
            above.add(node)
            pending.append(~node)
        pending += reversed(edge[1])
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
