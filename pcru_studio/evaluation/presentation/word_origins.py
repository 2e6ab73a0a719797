"""The data that each word of a generated text comes from."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache

from pcru_studio.engine.expansion.forms import Form
from pcru_studio.engine.expressions.origins import (
    NO_ORIGINS,
    DataOrigin,
    OriginFinder,
    Origins,
    TracedVariables,
    joined,
)
from pcru_studio.engine.expressions.scope import RecordScope
from pcru_studio.engine.grammar.terms import (
    Computed,
    Item,
    Nonterminal,
    Repeat,
    Rule,
    Terminal,
    Variable,
    nonterminals,
)
from pcru_studio.engine.grammar.values import Value
from pcru_studio.engine.model.generator import Model
from pcru_studio.engine.model.realisation import Realisation
from pcru_studio.engine.model.situations import situations
from .line_origins import line_origins


def word_origins(
    model: Model, form: Form, realised: Realisation, is_given: Callable[[Origins], object]
) -> list[Origins]:
    """For each word, what it prints or else what decided its rule, or a rule above.

    A reason counts only if it `is_given`: a missing value is nothing to point at.
    """
    return _Tracer(model, form, realised, is_given).words()


class _Tracer:
    def __init__(
        self, model: Model, form: Form, realised: Realisation, is_given: Callable[[Origins], object]
    ) -> None:
        self._grammar, self._form, self._realised = model.grammar, form, realised
        self._is_given, self._finder = is_given, OriginFinder(model.grammar)
        self._situations = situations(model.expander, form, realised)
        self._told_apart = cache(self._arguments_told_apart)
        self._variables: list[TracedVariables] = []  # of each choice
        self._behind: list[Origins] = []
        self._lists: dict[tuple[int, Repeat, RecordScope], Origins] = {}
        if self._grammar.input:
            self._given = line_origins(self._finder, self._grammar.input, form)
        else:
            self._given = [
                [frozenset([DataOrigin(at, str(n))]) for n in range(len(_arguments(item)))]
                for at, item in enumerate(form.items)
            ]

    def words(self) -> list[Origins]:
        pairs = list(zip(self._form.items, self._given, strict=True))
        tops = [given for item, given in pairs if isinstance(item, Nonterminal)]
        for number in range(len(self._realised.choices)):
            self._add_choice(number, tops)
        worded = (joined(own) for item, own in pairs if type(item) is Terminal and any(item.parts))
        return [
            next(worded, NO_ORIGINS) if word.choice is None else self._of_word(at, word.choice)
            for at, word in enumerate(self._realised.words)
        ]

    def _add_choice(self, number: int, tops: Sequence[Sequence[Origins]]) -> None:
        choice, (scope, values) = self._realised.choices[number], self._situations.choices[number]
        if (parent := choice.parent) is None:
            arguments, above = tops[choice.position], self._finder.items.get(scope, NO_ORIGINS)
        else:
            call = list(nonterminals(self._rule(parent).right))[choice.position]
            arguments = [self._of(each, scope, parent) for each in call.arguments]
            above = self._around(parent, scope)
        rule = self._rule(number)
        passed: dict[str, Origins] = {}
        for pattern, origins in zip(rule.left.arguments, arguments, strict=True):
            if isinstance(pattern, Variable):
                passed[pattern.name] = passed.get(pattern.name, NO_ORIGINS) | origins
        self._variables.append(TracedVariables(values, passed))
        self._enter_lists(number, rule.right, scope)
        deciding = [arguments[at] for at in self._told_apart(choice.rule)]
        for other in self._deciding_rules(rule):
            # Another rule has its own names for the arguments, and no values for them here.
            for each in other.guard.conditions if other.guard else ():
                if other is rule or not each.reads:
                    deciding.append(self._of(each, scope, number))
                else:
                    patterns = zip(other.left.arguments, arguments, strict=True)
                    deciding += (own for pattern, own in patterns if pattern in each.reads)
        self._behind.append(found if self._is_given(found := joined(deciding)) else above)

    def _of_word(self, at: int, choice: int) -> Origins:
        (terminal, repeats), scope = self._realised.sources[at], self._situations.words[at]
        if terminal is None:
            return self._lists.get((choice, repeats[-1], scope), NO_ORIGINS)
        printed = joined(self._of(each, scope, choice) for each in terminal.variables())
        return printed or self._around(choice, scope)

    def _around(self, choice: int, scope: RecordScope) -> Origins:
        """What is behind a part of a rule that has no data of its own."""
        is_item = scope != self._situations.choices[choice].scope
        return (is_item and self._finder.items.get(scope)) or self._behind[choice]

    def _of(self, value: Value | Variable, scope: RecordScope, choice: int) -> Origins:
        variables = self._variables[choice]
        if isinstance(value, Computed):
            read = {each.name: variables.values[each.name] for each in value.reads}
            return self._finder.of(value.expression, scope, variables._replace(values=read))
        return variables.origins.get(getattr(value, "name", ""), NO_ORIGINS)

    def _enter_lists(self, choice: int, right: Iterable[Item], scope: RecordScope) -> None:
        values = self._variables[choice].values
        for repeat in (item for item in right if isinstance(item, Repeat)):
            items = [scope]
            if source := repeat.source:
                read = {each.name: values[each.name] for each in source.reads}
                items = self._finder.evaluator.item_scopes(source.expression, scope, read)
                self._lists[choice, repeat, scope] = whole = self._of(source, scope, choice)
                self._finder.enter(items, whole)
            for item in items:
                self._enter_lists(choice, repeat.right, item)

    def _rule(self, choice: int) -> Rule:
        return self._grammar.rules[self._realised.choices[choice].rule]

    def _deciding_rules(self, rule: Rule) -> Sequence[Rule]:
        """An `otherwise` rule is decided by the conditions of the others."""
        is_last_resort = rule.is_otherwise
        return self._grammar.rules_of(rule.left.relation) if is_last_resort else [rule]

    def _arguments_told_apart(self, index: int) -> list[int]:
        """The positions at which a rule takes fewer values than its relation does."""
        left = self._grammar.rules[index].left

        def positions() -> Iterator[int]:
            for at, pattern in enumerate(left.arguments):
                if not isinstance(pattern, Variable) or left.arguments.count(pattern) > 1:
                    yield at
                    continue
                taken = self._grammar.argument_type(left.relation, at)
                if not taken.without(pattern.type.values).is_empty:
                    yield at

        return list(positions())


def _arguments(item: Item) -> Sequence[object]:
    return item.arguments if isinstance(item, Nonterminal) else ()
