"""Narrowing a forest without loops to the trees that have some labels, or to those that do not."""

from collections.abc import Container

from .packed import Edge, Forest


def narrow(forest: Forest, labels: Container[int], *, having: bool) -> Forest | None:
    """The trees `having` (or lacking) any of the labels, each once. None if there are none."""
    edges: list[list[Edge]] = []
    # Each node's copies: with all its trees, with those that lack the labels, and with the rest.
    every: dict[int, int] = {}
    lacks: dict[int, int] = {}
    has: dict[int, int] = {}

    def add(copies: dict[int, int], node: int, own: list[Edge]) -> None:
        if own:
            copies[node] = len(edges)
            edges.append(own)

    for node in forest.order:
        whole, without, holding = [], [], []
        for label, tails in forest.edges[node]:
            free = tuple(every[tail] for tail in tails)
            whole.append((label, free))
            if label in labels:
                holding.append((label, free))
                continue
            before: tuple[int, ...] = ()
            # A tree is filed under the first of its children that has one of the labels.
            for position, tail in enumerate(tails):
                if tail in has:
                    holding.append((label, (*before, has[tail], *free[position + 1 :])))
                if tail not in lacks:
                    break
                before += (lacks[tail],)
            else:
                without.append((label, before))
        add(every, node, whole)
        if not holding:
            lacks[node] = every[node]
        elif not without:
            has[node] = every[node]
        else:
            add(lacks, node, without)
            add(has, node, holding)
    root = (has if having else lacks).get(forest.root)
    return None if root is None else Forest(edges, root)
