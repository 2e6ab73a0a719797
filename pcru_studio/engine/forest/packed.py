"""The packed forest that both parsing and generation produce."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from pcru_studio.engine.errors import LimitError

Edge = tuple[int, tuple[int, ...]]
"""A label and the nodes below it. A negative label only packs, and is no step of a derivation."""

Tree = list[Edge]
"""The edges of one derivation, each before those below it, from left to right."""

Trace = Any
"""None, an edge, or a list of traces: a tree in a form that is cheap to share."""

JOIN = -1
MAX_TREE = 200_000

_Node = TypeVar("_Node")


@dataclass(frozen=True, eq=False)
class Forest:
    """The nodes under `root`, each of which has a tree. Forests may share one list of edges."""

    edges: Sequence[Sequence[Edge]]
    root: int

    @cached_property
    def components(self) -> list[list[int]]:
        """Groups of nodes that reach each other, lower groups first."""
        edges = self.edges
        return components([self.root], lambda n: [t for _, tails in edges[n] for t in tails])

    @cached_property
    def order(self) -> list[int]:
        """The nodes, bottom up. Without loops, each comes after all those below it."""
        return self._loopless_order or [node for group in self.components for node in group]

    @cached_property
    def loops(self) -> list[list[int]]:
        """The components in which a node lies below itself, which gives endless trees."""
        return [] if self._loopless_order else list(filter(self.is_loop, self.components))

    @cached_property
    def _loopless_order(self) -> list[int]:
        """The order of `components` in a third of its time, or nothing if there is a loop."""
        edges, order = self.edges, []
        is_done: dict[int, bool] = {}
        pending = [self.root]
        while pending:
            if (node := pending.pop()) < 0:
                is_done[node := ~node] = True
                order.append(node)
            elif node not in is_done:
                is_done[node] = False
                pending.append(~node)
                for _, tails in own if len(own := edges[node]) == 1 else own[::-1]:
                    pending += tails[::-1]
            elif not is_done[node]:
                return []
        return order

    def is_loop(self, component: list[int]) -> bool:
        node = component[0]
        return len(component) > 1 or any(node in tails for _, tails in self.edges[node])

    def tree(self, chosen: Callable[[int], Edge]) -> Tree:
        """The tree that takes the chosen edge at each node."""
        tree: Tree = []
        pending = [self.root]
        while pending:
            edge = chosen(pending.pop())
            grow(tree, edge)
            pending += reversed(edge[1])
        return tree


def grow(tree: Tree, edge: Edge) -> None:
    if len(tree) >= MAX_TREE:
        raise LimitError(f"The derivation is over the limit of {MAX_TREE:,} steps.")
    tree.append(edge)


def flatten(trace: Trace) -> Tree:
    tree: Tree = []
    pending = [trace]
    while pending:
        part = pending.pop()
        if isinstance(part, list):
            pending += reversed(part)
        elif part is not None:
            grow(tree, part)
    return tree


def components(
    roots: Iterable[_Node], below: Callable[[_Node], Iterable[_Node]]
) -> list[list[_Node]]:
    """The strongly connected components of a graph, lower ones first (Tarjan's algorithm)."""
    found: list[list[_Node]] = []
    low: dict[_Node, float] = {}
    unplaced: list[_Node] = []
    for root in roots:
        if root in low:
            continue
        low[root] = 0
        unplaced.append(root)
        path = [(root, 0, iter(below(root)))]
        while path:
            node, place, children = path[-1]
            for child in children:
                reach = low.get(child)
                if reach is None:
                    low[child] = len(unplaced)
                    path.append((child, len(unplaced), iter(below(child))))
                    unplaced.append(child)
                    break
                if reach < low[node]:
                    low[node] = reach
            else:
                path.pop()
                if low[node] == place:
                    found.append(unplaced[place:][::-1])
                    del unplaced[place:]
                    for member in found[-1]:
                        low[member] = float("inf")
                elif low[node] < low[path[-1][0]]:
                    low[path[-1][0]] = low[node]
    return found
