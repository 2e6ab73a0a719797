"""Telling when two inputs have forests of one shape, so that a proof for one serves for both.

A rule sees an input only through its expressions and its arguments. Where those come out alike,
and the printed values differ in nothing that the guarantee is about, so do the verdicts.
"""

from collections.abc import Callable, Hashable
from functools import partial

from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.expansion.data_use import DataUse
from pcru_studio.engine.expansion.forms import Form
from pcru_studio.engine.expressions.data import as_text, is_present
from pcru_studio.engine.expressions.scope import RecordScope
from pcru_studio.engine.grammar.expression import Expression
from pcru_studio.engine.grammar.terms import (
    Computed,
    DataText,
    Item,
    Nonterminal,
    Repeat,
    Terminal,
    VerbatimText,
    flattened,
)
from pcru_studio.engine.grammar.values import MISSING, Value

_Test = Callable[[RecordScope], Hashable]


class AlikeInputs:
    def __init__(self, use: DataUse, plain: Callable[[str], str]) -> None:
        """`plain` gives one spelling to the values that the guarantee cannot tell apart."""
        self._use, self._plain, grammar = use, plain, use.grammar
        rules = grammar.rules
        items = [item for rule in rules for item in flattened(rule.right)]
        with_variables = [each for rule in rules for each in rule.computed if each.reads]
        # A list's items, and what is computed from both a variable and a field, vary too widely.
        self._applies = not (
            any(isinstance(item, Repeat) and item.source for item in items)
            or any(each.reads_fields for each in with_variables)
        )
        variables = [rule.left.variables() for rule in rules]
        self._is_only_matched = not (
            with_variables
            or any(len(set(own)) < len(own) for own in variables)
            or any(isinstance(item, Terminal) and item.is_relation for item in items)
        )
        self._types = list({each.type.values for own in variables for each in own})
        self._named = {MISSING.key, *(value.key for value in grammar.named_values)}
        self._tests: dict[Hashable, _Test] = {}
        for rule in rules:
            for condition in rule.guard.conditions if rule.guard else ():
                self._add(condition, "holds", self._truth)
        for item in items:
            if isinstance(item, Terminal):
                for variable in item.variables():
                    self._add(variable, "prints", self._printed)
            elif isinstance(item, Nonterminal):
                for at, argument in enumerate(item.arguments):
                    self._add(
                        argument, (item.relation, at), partial(self._handed, item.relation, at)
                    )

    def key(self, form: Form) -> Hashable:
        """Equal for inputs that are alike. None if that cannot be told."""
        if not self._applies or any(scope.outer for scope in form.scopes):
            return None
        try:
            records = [
                (self._use.required(top), *(test(top) for test in self._tests.values()))
                for top in form.tops
            ]
        except PcruError:  # a bad cell matters only if a text needs it
            return None
        return tuple(map(self._item, form.items)), form.owners, form.said, *records

    def _add(
        self, value: object, role: Hashable, test: Callable[[Expression, RecordScope], Hashable]
    ) -> None:
        if isinstance(value, Computed) and not value.reads:
            self._tests[value.name, role] = partial(test, value.expression)

    def _truth(self, expression: Expression, scope: RecordScope) -> Hashable:
        """A field alone is there or not after `says`, and is true or not after `when`."""
        value = self._use.evaluator.value(expression, scope)
        if value is None or isinstance(value, bool):
            return value
        try:
            return is_present(value), self._use.evaluator.holds(expression, scope)
        except PcruError:
            return is_present(value), None

    def _printed(self, expression: Expression, scope: RecordScope) -> Hashable:
        value = self._use.evaluator.value(expression, scope)
        text = as_text(value, self._use.grammar.language)
        return text if getattr(value, "verbatim", False) or not text else (self._plain(text),)

    def _handed(self, relation: str, at: int, given: Expression, scope: RecordScope) -> Hashable:
        value = self._use.evaluator.value(given, scope)
        return self._value(
            self._use.argument(relation, at).of_datum(value, self._use.grammar.language)
        )

    def _item(self, item: Item) -> Hashable:
        if isinstance(item, Nonterminal):
            own = (self._value(a) if isinstance(a, Value) else a for a in item.arguments)
            return item.relation, *own
        if not isinstance(item, Terminal):
            return item
        return tuple(
            (self._plain(p),) if isinstance(p, DataText) and type(p) is not VerbatimText else p
            for p in item.parts
        )

    def _value(self, value: Value) -> Hashable:
        if not self._is_only_matched or value.key in self._named:
            return value
        return self._plain(value.text), *(values.has(value) for values in self._types)
