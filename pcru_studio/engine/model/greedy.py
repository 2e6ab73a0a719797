"""The words of the greedy mode, found without a forest wherever that can be done."""

from collections.abc import Sequence

from pcru_studio.engine.expansion.compiled import FORM, fill
from pcru_studio.engine.expansion.forms import Form
from pcru_studio.engine.expansion.lazy_space import ForestNeededError, LazyNode, LazySpace
from pcru_studio.engine.expansion.matching import Matcher
from pcru_studio.engine.expressions.scope import blank_scope
from pcru_studio.engine.grammar.terms import Nonterminal, Terminal
from pcru_studio.engine.grammar.values import Value
from pcru_studio.engine.writing.words import Word
from .choice_point import Context
from .context.scores import ContextScores
from .rule_counts import RuleCounts

_MOST = 20_000  # words or steps. The forest has the limits for a larger derivation


class Greedy:
    def __init__(self, matcher: Matcher, counts: RuleCounts) -> None:
        self._use = matcher.use
        self._space = LazySpace(matcher, counts.weights)

    def words(self, form: Form, scores: ContextScores | None) -> list[Word] | None:
        """None if only the forest can give them, or can say why there are none."""
        if self._use.bit:
            return None
        try:
            parts = self._parts(form, scores is not None)
            if scores:
                return self._in_context(parts, form.owners, scores)
            words: list[Word] = []
            for part in parts:
                if isinstance(part, LazyNode):
                    words += _heaviest(part) if part.words is None else part.words
                else:
                    words.append(part)
            return words if len(words) < _MOST else None
        except (ForestNeededError, RecursionError):
            return None

    def _parts(self, form: Form, whole: bool) -> list[Word | LazyNode]:
        space, reading, scopes = self._space, self._use.reading, iter(form.scopes)
        parts: list[Word | LazyNode] = []
        space.begin()
        for item in form.items:
            # Only an input in rule syntax, which has no records, can hold variables.
            if not form.records and item.variables():
                raise ForestNeededError
            if isinstance(item, Nonterminal):
                scope = (next(scopes, None) or blank_scope()) if reading else None
                values: tuple[Value, ...] = item.arguments  # type: ignore[assignment]
                symbol = item.relation, values, scope if item.relation in reading else None
                node = space.top(symbol, whole)
                if not node.steps:
                    raise ForestNeededError
                parts.append(node)
            elif not isinstance(item, Terminal):
                raise ForestNeededError
            elif any(item.parts):
                parts.append(fill(item, _no_value))
        return parts

    def _in_context(
        self, parts: Sequence[Word | LazyNode], owners: Sequence[int], scores: ContextScores
    ) -> list[Word]:
        words: list[Word] = []
        above: set[LazyNode] = set()
        previous, room, all_steps = FORM, _MOST, self._space.all_steps

        def spell(node: LazyNode, record: int | None, parent: int) -> None:
            nonlocal previous, room
            if (room := room - 1) < 0 or node in above:
                raise ForestNeededError
            if len(steps := all_steps(node)) > 1:
                by_rule = {step[0].index: step for step in steps}
                rules = tuple(sorted(by_rule))
                odds = scores.of(node.symbol, rules, Context(record, parent, previous))
                steps = [by_rule[previous := max(rules, key=odds.__getitem__)]]
            rule, pool, children = steps[0]
            above.add(node)
            below = iter(children)
            for word in rule.template(pool):
                if word is None:
                    spell(next(below), record, rule.index)
                else:
                    words.append(word)
            above.remove(node)

        records = iter(owners)
        for part in parts:
            if isinstance(part, LazyNode):
                spell(part, next(records, None), FORM)
            else:
                words.append(part)
        return words


def _heaviest(node: LazyNode) -> list[Word]:
    assert node.steps
    rule, pool, children = node.steps[0]
    words: list[Word] = []
    below = iter(children)
    for word in rule.template(pool):
        if word is not None:
            words.append(word)
        else:
            child = next(below)
            words += _heaviest(child) if child.words is None else child.words
            if len(words) > _MOST:
                raise ForestNeededError
    node.words = words
    return words


def _no_value(variable: object) -> Value:
    raise ForestNeededError
