"""Edges that a node has only if none of its others can finish."""

from collections import defaultdict
from collections.abc import Callable, Iterable, MutableSequence, Sequence

from .packed import Edge
from .trampoline import Call, run


def add_fallbacks(
    edges: MutableSequence[Sequence[Edge]], root: int, fallbacks: Callable[[int], list[Edge]]
) -> None:
    """Give the dead ends under `root` their fallbacks, the lowest first.

    The nodes before `root` are pruned already. `fallbacks` may add nodes, and is asked only where
    it is needed, since a recursion through a fallback may have no other end.
    """
    finishing, seen = _Finishing(edges, root), {root}

    def below(own: Sequence[Edge]) -> Call[None]:
        for _, tails in own:
            for tail in tails:
                if tail > root and tail not in seen:
                    seen.add(tail)
                    yield visit(tail)

    def visit(node: int) -> Call[None]:
        yield from below(edges[node])
        if node not in finishing.nodes and (more := fallbacks(node)):
            finishing.add(node, more)
            yield from below(more)
            edges[node] = more if node in finishing.nodes else [*edges[node], *more]

    run(visit(root))


class _Finishing:
    """The nodes that can finish, kept up to date as edges are added."""

    def __init__(self, edges: Sequence[Sequence[Edge]], first: int) -> None:
        self.nodes: set[int] = set()
        self._edges, self._first, self._known = edges, first, first
        self._watchers: defaultdict[int, list[tuple[int, Edge]]] = defaultdict(list)
        self.add(first, ())

    def add(self, node: int, more: Iterable[Edge]) -> None:
        edges, first = self._edges, self._first
        pending = [(node, edge) for edge in more]
        pending += ((new, edge) for new in range(self._known, len(edges)) for edge in edges[new])
        self._known = len(edges)
        while pending:
            head, edge = pending.pop()
            if head in self.nodes:
                continue
            for tail in edge[1]:
                if not (edges[tail] if tail < first else tail in self.nodes):
                    self._watchers[tail].append((head, edge))
                    break
            else:
                self.nodes.add(head)
                pending += self._watchers.pop(head, ())
