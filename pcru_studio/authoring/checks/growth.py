"""The check for recursion whose expected length is infinite.

Choosing rules by their weights is a branching process. Its expected size is finite exactly when
the matrix M of expected children has a spectral radius below 1, and that holds exactly when
(I - M) x = 1 has a positive solution.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from pcru_studio.engine.errors import Diagnostic, PcruError
from pcru_studio.engine.expansion.data_use import DataUse
from pcru_studio.engine.expansion.expander import Expander
from pcru_studio.engine.expansion.forms import Form
from pcru_studio.engine.expansion.space import Space
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.model.odds import Odds
from pcru_studio.engine.model.rule_counts import RuleCounts
from pcru_studio.engine.treebank.cycles import instances, representative_values
from .context import CheckContext
from .fixes import set_weight

_MAX_TRIES = 40  # symbols for each recursive group
_MAX_EDGES = 30_000
_MAX_LOOP = 1_000  # symbols
_ENDLESS = 1e9  # an expected size that only rounding can have made finite
_WEIGHTS = (0.5, 0.25, 0.1, 0.01, 0.001)


def find_endless_growth(context: CheckContext) -> Iterator[Diagnostic]:
    grammar = context.grammar
    for group in filter(context.is_recursive, context.groups):
        members = set(group)
        recursions = {
            index: sum(call.term.relation in members for call in context.shapes[index].calls)
            for relation in group
            for index in grammar.relations[relation]
        }
        # If no rule recurs more than once, any way out that has some weight is taken in time.
        risky = max(recursions.values()) > 1 or any(
            grammar.rules[i].weight == 0 for i in recursions
        )
        if risky and not members & context.unsure and not _data_decides(context, group):
            suspects = sorted(
                filter(recursions.get, recursions), key=lambda index: (-recursions[index], index)
            )
            yield from islice(_growing_loops(context, suspects), 1)


def _data_decides(context: CheckContext, group: Sequence[str]) -> bool:
    """Whether a condition or the `say` line may end a recursion, whatever the weights."""
    grammar = context.grammar
    if any(rule.guard for relation in group for rule in grammar.rules_of(relation)):
        return True
    return bool(grammar.say) and group[0] in DataUse(grammar).saying


def _growing_loops(context: CheckContext, suspects: Sequence[int]) -> Iterator[Diagnostic]:
    grammar = context.without_data
    expander, values = Expander(grammar, _MAX_EDGES), representative_values(grammar)
    lefts = list(dict.fromkeys(grammar.rules[index].left for index in suspects))
    share = max(_MAX_TRIES // len(lefts), 1)
    tried: set[int] = set()
    symbols = (s for left in lefts[:_MAX_TRIES] for s in islice(instances(left, values), share))
    for symbol in symbols:
        try:
            expansion = expander.expand(Form((symbol,)))
        except PcruError:
            continue
        space = expansion.space
        for loop in expansion.forest.loops:
            if loop[0] in tried or len(loop) > _MAX_LOOP:
                continue
            tried.update(loop)
            inside = set(loop)
            edges = (edge for node in loop for edge in space.edges[node])
            recursive = {space.rule(label) for label, tails in edges if inside.intersection(tails)}
            index = next(filter(recursive.__contains__, suspects), None)
            if index is not None and not _is_finite(grammar, space, loop):
                yield _warning(context, index, space, loop)


def _warning(context: CheckContext, index: int, space: Space, loop: Sequence[int]) -> Diagnostic:
    grammar, rule = context.without_data, context.without_data.rules[index]

    def mends(weight: float) -> bool:
        rules = (*grammar.rules[:index], replace(rule, weight=weight), *grammar.rules[index + 1 :])
        return _is_finite(replace(grammar, rules=rules), space, loop)

    weights = () if rule.is_member else islice(filter(mends, _WEIGHTS), 1)
    message = (
        f"The expected length of {rule.left_text} is infinite: by the rules' weights, its "
        "recursion branches at least as often as it ends, so sampling runs away. Give this rule "
        "less weight, or make it recur only once."
    )
    fixes = tuple(set_weight(context.origin(index), weight) for weight in weights)
    return Diagnostic("warning", grammar.spans[index], message, fixes)


def _is_finite(grammar: Grammar, space: Space, loop: Sequence[int]) -> bool:
    import numpy as np  # few grammars come this far, and it is slow to load

    odds = Odds(space, RuleCounts(grammar, [0.0] * len(grammar.rules)))
    place = {node: at for at, node in enumerate(loop)}
    matrix = np.eye(len(loop))
    for node in loop:
        for label, tails in space.edges[node]:
            chance = odds.rules(node)[space.rule(label)] * odds.binding(label)
            for tail in filter(place.__contains__, tails):
                matrix[place[node], place[tail]] -= chance
    try:
        sizes = np.linalg.solve(matrix, np.ones(len(loop)))
    except np.linalg.LinAlgError:
        return False
    return bool(sizes.min() > 0 and sizes.max() < _ENDLESS)
