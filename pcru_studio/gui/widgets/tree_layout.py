"""Where the nodes of a drawn tree go. It uses no recursion, so depth is no limit."""

from collections.abc import Sequence


def centres(parents: Sequence[int], widths: Sequence[float], gap: float) -> list[float]:
    """The x of each node of a forest in preorder, where a root's parent is -1.

    Each subtree has a band of its own, so a line straight down to a word crosses nothing.
    """
    count = len(parents)
    below = [0.0] * count  # the bands of a node's children, together
    band = [0.0] * count
    for node in reversed(range(count)):
        band[node] = max(widths[node] + gap, below[node])
        if parents[node] >= 0:
            below[parents[node]] += band[node]

    left = [0.0] * count
    free = {-1: 0.0}  # where a node's next child starts
    children: list[list[int]] = [[] for _ in range(count)]
    for node, parent in enumerate(parents):
        left[node] = free[parent]
        free[parent] += band[node]
        free[node] = left[node] + (band[node] - below[node]) / 2
        if parent >= 0:
            children[parent].append(node)

    x = [0.0] * count
    for node in reversed(range(count)):
        own = children[node]
        middle = (x[own[0]] + x[own[-1]]) / 2 if own else left[node] + band[node] / 2
        half = (widths[node] + gap) / 2
        x[node] = min(max(middle, left[node] + half), left[node] + band[node] - half)
    return x


def depths(parents: Sequence[int]) -> list[int]:
    levels: list[int] = []
    for parent in parents:
        levels.append(0 if parent < 0 else levels[parent] + 1)
    return levels
