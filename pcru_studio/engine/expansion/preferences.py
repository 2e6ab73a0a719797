"""Dropping the rules that `[prefer]` and `[instead]` put aside, where another can finish."""

from collections.abc import Callable, Mapping, MutableSequence, Sequence
from functools import cached_property

from pcru_studio.engine.forest.packed import Edge, components
from pcru_studio.engine.forest.prune import prune
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.terms import INSTEAD, PREFER, nonterminals


class Preferences:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self.relations = {r.left.relation for r in grammar.rules if r.marks & {PREFER, INSTEAD}}

    def kept(self, rules: Sequence[int]) -> set[int]:
        """Which of some rules, all of which can finish, remain."""
        originals, written = self._grammar.originals, self._grammar.rules
        last = {originals[rule]: rule for rule in sorted(rules)}
        preferred = {
            rule
            for original, rule in last.items()
            if PREFER in written[original].marks | written[rule].marks
        }
        return preferred or set(last.values())

    def apply(
        self,
        edges: MutableSequence[Sequence[Edge]],
        nodes: Mapping[int, str],
        rule_of: Callable[[int], int],
        first: int,
    ) -> None:
        """Narrow some nodes, given with their relations. Those from `first` on are new."""
        before = {node: edges[node] for node in nodes}
        for node, own in before.items():
            kept = self.kept([rule_of(label) for label, _ in own])
            edges[node] = [edge for edge in own if rule_of(edge[0]) in kept]
        if self.recursive.isdisjoint(nodes.values()):
            return
        # A recursion that is preferred to its only way out would never end.
        narrowed = edges[first:]
        prune(edges, first)
        endless = [node for node in nodes if not edges[node]]
        edges[first:] = narrowed
        for node in endless:
            edges[node] = before[node]

    @cached_property
    def recursive(self) -> set[str]:
        """The relations that can call themselves."""
        grammar = self._grammar

        def calls(relation: str) -> list[str]:
            return [n.relation for r in grammar.rules_of(relation) for n in nonterminals(r.right)]

        groups = components(grammar.relations, calls)
        return {name for group in groups for name in group if group[1:] or name in calls(name)}
