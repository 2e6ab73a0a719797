"""The learned weights, and the features that most favour each rule."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.terms import Rule
from pcru_studio.engine.model.choice_point import Reason
from .features import Cuts
from .naming import Naming

_REASONS = 3
_SMALLEST_REASON = 0.05  # a smaller change in log odds is no reason
OWN = "the rule is for "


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
            weights = {name: weight for name, weight in row.items() if not name.startswith(OWN)}
            found[index] = strongest(naming, rule.left.relation, weights)
        return found


def outcome(rule: Rule) -> str:
    """The key of a rule's weights, shared by the rules of a relation with the same right side."""
    return f"{rule.left.relation} -> {rule.right_text}"


def own_feature(rule: Rule) -> str:
    """The feature that tells apart the rules of one outcome."""
    return OWN + rule.left_text


def strongest(naming: Naming, relation: str, weights: Mapping[str, float]) -> tuple[Reason, ...]:
    """The top reasons. An argument and the field that it comes from count as one."""
    totals: defaultdict[str, float] = defaultdict(float)
    for feature, weight in weights.items():
        totals[naming.shown(relation, feature)] += weight
    reasons = (Reason(*found) for found in totals.items() if found[1] >= _SMALLEST_REASON)
    return tuple(sorted(reasons, key=lambda reason: -reason.weight)[:_REASONS])
