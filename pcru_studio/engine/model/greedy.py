"""The words of the greedy mode, found without a forest wherever that can be done."""

from collections.abc import Iterator, Sequence

from pcru_studio.engine.expansion.compiled import FORM, fill
from pcru_studio.engine.expansion.forms import Form
from pcru_studio.engine.expansion.lazy_space import ForestNeededError, LazyNode, LazySpace, LazyStep
from pcru_studio.engine.expansion.matching import Matcher
from pcru_studio.engine.expressions.scope import blank_scope
from pcru_studio.engine.grammar.terms import Nonterminal, Terminal
from pcru_studio.engine.grammar.values import Value
from pcru_studio.engine.writing.words import Word
from .choice_point import Context
from .context.weights import ContextScores
from .rule_counts import RuleCounts

_MOST = 20_000  # words or steps. The forest has the limits for a larger derivation


class Greedy:
    def __init__(self, matcher: Matcher, counts: RuleCounts) -> None:
        self._use, self._counts = matcher.use, counts
        self._space = LazySpace(matcher, counts.weights)

    def words(self, form: Form, scores: ContextScores | None) -> list[Word] | None:
        """None if only the forest can give them, or can say why there are none."""
        if self._use.bit:
            return None
        try:
            parts = self._parts(form)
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

    def _parts(self, form: Form) -> list[Word | LazyNode]:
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
                node = space.top(
                    (item.relation, values, scope if item.relation in reading else None)
                )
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
        records, record, previous, taken = iter(owners), None, FORM, 0
        unfinished: list[tuple[int, LazyNode | None, Iterator[Word | LazyNode]]]
        unfinished = [(FORM, None, iter(parts))]
        while unfinished:
            parent, _, rest = unfinished[-1]
            if (part := next(rest, None)) is None:
                unfinished.pop()
            elif not isinstance(part, LazyNode):
                words.append(part)
            elif (taken := taken + 1) > _MOST or any(part is above for _, above, _ in unfinished):
                raise ForestNeededError
            else:
                record = next(records, None) if parent == FORM else record
                step, *rivals = self._space.all_steps(part)
                if rivals:
                    steps = {s[0].index: s for s in (step, *rivals)}
                    rules = sorted(steps)
                    counted = dict(zip(rules, self._counts.probabilities(rules), strict=True))
                    odds = scores.of(part.symbol, counted, Context(record, parent, previous))
                    step = steps[previous := max(rules, key=odds.__getitem__)]
                unfinished.append((step[0].index, part, _right_side(step)))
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


def _right_side(step: LazyStep) -> Iterator[Word | LazyNode]:
    rule, pool, children = step
    below = iter(children)
    return (next(below) if word is None else word for word in rule.template(pool))


def _no_value(variable: object) -> Value:
    raise ForestNeededError
