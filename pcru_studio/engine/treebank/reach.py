"""Which inputs can lead to a left side, judged by their arguments and with no parsing."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.terms import Item, Nonterminal, Rule, Variable, nonterminals
from pcru_studio.engine.grammar.value_set import ValueSet, only
from pcru_studio.engine.grammar.values import Value

_Domains = tuple[ValueSet, ...]  # the values that each argument may take


class Reach:
    """Tests whether a form may lead to a left side. It can err, but only by saying yes."""

    def __init__(self, grammar: Grammar, left: Nonterminal) -> None:
        self._grammar = grammar
        self._left = left

    def may_follow_from(self, form: Iterable[Item]) -> bool:
        domains = self._domains
        return any(
            all(map(_overlaps, domains[item.relation], item.arguments))
            for item in nonterminals(form)
            if item.relation in domains
        )

    @cached_property
    def _domains(self) -> dict[str, _Domains]:
        """For each relation above the left side, the arguments with which it may lead there."""
        callers = defaultdict(list)
        for rule in self._grammar.rules:
            for call in nonterminals(rule.right):
                callers[call.relation].append((rule, call))
        domains = {self._left.relation: tuple(map(values_of, self._left.arguments))}
        pending = [self._left.relation]
        while pending:
            for rule, call in callers[pending.pop()]:
                if (allowed := _through(rule, call, domains[call.relation])) is None:
                    continue
                known = domains.get(relation := rule.left.relation)
                domains[relation] = tuple(map(ValueSet.union, known or allowed, allowed))
                if domains[relation] != known:
                    pending.append(relation)
        return domains


def values_of(argument: Value | Variable) -> ValueSet:
    return argument.type.values if isinstance(argument, Variable) else only([argument])


def _overlaps(values: ValueSet, argument: Value | Variable) -> bool:
    if isinstance(argument, Value):
        return values.has(argument)
    return not values.intersection(argument.type.values).is_empty


def _through(rule: Rule, call: Nonterminal, allowed: Sequence[ValueSet]) -> _Domains | None:
    """What a rule's own arguments must be, for one of its calls to get `allowed` arguments."""
    if not all(map(_overlaps, allowed, call.arguments)):
        return None
    needed = dict(zip(call.arguments, allowed, strict=True))
    return tuple(
        values_of(a).intersection(needed[a])
        if isinstance(a, Variable) and a in needed
        else values_of(a)
        for a in rule.left.arguments
    )
