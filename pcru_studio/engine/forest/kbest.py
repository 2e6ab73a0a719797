"""The trees of a forest, lazily, cheapest first: Huang and Chiang's k-best search."""

import heapq
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from .best import cheapest
from .packed import Edge, Forest
from .trampoline import Call, run

_Made = TypeVar("_Made", bound=Hashable)
_Candidate = tuple[float, int, tuple[int, ...]]  # a cost, an edge, and the rank of each child


@dataclass
class _Ranking(Generic[_Made]):
    found: list[tuple[float, _Made]] = field(default_factory=list)
    seen: set[_Made] = field(default_factory=set)
    queue: list[_Candidate] = field(default_factory=list)
    taken: _Candidate | None = None  # its successors are not in the queue yet


class KBest(Generic[_Made]):
    """Lists trees by cost. `make` builds a result from an edge and its children's results.

    Each node keeps only the first of equal results. No loop may cost nothing.
    """

    def __init__(
        self,
        forest: Forest,
        cost: Callable[[int], float],
        make: Callable[[Edge, Sequence[_Made]], _Made],
    ) -> None:
        self._ranked: dict[int, _Ranking[_Made]] = {}
        self._forest = forest
        self._cost = cost
        self._make = make
        self._lowest, _ = cheapest(forest, cost)

    def at(self, rank: int) -> tuple[float, _Made] | None:
        """The cost and the result at a rank from 0, if there are that many."""
        root = self._forest.root
        return self._ranked[root].found[rank] if run(self._reach(root, rank)) else None

    def _reach(self, node: int, rank: int) -> Call[bool]:
        own = self._ranked.get(node) or self._begin(node)
        edges = self._forest.edges[node]
        while len(own.found) <= rank:
            if own.taken:
                (cost, index, ranks), own.taken = own.taken, None
                for position, tail in reversed(list(enumerate(edges[index][1]))):
                    at = ranks[position]
                    if (yield self._reach(tail, at + 1)):
                        found = self._ranked[tail].found
                        next_cost = cost + found[at + 1][0] - found[at][0]
                        moved = (*ranks[:position], at + 1, *ranks[position + 1 :])
                        heapq.heappush(own.queue, (next_cost, index, moved))
                    if at:  # so that each set of ranks has one predecessor
                        break
            if not own.queue:
                return False
            candidate = heapq.heappop(own.queue)
            cost, index, ranks = candidate
            below = list(zip(edges[index][1], ranks, strict=True))
            for tail, at in below:
                if not at:
                    yield self._reach(tail, 0)
            made = self._make(edges[index], [self._ranked[tail].found[at][1] for tail, at in below])
            if made not in own.seen:
                own.seen.add(made)
                own.found.append((cost, made))
            own.taken = candidate
        return True

    def _begin(self, node: int) -> _Ranking[_Made]:
        own = self._ranked[node] = _Ranking()
        for index, (label, tails) in enumerate(self._forest.edges[node]):
            cost = self._cost(label) + sum(self._lowest[tail] for tail in tails)
            own.queue.append((cost, index, (0,) * len(tails)))
        heapq.heapify(own.queue)
        return own
