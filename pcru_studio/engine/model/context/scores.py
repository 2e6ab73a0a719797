"""The choices that the learned weights make."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from pcru_studio.engine.expansion.compiled import Symbol
from pcru_studio.engine.model.choice_point import Context, Reason
from pcru_studio.engine.model.odds import Odds
from pcru_studio.engine.model.rule_counts import RuleCounts, normalised
from pcru_studio.engine.records.readers import Record
from .features import ContextFeatures, is_of_arguments, is_of_history
from .weights import OWN, ContextWeights, outcome, own_feature, strongest

_MOST_REMEMBERED = 4096


class _Rivals(NamedTuple):
    """Some rules that can all finish, with what has been learned of them."""

    counted: Mapping[int, float]
    rows: Sequence[Mapping[str, float]]  # none where training saw no choice, and counts decide
    features: frozenset[str]  # those with a weight
    reads_arguments: bool
    reads_records: bool


class ContextScorer:
    """One model's weights. The lasso leaves few, so many choices come to the same sums."""

    def __init__(self, learned: ContextWeights, counts: RuleCounts) -> None:
        self.features = ContextFeatures(counts.grammar, learned.cuts)
        self._weights, self._counts = learned.weights, counts
        self._rivals: dict[tuple[int, ...], _Rivals] = {}
        self._known: dict[object, Mapping[int, float]] = {}

    def rivals(self, rules: tuple[int, ...]) -> _Rivals:
        if (found := self._rivals.get(rules)) is None:
            rows = list(map(self.row, rules)) if rules[1:] else []
            features = frozenset(name for row in rows for name in row)
            situated = [f for f in features if not (f.startswith(OWN) or is_of_history(f))]
            if len(self._rivals) > _MOST_REMEMBERED:
                self._rivals.clear()
            found = self._rivals[rules] = _Rivals(
                dict(zip(rules, self._counts.probabilities(rules), strict=True)),
                rows if features else [],
                features,
                any(map(is_of_arguments, situated)),
                not all(map(is_of_arguments, situated)),
            )
        return found

    def probabilities(
        self, rules: tuple[int, ...], seen: tuple[str, ...], parent: int, previous: int
    ) -> Mapping[int, float]:
        if (found := self._known.get(key := (rules, seen, parent, previous))) is None:
            history = self.features.of_history(parent, previous)
            scores = [
                _sum(row, seen)
                + row.get(own_feature(self.features.rules[rule]), 0.0)
                + _sum(row, history)
                for rule, row in zip(rules, self.rivals(rules).rows, strict=True)
            ]
            top = max(scores)
            if len(self._known) > _MOST_REMEMBERED:
                self._known.clear()
            shares = normalised([math.exp(score - top) for score in scores])
            found = self._known[key] = dict(zip(rules, shares, strict=True))
        return found

    def row(self, rule: int) -> Mapping[str, float]:
        return self._weights.get(outcome(self.features.rules[rule]), {})


class ContextScores:
    """A scorer, applied to the records of one input."""

    def __init__(self, scorer: ContextScorer, records: Sequence[Record]) -> None:
        self._scorer, self._features, self._records = scorer, scorer.features, records
        self._of_records: list[tuple[str, ...]] = []
        self._seen: dict[object, tuple[str, ...]] = {}

    def of(self, symbol: Symbol, rules: tuple[int, ...], context: Context) -> Mapping[int, float]:
        """The probabilities of a symbol's rules that can finish, given in file order."""
        counted, rows, weighted, reads_arguments, reads_records = self._scorer.rivals(rules)
        if not rows:
            return counted
        record, parent, previous = context
        seen: tuple[str, ...] | None = ()
        if reads_arguments or reads_records:
            seen = self._seen.get(key := (symbol, record, rules))
        if seen is None:
            found = self._situation(symbol, record if reads_records else None)
            seen = self._seen[key] = tuple(filter(weighted.__contains__, found))
        return self._scorer.probabilities(rules, seen, parent, previous)

    def reasons(
        self, symbol: Symbol, context: Context, rule: int, rivals: Mapping[int, float]
    ) -> tuple[Reason, ...]:
        shares, row_of = normalised(list(rivals.values())), self._scorer.row
        seen = (*self._situation(symbol, context.record), *self._features.of_history(*context[1:]))
        rows = [(row_of(rule), -1.0), *zip(map(row_of, rivals), shares, strict=True)]
        weights = {f: -sum(row.get(f, 0) * share for row, share in rows) for f in seen}
        return strongest(self._features.naming, self._features.rules[rule].left.relation, weights)

    def _situation(self, symbol: Symbol, record: int | None) -> Sequence[str]:
        features = self._features
        if record is not None and not self._of_records:
            self._of_records = features.of_records(self._records)
        fields = () if record is None else self._of_records[record]
        return (*features.of_arguments(symbol[1]), *features.values.of(*symbol), *fields)


class ContextOdds:
    """The context decision-maker over the forest of one input."""

    def __init__(self, scores: ContextScores, counts: Odds) -> None:
        self._scores, self._counts, self._symbols = scores, counts, counts.space.symbols
        self._known: dict[tuple[int, Context], Mapping[int, float]] = {}

    def rules(self, node: int, context: Context) -> Mapping[int, float]:
        if (found := self._known.get((node, context))) is None:
            if len(found := self._counts.rules(node)) > 1:
                found = self._scores.of(self._symbols[node], tuple(found), context)
            self._known[node, context] = found
        return found

    def reasons(self, node: int, context: Context, rule: int) -> tuple[Reason, ...]:
        rivals = {r: p for r, p in self.rules(node, context).items() if r != rule}
        return self._scores.reasons(self._symbols[node], context, rule, rivals) if rivals else ()


def _sum(row: Mapping[str, float], features: Iterable[str]) -> float:
    return sum(row[feature] for feature in features if feature in row)
