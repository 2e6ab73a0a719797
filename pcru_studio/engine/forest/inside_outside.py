"""How often each label occurs in a tree, on average."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from math import exp, log, prod

from .packed import Forest


def expected_counts(forest: Forest, inside: Mapping[int, int]) -> dict[int, float]:
    """Each label's mean count over the trees. The sums are exact until the last division."""
    outside: defaultdict[int, int] = defaultdict(int, {forest.root: 1})
    occurrences: defaultdict[int, int] = defaultdict(int)
    for node in reversed(forest.order):
        for label, tails in forest.edges[node]:
            through = outside[node] * prod(inside[tail] for tail in tails)
            occurrences[label] += through
            for tail in tails:
                outside[tail] += through // inside[tail]
    trees = inside[forest.root]
    return {label: total / trees for label, total in occurrences.items() if label >= 0}


def log_inside(forest: Forest, weight: Callable[[int], float]) -> dict[int, float]:
    """The log of the total weight of each node's trees, from the log weight of each label."""
    inside: dict[int, float] = {}
    for node in forest.order:
        logs = [weight(x) + sum(inside[t] for t in tails) for x, tails in forest.edges[node]]
        top = max(logs)
        inside[node] = top + log(sum(exp(each - top) for each in logs))
    return inside


def posteriors(
    forest: Forest, inside: Mapping[int, float], weight: Callable[[int], float]
) -> dict[int, float]:
    """The same as `expected_counts`, where each tree counts by its weight."""
    visits: defaultdict[int, float] = defaultdict(float, {forest.root: 1.0})
    occurrences: defaultdict[int, float] = defaultdict(float)
    for node in reversed(forest.order):
        for label, tails in forest.edges[node]:
            own = weight(label) if label >= 0 else 0.0
            through = visits[node] * exp(own + sum(inside[t] for t in tails) - inside[node])
            occurrences[label] += through
            for tail in tails:
                visits[tail] += through
    return {label: total for label, total in occurrences.items() if label >= 0}
