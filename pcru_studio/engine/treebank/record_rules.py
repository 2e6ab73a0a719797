"""A short cut for the rules that read a record and have no variable, as all drafted rules do."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from pcru_studio.engine.errors import InputError
from pcru_studio.engine.expansion.data_rules import DataRule, is_hidden
from pcru_studio.engine.expansion.matching import Matcher
from pcru_studio.engine.expressions.scope import RecordScope
from pcru_studio.engine.grammar.terms import Computed, Nonterminal, Repeat, Terminal
from .goals import Goal, Instance, Need
from .otherwise import OtherwiseRules
from .repeats import GoalMaker
from .vocabulary import GrammarVocabulary

_UNKNOWN = object()


class _Call(NamedTuple):
    relation: str
    scoped: bool


class _Prepared(NamedTuple):
    compiled: DataRule
    tests: list[int]  # the conditions, and the values that it prints
    right: list[tuple[str, ...] | _Call | int]  # fixed tokens, a nonterminal, or a filled terminal
    sayable: int | None  # the `say` fields that it may say; None if a list bears on that
    said: dict[int, tuple[int, int] | None]  # `DataRule.fields`, by the sayable fields required


class RecordRules:
    """Numbers each distinct condition and terminal, and works it out once for a record."""

    def __init__(
        self,
        matcher: Matcher,
        vocabulary: GrammarVocabulary,
        goal: GoalMaker,
        otherwise: OtherwiseRules,
    ) -> None:
        self._matcher, self._vocabulary = matcher, vocabulary
        self._goal, self._otherwise = goal, otherwise
        self._relations: dict[str, list[_Prepared] | None] = {}
        self._numbers: dict[object, int] = {}
        self._ways: list[Callable[[RecordScope], Any]] = []
        self._scope: RecordScope | None = None
        self._known: dict[int, Any] = {}  # for `_scope`

    def instances(self, goal: Goal) -> list[Instance] | None:
        """None if the short cut is not for this goal."""
        relation, scope = goal.relation, goal.scope
        if scope is None or goal.arguments or is_hidden(relation):
            return None
        if relation not in self._relations:
            self._relations[relation] = self._prepare(relation)
        if (rules := self._relations[relation]) is None:
            return None
        return list(self._instances(rules, goal, scope))

    def _instances(
        self, rules: list[_Prepared], goal: Goal, scope: RecordScope
    ) -> Iterator[Instance]:
        if scope is not self._scope:
            self._scope, self._known = scope, {}
        known, ways = self._known, self._ways
        required = self._matcher.use.required(scope)
        for compiled, tests, parts, sayable, saids in rules:
            for test in tests:
                if (passed := known.get(test, _UNKNOWN)) is _UNKNOWN:
                    passed = known[test] = _passes(ways[test], scope)
                if not passed:
                    break
            else:
                if sayable is None or scope.outer:
                    said = compiled.fields(scope)
                elif (key := required & sayable) in saids:
                    said = saids[key]
                else:
                    said = saids[key] = compiled.fields(scope)
                if said is None or (
                    compiled.otherwise
                    and not self._otherwise.applies(compiled.index, (goal.relation, (), scope))
                ):
                    continue
                right, ignored = list[str | Need](), goal.ignored | said[1]
                for part in parts:
                    if type(part) is int:
                        if part not in known:
                            known[part] = ways[part](scope)
                        right += known[part]
                    elif not isinstance(part, _Call):
                        right += part  # type: ignore[arg-type]
                    elif part.scoped:
                        right.append((self._goal(part.relation, (), scope, ignored), ()))
                    else:
                        right.append((self._goal(part.relation, ()), ()))
                yield Instance(compiled.index, tuple(right), (), (), said[0] & ~goal.ignored)

    def _prepare(self, relation: str) -> list[_Prepared] | None:
        prepared = []
        for compiled in self._matcher.patterns(relation):
            calls = (item for item in compiled.right if isinstance(item, Nonterminal))
            if not isinstance(compiled, DataRule) or compiled.free:
                return None
            if any(call.arguments for call in calls):
                return None
            prepared.append(self._prepared(compiled))
        return prepared

    def _prepared(self, compiled: DataRule) -> _Prepared:
        rule, scoped = compiled.rule, iter(compiled.scoped)
        right: list[tuple[str, ...] | _Call | int] = []
        for item in compiled.right:
            if isinstance(item, Nonterminal):
                right.append(_Call(item.relation, next(scoped)))
            elif item.variables():
                right.append(self._filled(compiled, item))
            else:
                right.append(self._vocabulary.fixed_keys(item))
        tests = [self._condition(compiled, each) for each in compiled.conditions]
        tests += (self._value(compiled, each) for each in compiled.computed)
        has_lists = any(isinstance(item, Repeat) and item.source for item in rule.right)
        sayable = sum(filter(compiled.may_say, self._matcher.use.bit.values()))
        return _Prepared(compiled, tests, right, None if has_lists else sayable, {})

    def _condition(self, compiled: DataRule, condition: Computed) -> int:
        is_when = bool(compiled.rule.guard and condition is compiled.rule.guard.when)
        key = condition.name, is_when
        return self._number(key, lambda scope: compiled.holds(condition, scope, {}))

    def _value(self, compiled: DataRule, value: Computed) -> int:
        return self._number(value.name, lambda scope: compiled.compute(value, scope, {}))

    def _filled(self, compiled: DataRule, terminal: Terminal) -> int:
        values = {each.name: self._value(compiled, each) for each in compiled.computed}
        return self._number(
            terminal,
            lambda _: self._vocabulary.terminal_keys(
                terminal, lambda variable: self._known[values[variable.name]]
            ),
        )

    def _number(self, key: object, way: Callable[[RecordScope], Any]) -> int:
        if (number := self._numbers.setdefault(key, len(self._ways))) == len(self._ways):
            self._ways.append(way)
        return number


def _passes(way: Callable[[RecordScope], Any], scope: RecordScope) -> Any:
    try:
        return way(scope)
    except InputError:  # generation says what is wrong, if the row needs this rule
        return None
