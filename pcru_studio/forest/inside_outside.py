"""How often each label occurs in a tree, on average."""

from collections import defaultdict
from collections.abc import Mapping
from math import prod

from pcru_studio.forest.packed import Forest


def expected_counts(forest: Forest, inside: Mapping[int, int]) -> dict[int, float]:
    """Each occurrence in each of the n trees adds 1/n. The sums stay exact until that division."""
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
