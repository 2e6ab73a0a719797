"""Finding a node that derives itself and nothing else."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from .packed import Edge, Forest, components
from .prune import prune


def wordless_cycle(
    forest: Forest,
    silent: Callable[[int], bool] = lambda label: True,
    suspect: Callable[[int], bool] = lambda label: True,
) -> list[int]:
    """The labels round one such cycle, if any: all `suspect`, and `silent` (without words)."""
    if not forest.loops:
        return []
    place = {node: index for index, node in enumerate(forest.order)}
    wordless: list[list[Edge]] = [
        [(label, tuple(place[t] for t in tails)) for label, tails in edges if silent(label)]
        for edges in (forest.edges[node] for node in forest.order)
    ]
    empty: list[Sequence[Edge]] = list(wordless)
    prune(empty)

    steps: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for node, edges in enumerate(wordless):
        for label, tails in edges:
            non_empty = [tail for tail in tails if not empty[tail]]
            for tail in (non_empty or tails) if len(non_empty) < 2 and suspect(label) else ():
                steps[node].setdefault(tail, label)

    for component in components(reversed(range(len(wordless))), lambda node: steps[node]):
        members, node = set(component), component[-1]
        if len(members) > 1 or node in steps[node]:
            walked: dict[int, int] = {}
            while node not in walked:
                following = next(tail for tail in steps[node] if tail in members)
                walked[node] = steps[node][following]
                node = following
            return list(walked.values())[list(walked).index(node) :]
    return []
