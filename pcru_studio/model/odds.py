"""The probability of each step at its choice point."""

from collections import defaultdict

from pcru_studio.expansion.matching import FORM
from pcru_studio.expansion.space import Space
from pcru_studio.forest.packed import Edge
from pcru_studio.model.rule_counts import RuleCounts, normalised


class Odds(dict[int, float]):
    """Probabilities by label, worked out on first use. Without counts, all rules are equal."""

    def __init__(self, space: Space, counts: RuleCounts | None) -> None:
        self.space = space
        self._counts = counts

    def __missing__(self, label: int) -> float:
        node = self.space.steps[label][0]
        edges = self._by_rule(node)
        for bindings, share in zip(edges.values(), self.rules(node).values(), strict=True):
            if len(bindings) == 1:
                self[bindings[0][0]] = share
                continue
            for (own, _), part in zip(bindings, self._bindings(bindings), strict=True):
                self[own] = share * part
        return self[label]

    def rules(self, node: int) -> dict[int, float]:
        """The rules that match a node's symbol and can finish, with their probabilities."""
        rules = list(dict.fromkeys(self.space.rule(label) for label, _ in self.space.edges[node]))
        if self._counts is None or rules == [FORM]:
            return dict.fromkeys(rules, 1 / len(rules))
        return dict(zip(rules, self._counts.probabilities(rules), strict=True))

    def _by_rule(self, node: int) -> dict[int, list[Edge]]:
        edges = defaultdict(list)
        for edge in self.space.edges[node]:
            edges[self.space.rule(edge[0])].append(edge)
        return edges

    def _bindings(self, edges: list[Edge]) -> list[float]:
        """Free variables are settled by the first child that reads one, as unification would.

        So a binding weighs as much as the rules that it opens to that child.
        """
        for children in zip(*(tails for _, tails in edges), strict=True):
            if self._counts and len(set(children)) > 1:
                weights = self._counts.weights
                return normalised([sum(weights[r] for r in self._by_rule(c)) for c in children])
        return [1 / len(edges)] * len(edges)
