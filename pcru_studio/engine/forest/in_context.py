"""Unfolding a forest whose costs depend on context into one where each label has one cost."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple, TypeVar

from pcru_studio.engine.errors import LimitError
from .packed import JOIN, Edge, Forest

MAX_EDGES = 1_000_000

_Above = TypeVar("_Above", bound=Hashable)
_Before = TypeVar("_Before", bound=Hashable)


class Stage(NamedTuple):
    """What a label of the unfolded forest stands for: an edge, with some of its children done.

    With none done, it has no tails. Otherwise they are the stage before, and the latest child.
    """

    label: int  # JOIN at the root, whose edges each have one tail
    done: int
    cost: float


def unfolded(
    forest: Forest,
    above: _Above,
    before: _Before,
    step: Callable[[Edge, _Above, _Before], tuple[float, Sequence[_Above], _Before]],
) -> tuple[Forest, list[Stage]]:
    """The same trees, and the stage of each label. `step` is as for `cheapest_in_context`."""
    edges: list[list[Edge]] = [[]]
    stages = [Stage(JOIN, 0, 0.0)]
    nodes: dict[Any, int] = {}
    agenda: list[Any] = []
    waiting: dict[Any, list[Any]] = {}
    results: defaultdict[Any, list[tuple[_Before, int]]] = defaultdict(list)

    def offer(call: Any, rest: Any, history: _Before, stage: Stage, *tails: int) -> None:
        item = call, rest and (stage.label, rest), history
        if item not in nodes:
            nodes[item] = len(edges)
            edges.append([])
            agenda.append((call, rest, history, stage, nodes[item]))
        if len(stages) > MAX_EDGES:
            raise LimitError(f"The forest in context is over the limit of {MAX_EDGES:,} edges.")
        edges[nodes[item]].append((len(stages), tails))
        stages.append(stage)

    def begin(call: tuple[int, _Above, _Before]) -> None:
        waiting[call] = []
        for edge in forest.edges[call[0]]:
            cost, aboves, history = step(edge, *call[1:])
            offer(call, tuple(zip(edge[1], aboves, strict=True)), history, Stage(edge[0], 0, cost))

    begin(top := (forest.root, above, before))
    for call, rest, history, stage, node in agenda:
        if rest:
            if (child := (*rest[0], history)) not in waiting:
                begin(child)
            following = Stage(stage.label, stage.done + 1, 0.0)
            waiting[child].append((call, rest[1:], following, node))
            for after, below in results[child]:
                offer(call, rest[1:], after, following, node, below)
            continue
        if call == top:
            edges[0].append((0, (node,)))
        results[call].append((history, node))
        for caller, remaining, following, earlier in waiting[call]:
            offer(caller, remaining, history, following, earlier, node)
    return Forest(edges, 0), stages
