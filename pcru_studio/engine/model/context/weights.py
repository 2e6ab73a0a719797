"""The learned weights, and the choices that they make for one input."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from pcru_studio.engine.expansion.expander import Expansion
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.terms import Rule
from pcru_studio.engine.model.choice_point import Context, Reason
from pcru_studio.engine.model.odds import Odds
from pcru_studio.engine.model.rule_counts import normalised
from .features import ContextFeatures, Cuts
from .naming import Naming

_REASONS = 3
_SMALLEST_REASON = 0.05  # a smaller change in log odds is no reason
_OWN = "the rule is for "


@dataclass(frozen=True)
class ContextWeights:
    cuts: Cuts
    weights: Mapping[str, Mapping[str, float]]  # by outcome, then by feature

    def top_features(self, grammar: Grammar) -> dict[int, tuple[Reason, ...]]:
        """For each rule, the features that most favour it over the others of its relation."""
        naming, found = Naming(grammar), {}
        for index, rule in enumerate(grammar.rules):
            # A feature's weights sum to 0 over the outcomes, so each is already a contrast.
            row = self.weights.get(outcome(rule), {})
            weights = {name: weight for name, weight in row.items() if not name.startswith(_OWN)}
            found[index] = _strongest(naming, rule.left.relation, weights)
        return found


def outcome(rule: Rule) -> str:
    """The key of a rule's weights, shared by the rules of a relation with the same right side."""
    return f"{rule.left.relation} -> {rule.right_text}"


def own_feature(rule: Rule) -> str:
    """The feature that tells apart the rules of one outcome."""
    return _OWN + rule.left_text


class ContextOdds:
    """The context decision-maker for one input. Where training saw no choice, counts decide."""

    def __init__(
        self, learned: ContextWeights, features: ContextFeatures, expansion: Expansion, counts: Odds
    ) -> None:
        self._weights = learned.weights
        self._features = features
        self._space = expansion.space
        self._rules = features.rules
        self._counts = counts
        self._records = features.of_records(expansion.form.records)
        self._base_scores: dict[tuple[int, int | None], list[float]] = {}
        self._known: dict[tuple[int, Context], Mapping[int, float]] = {}

    def rules(self, node: int, context: Context) -> Mapping[int, float]:
        if (node, context) not in self._known:
            self._known[node, context] = self._score(node, context)
        return self._known[node, context]

    def reasons(self, node: int, context: Context, rule: int) -> tuple[Reason, ...]:
        rivals = {r: p for r, p in self.rules(node, context).items() if r != rule}
        if not rivals:
            return ()
        shares = normalised(list(rivals.values()))
        seen = (*self._situation(node, context.record), *self._features.of_history(*context[1:]))
        rows = [(self._row(rule), -1.0), *zip(map(self._row, rivals), shares, strict=True)]
        weights = {f: -sum(row.get(f, 0) * share for row, share in rows) for f in seen}
        return _strongest(self._features.naming, self._rules[rule].left.relation, weights)

    def _score(self, node: int, context: Context) -> Mapping[int, float]:
        counted = self._counts.rules(node)
        if len(counted) == 1 or not any(rows := [self._row(rule) for rule in counted]):
            return counted
        if (node, context.record) not in self._base_scores:
            seen = self._situation(node, context.record)
            self._base_scores[node, context.record] = [
                _sum(row, seen) + row.get(own_feature(self._rules[rule]), 0.0)
                for rule, row in zip(counted, rows, strict=True)
            ]
        history = self._features.of_history(context.parent, context.previous)
        base = self._base_scores[node, context.record]
        scores = [fixed + _sum(row, history) for fixed, row in zip(base, rows, strict=True)]
        top = max(scores)
        return dict(zip(counted, normalised([math.exp(s - top) for s in scores]), strict=True))

    def _situation(self, node: int, record: int | None) -> Sequence[str]:
        fields = () if record is None else self._records[record]
        features, symbol = self._features, self._space.symbols[node]
        return (*features.of_arguments(symbol[1]), *features.values.of(*symbol), *fields)

    def _row(self, rule: int) -> Mapping[str, float]:
        return self._weights.get(outcome(self._rules[rule]), {})


def _sum(row: Mapping[str, float], features: Iterable[str]) -> float:
    return sum(row[feature] for feature in features if feature in row)


def _strongest(naming: Naming, relation: str, weights: Mapping[str, float]) -> tuple[Reason, ...]:
    """The top reasons. An argument and the field that it comes from count as one."""
    totals: defaultdict[str, float] = defaultdict(float)
    for feature, weight in weights.items():
        totals[naming.shown(relation, feature)] += weight
    reasons = (Reason(*found) for found in totals.items() if found[1] >= _SMALLEST_REASON)
    return tuple(sorted(reasons, key=lambda reason: -reason.weight)[:_REASONS])
