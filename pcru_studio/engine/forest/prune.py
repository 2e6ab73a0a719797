"""Removing dead ends."""

from collections import defaultdict
from collections.abc import Iterable, MutableSequence, Sequence

from .packed import Edge


def prune(edges: MutableSequence[Sequence[Edge]], first: int = 0) -> None:
    """Keep only the edges that can finish. The nodes before `first` are pruned already."""
    finishes: set[int] = set()
    watchers: defaultdict[int, list[tuple[int, Edge]]] = defaultdict(list)
    # Later nodes mostly lie lower, so taking them first leaves few edges waiting.
    pending: list[tuple[int, Iterable[Edge]]] = [(n, edges[n]) for n in range(first, len(edges))]
    while pending:
        node, candidates = pending.pop()
        if node in finishes:
            continue
        for edge in candidates:
            for tail in edge[1]:
                if not (edges[tail] if tail < first else tail in finishes):
                    watchers[tail].append((node, edge))
                    break
            else:
                finishes.add(node)
                if node in watchers:
                    pending += ((head, [waiting]) for head, waiting in watchers.pop(node))
                break

    nodes = range(first, len(edges))
    for node in nodes:
        if node not in finishes:
            edges[node] = ()
    for node in nodes:
        edges[node] = [edge for edge in edges[node] if all(map(edges.__getitem__, edge[1]))]
