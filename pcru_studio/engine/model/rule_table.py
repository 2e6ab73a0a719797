"""Each rule's count and probability, as they are shown to the author."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from pcru_studio.engine.expansion.data_use import DataUse
from pcru_studio.engine.expansion.preferences import Preferences
from pcru_studio.engine.grammar.terms import (
    NEVER,
    Nonterminal,
    Repeat,
    Variable,
    flattened,
    nonterminals,
)
from pcru_studio.engine.treebank.reach import values_of
from .rule_counts import RuleCounts


@dataclass(frozen=True)
class RuleEvidence:
    rule: str
    count: float  # before smoothing
    probability: float  # among the rules with the same left side
    group: int  # the first of those rules
    swamped_by: int | None  # a more general rule that outweighs this one wherever both match


def rule_table(counts: RuleCounts) -> list[RuleEvidence]:
    """One entry for each rule, in file order."""
    rules = counts.grammar.rules
    table: dict[int, RuleEvidence] = {}
    use, preferences = DataUse(counts.grammar), Preferences(counts.grammar)
    repeats = (i for rule in rules for i in flattened(rule.right) if isinstance(i, Repeat))
    in_rest = {
        call.relation for each in repeats if not each.source for call in nonterminals(each.right)
    }
    for relation, indexes in counts.grammar.relations.items():
        groups = defaultdict(list)
        for index in indexes:
            # A turn of a `rest` chooses among the rules that say its field.
            said = use.printed(flattened(rules[index].right)) if relation in in_rest else ()
            first = min((use.bit[each.key] for each in said), default=0)
            groups[rules[index].pattern, first].append(index)
        leaders = [max(group, key=counts.weights.__getitem__) for group in groups.values()]
        general = [leader for leader in leaders if rules[leader].left.variables()]
        for group, leader in zip(groups.values(), leaders, strict=True):
            swamped_by = _swamped_by(counts, leader, general)
            kept = sorted(preferences.kept([at for at in group if NEVER not in rules[at].marks]))
            shares = dict(zip(kept, counts.probabilities(kept), strict=True))
            for at in group:
                table[at] = RuleEvidence(
                    rules[at].text, counts.counts[at], shares.get(at, 0.0), group[0], swamped_by
                )
    return [table[index] for index in range(len(rules))]


def _swamped_by(counts: RuleCounts, leader: int, general: Sequence[int]) -> int | None:
    """A more general rule that outweighs a specific one, by pooling counts over all contexts."""
    rules, weights = counts.grammar.rules, counts.weights
    heavier = (
        other
        for other in general
        if weights[other] > weights[leader]
        and rules[other].guard in (None, rules[leader].guard)
        and _covers(rules[other].left, rules[leader].left)
        and not _covers(rules[leader].left, rules[other].left)
    )
    return max(heavier, key=weights.__getitem__, default=None)


def _covers(general: Nonterminal, specific: Nonterminal) -> bool:
    bound: dict[Variable, object] = {}
    for wide, narrow in zip(general.arguments, specific.arguments, strict=True):
        if isinstance(wide, Variable) and bound.setdefault(wide, narrow) != narrow:
            return False
        if not values_of(narrow).without(values_of(wide)).is_empty:
            return False
    return True
