"""The probability of each step at its choice point, where context plays no part."""

from collections import defaultdict
from collections.abc import Mapping

from pcru_studio.engine.expansion.compiled import FORM
from pcru_studio.engine.expansion.space import Space
from pcru_studio.engine.forest.packed import Edge
from .choice_point import Context, Reason
from .rule_counts import RuleCounts, normalised

_ANYWHERE = Context()


class Odds:
    """The paper's decision-maker over one space. Without counts, all rules are equal."""

    def __init__(self, space: Space, counts: RuleCounts | None) -> None:
        self.space = space
        self._counts = counts
        self._rules: dict[int, dict[int, float]] = {}
        self._bindings: dict[int, float] = {}

    def rules(self, node: int, context: Context = _ANYWHERE) -> Mapping[int, float]:
        if node not in self._rules:
            rules = list(self._by_rule(node))
            if self._counts is None or rules == [FORM]:
                self._rules[node] = dict.fromkeys(rules, 1 / len(rules))
            else:
                self._rules[node] = dict(zip(rules, self._counts.probabilities(rules), strict=True))
        return self._rules[node]

    def reasons(self, node: int, context: Context, rule: int) -> tuple[Reason, ...]:
        return ()

    def binding(self, label: int) -> float:
        """A step's share of its rule's probability."""
        node, compiled, _ = self.space.steps[label]
        if not compiled.free:
            # A `rest` may have the choice to leave a field for what follows it.
            return 1 / len(self.space.edges[node]) if compiled.hidden else 1.0
        if label not in self._bindings:
            edges = self._by_rule(node)[compiled.index]
            self._bindings.update(zip((own for own, _ in edges), self._shares(edges), strict=True))
        return self._bindings[label]

    def _by_rule(self, node: int) -> dict[int, list[Edge]]:
        edges = defaultdict(list)
        for edge in self.space.edges[node]:
            edges[self.space.rule(edge[0])].append(edge)
        return edges

    def _shares(self, edges: list[Edge]) -> list[float]:
        """Each binding's share. The first child that reads a free variable binds it.

        As in unification, a binding then weighs as much as the rules that it opens to that child.
        """
        parts = self.space.parts
        wholes = (parts[edge[0]].whole if edge[0] in parts else edge for edge in edges)
        for children in zip(*(tails for _, tails in wholes), strict=True):
            if self._counts and len(set(children)) > 1:
                weights = self._counts.weights
                return normalised([sum(weights[r] for r in self._by_rule(c)) for c in children])
        return [1 / len(edges)] * len(edges)
