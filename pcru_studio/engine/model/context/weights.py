"""The learned weights, and the choices that they make for one input."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from pcru_studio.engine.expansion.compiled import Symbol
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.terms import Rule
from pcru_studio.engine.model.choice_point import Context, Reason
from pcru_studio.engine.model.odds import Odds
from pcru_studio.engine.model.rule_counts import normalised
from pcru_studio.engine.records.readers import Record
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


class ContextScores:
    """The weights, applied to the records of one input."""

    def __init__(
        self, learned: ContextWeights, features: ContextFeatures, records: Sequence[Record]
    ) -> None:
        self._weights, self._features, self._records = learned.weights, features, records
        self._base_scores: dict[object, list[float]] = {}

    def of(
        self, symbol: Symbol, counted: Mapping[int, float], context: Context
    ) -> Mapping[int, float]:
        """The probabilities of a symbol's rules. Where training saw no choice, counts decide."""
        if len(counted) == 1 or not any(rows := list(map(self._row, counted))):
            return counted
        features, key = self._features, (symbol, context.record, *counted)
        if (base := self._base_scores.get(key)) is None:
            seen = self._situation(symbol, context.record)
            base = self._base_scores[key] = [
                _sum(row, seen) + row.get(own_feature(features.rules[rule]), 0.0)
                for rule, row in zip(counted, rows, strict=True)
            ]
        history = features.of_history(context.parent, context.previous)
        scores = [fixed + _sum(row, history) for fixed, row in zip(base, rows, strict=True)]
        top = max(scores)
        return dict(zip(counted, normalised([math.exp(s - top) for s in scores]), strict=True))

    def reasons(
        self, symbol: Symbol, context: Context, rule: int, rivals: Mapping[int, float]
    ) -> tuple[Reason, ...]:
        shares = normalised(list(rivals.values()))
        seen = (*self._situation(symbol, context.record), *self._features.of_history(*context[1:]))
        rows = [(self._row(rule), -1.0), *zip(map(self._row, rivals), shares, strict=True)]
        weights = {f: -sum(row.get(f, 0) * share for row, share in rows) for f in seen}
        return _strongest(self._features.naming, self._features.rules[rule].left.relation, weights)

    @cached_property
    def _of_records(self) -> list[tuple[str, ...]]:
        return self._features.of_records(self._records)

    def _situation(self, symbol: Symbol, record: int | None) -> Sequence[str]:
        features, fields = self._features, () if record is None else self._of_records[record]
        return (*features.of_arguments(symbol[1]), *features.values.of(*symbol), *fields)

    def _row(self, rule: int) -> Mapping[str, float]:
        return self._weights.get(outcome(self._features.rules[rule]), {})


class ContextOdds:
    """The context decision-maker over the forest of one input."""

    def __init__(self, scores: ContextScores, counts: Odds) -> None:
        self._scores, self._counts, self._symbols = scores, counts, counts.space.symbols
        self._known: dict[tuple[int, Context], Mapping[int, float]] = {}

    def rules(self, node: int, context: Context) -> Mapping[int, float]:
        if (found := self._known.get((node, context))) is None:
            found = self._scores.of(self._symbols[node], self._counts.rules(node), context)
            self._known[node, context] = found
        return found

    def reasons(self, node: int, context: Context, rule: int) -> tuple[Reason, ...]:
        rivals = {r: p for r, p in self.rules(node, context).items() if r != rule}
        return self._scores.reasons(self._symbols[node], context, rule, rivals) if rivals else ()


def _sum(row: Mapping[str, float], features: Iterable[str]) -> float:
    return sum(filter(None, map(row.get, features)))


def _strongest(naming: Naming, relation: str, weights: Mapping[str, float]) -> tuple[Reason, ...]:
    """The top reasons. An argument and the field that it comes from count as one."""
    totals: defaultdict[str, float] = defaultdict(float)
    for feature, weight in weights.items():
        totals[naming.shown(relation, feature)] += weight
    reasons = (Reason(*found) for found in totals.items() if found[1] >= _SMALLEST_REASON)
    return tuple(sorted(reasons, key=lambda reason: -reason.weight)[:_REASONS])
