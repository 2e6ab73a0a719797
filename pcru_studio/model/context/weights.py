"""The learned weights, and the choices that they make for one input."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from pcru_studio.expansion.expander import Expansion
from pcru_studio.grammar.terms import Rule
from pcru_studio.model.choice_point import Context, Reason
from pcru_studio.model.context.features import Cuts, Features
from pcru_studio.model.odds import Odds
from pcru_studio.model.rule_counts import normalised

_REASONS = 3


@dataclass(frozen=True)
class ContextWeights:
    cuts: Cuts
    weights: Mapping[str, Mapping[str, float]]  # by outcome, then by feature


def outcome(rule: Rule) -> str:
    """Rules of one relation that say the same share their weights, whatever their left sides."""
    return f"{rule.left.relation} -> {rule.right_text}"


def own_feature(rule: Rule) -> str:
    """The one feature that tells such rules apart."""
    return f"the rule is for {rule.left_text}"


class ContextOdds:
    """Where training saw no choice among a symbol's rules, the paper's counts decide."""

    def __init__(
        self, learned: ContextWeights, features: Features, expansion: Expansion, counts: Odds
    ) -> None:
        self._weights = learned.weights
        self._features = features
        self._space = expansion.space
        self._rules = expansion.space.matcher.grammar.rules
        self._counts = counts
        self._records = features.of_records(expansion.form.records)
        self._settled: dict[tuple[int, int | None], list[float]] = {}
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
        own, others = self._row(rule), [self._row(rival) for rival in rivals]
        seen = (*self._situation(node, context.record), *self._features.of_history(*context[1:]))
        reasons = (
            Reason(
                f, own.get(f, 0) - sum(s * o.get(f, 0) for s, o in zip(shares, others, strict=True))
            )
            for f in seen
        )
        return tuple(
            sorted((r for r in reasons if r.weight > 0), key=lambda r: -r.weight)[:_REASONS]
        )

    def _score(self, node: int, context: Context) -> Mapping[int, float]:
        counted = self._counts.rules(node)
        if len(counted) == 1 or not any(rows := [self._row(rule) for rule in counted]):
            return counted
        if (node, context.record) not in self._settled:
            seen = self._situation(node, context.record)
            self._settled[node, context.record] = [
                _sum(row, seen) + row.get(own_feature(self._rules[rule]), 0.0)
                for rule, row in zip(counted, rows, strict=True)
            ]
        history = self._features.of_history(context.parent, context.previous)
        settled = self._settled[node, context.record]
        scores = [fixed + _sum(row, history) for fixed, row in zip(settled, rows, strict=True)]
        top = max(scores)
        return dict(zip(counted, normalised([math.exp(s - top) for s in scores]), strict=True))

    def _situation(self, node: int, record: int | None) -> Sequence[str]:
        fields = () if record is None else self._records[record]
        return (*self._features.of_arguments(*self._space.symbols[node]), *fields)

    def _row(self, rule: int) -> Mapping[str, float]:
        return self._weights.get(outcome(self._rules[rule]), {})


def _sum(row: Mapping[str, float], features: Iterable[str]) -> float:
    return sum(row[feature] for feature in features if feature in row)
