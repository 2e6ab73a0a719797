"""The keys that a row with no text looks up in vain, where they are computed, as by `split`."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from pcru_studio.authoring.checks.conditions.tested import unwrapped
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.expansion.data_use import DataUse
from pcru_studio.engine.expansion.failure import Failure
from pcru_studio.engine.expressions.data import as_list, is_present, shown
from pcru_studio.engine.expressions.scope import RecordScope
from pcru_studio.engine.grammar import expression as ex
from pcru_studio.engine.grammar.terms import Computed, Item, Nonterminal, Repeat, Rule

_MOST_VISITS = 500  # of a relation in a record, for one row


class LackingKey(NamedTuple):
    table: str
    key: str  # as a message shows it
    rules: tuple[int, ...]  # from the input down to the one that looks it up
    read: tuple[ex.Expression, ...]  # the lists around the lookup, and its key


class _Place(NamedTuple):
    scope: RecordScope
    rules: tuple[int, ...] = ()
    lists: tuple[ex.Expression, ...] = ()


class LackingKeys:
    def __init__(self, use: DataUse) -> None:
        self._grammar, self._evaluator = use.grammar, use.evaluator
        self._pending: list[tuple[str, _Place]] = []

    def behind(self, failure: Failure, tops: Sequence[RecordScope]) -> list[LackingKey]:
        """Those that stop a rule which the failure blames."""
        if not (self._grammar.tables and self._grammar.input):
            return []
        blamed = {each.rule for each in failure.candidates}
        if failure.field:
            return [key for key in self._all(tops) if not blamed.isdisjoint(key.rules)]
        if " is missing" not in failure.cause and "missing value" not in failure.cause:
            return []
        blamed.update(step.rule for step in failure.path[-1:])  # it may hand the value down
        return [key for key in self._all(tops) if key.rules[-1] in blamed]

    def _all(self, tops: Sequence[RecordScope]) -> Iterator[LackingKey]:
        assert self._grammar.input
        templates = list(self._grammar.input.templates())
        self._pending = [(each.relation, _Place(top)) for top in tops for each in templates]
        seen: set[tuple[str, RecordScope]] = set()
        for relation, place in self._pending:
            if (relation, place.scope) in seen or len(seen) == _MOST_VISITS:
                continue
            seen.add((relation, place.scope))
            for index in self._grammar.relations.get(relation, ()):
                rule = self._grammar.rules[index]
                with suppress(PcruError):
                    if self._may_apply(rule, place.scope):
                        inner = place._replace(rules=(*place.rules, index))
                        yield from self._in_items(rule.right, inner)

    def _may_apply(self, rule: Rule, scope: RecordScope) -> bool:
        when = rule.guard.when if rule.guard else None
        return not when or bool(when.reads) or self._evaluator.holds(when.expression, scope)

    def _in_items(self, items: Iterable[Item], place: _Place) -> Iterator[LackingKey]:
        for item in items:
            if not isinstance(item, Repeat):
                for each in item.variables():
                    if isinstance(each, Computed) and not each.reads:
                        yield from self._in_expression(each.expression, place)
                if isinstance(item, Nonterminal):
                    self._pending.append((item.relation, place))
            elif item.source is None:
                yield from self._in_items(item.right, place)
            elif not item.source.reads:
                source = item.source.expression
                values = as_list(self._evaluator.value(source, place.scope))
                for scope in place.scope.of_items(values, source.text):
                    inner = _Place(scope, place.rules, (*place.lists, source))
                    yield from self._in_items(item.right, inner)

    def _in_expression(self, expression: ex.Expression, place: _Place) -> Iterator[LackingKey]:
        """Follows a missing value down to its lookups."""
        if is_present(self._evaluator.value(expression, place.scope)):
            return
        part = unwrapped(expression, self._grammar)
        key = self._evaluator.value(part.key, place.scope) if isinstance(part, ex.Lookup) else None
        if isinstance(part, ex.Lookup) and is_present(key):
            yield LackingKey(part.table, shown(key), place.rules, (*place.lists, part.key))
            return
        for inner in part.operands[:1] if isinstance(part, ex.ListClause) else part.operands:
            yield from self._in_expression(inner, place)
