"""The paper's decision-maker: a count for each rule, with add-1 smoothing."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from pcru_studio.engine.grammar.base_generator import Grammar

_PLACES = 9  # sums that differ only by rounding must tie, so that the earlier rule wins


class RuleCounts:
    def __init__(self, grammar: Grammar, counts: Sequence[float]) -> None:
        self.grammar = grammar
        self.counts = [round(count, _PLACES) for count in counts]
        trained = {rule.left.relation for rule, c in zip(grammar.rules, counts, strict=True) if c}
        # The author's weights stand until training has seen the relation.
        pooled = [0.0] * len(self.counts)  # a rule shares its count with those said instead
        for original, count in zip(grammar.originals, self.counts, strict=True):
            pooled[original] += count
        self.weights = [
            pooled[at] + 1 if rule.weight is None or rule.left.relation in trained else rule.weight
            for at in grammar.originals
            for rule in [grammar.rules[at]]
        ]

    @classmethod
    def from_texts(cls, grammar: Grammar, counts: Mapping[str, float]) -> "RuleCounts":
        """Counts from a table by rule text. Copies of one rule share its count."""
        copies = Counter(rule.text for rule in grammar.rules)
        return cls(grammar, [counts.get(r.text, 0.0) / copies[r.text] for r in grammar.rules])

    def by_text(self) -> dict[str, float]:
        totals: defaultdict[str, float] = defaultdict(float)
        for rule, count in zip(self.grammar.rules, self.counts, strict=True):
            if count:
                totals[rule.text] += count
        return dict(totals)

    def probabilities(self, rules: Sequence[int]) -> list[float]:
        """The probabilities of some rules, normalised over them alone."""
        return normalised([self.weights[rule] for rule in rules])


def normalised(weights: Sequence[float]) -> list[float]:
    total = sum(weights)
    return [weight / total if total else 1 / len(weights) for weight in weights]
