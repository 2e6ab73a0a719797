"""The cheapest tree, where an edge's cost depends on what is above it and what came before."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from itertools import count
from typing import Any, TypeVar

from .packed import Edge, Forest, Trace, Tree, flatten

_Above = TypeVar("_Above", bound=Hashable)
_Before = TypeVar("_Before", bound=Hashable)


def cheapest_in_context(
    forest: Forest,
    above: _Above,
    before: _Before,
    step: Callable[[Edge, _Above, _Before], tuple[float, Sequence[_Above], _Before]],
) -> Tree:
    """The cheapest tree. `step` gives an edge's cost from 0 up, its children's context from above,
    and the new history.

    This is Knuth's generalisation of Dijkstra's algorithm, so loops do no harm.
    """
    # A call is a node in its context. An item is a call, the children of its edge that are still to
    # do, and the history so far.
    agenda: list[Any] = []
    serial = count()
    done = set()
    waiting: dict[Any, list[Any]] = {}
    results: defaultdict[Any, list[tuple[float, _Before, Trace]]] = defaultdict(list)

    def offer(cost: float, call: Any, rest: Any, history: _Before, trace: Trace) -> None:
        heapq.heappush(agenda, (round(cost, 9), next(serial), cost, (call, rest, history), trace))

    def begin(call: tuple[int, _Above, _Before]) -> None:
        waiting[call] = []
        for edge in forest.edges[call[0]]:
            cost, aboves, history = step(edge, *call[1:])
            offer(cost, call, tuple(zip(edge[1], aboves, strict=True)), history, edge)

    top = forest.root, above, before
    begin(top)
    while True:
        _, _, cost, item, trace = heapq.heappop(agenda)
        if item in done:
            continue
        done.add(item)
        call, rest, history = item
        if rest:
            child = *rest[0], history
            if child not in waiting:
                begin(child)
            waiting[child].append((cost, call, rest[1:], trace))
            for more, after, below in results[child]:
                offer(cost + more, call, rest[1:], after, [trace, below])
        elif call == top:
            return flatten(trace)
        else:
            results[call].append((cost, history, trace))
            for so_far, caller, remaining, earlier in waiting[call]:
                offer(so_far + cost, caller, remaining, history, [earlier, trace])
