"""Rules with conditions, expressions or repeats, which are settled before they enter a forest."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from functools import cached_property

from pcru_studio.engine.errors import InputError, LimitError
from pcru_studio.engine.expressions.data import DataString, as_text, is_present
from pcru_studio.engine.expressions.evaluator import NO_VARIABLES
from pcru_studio.engine.expressions.explaining import Explainer
from pcru_studio.engine.expressions.formats import list_separators
from pcru_studio.engine.expressions.reading import Said
from pcru_studio.engine.expressions.scope import RecordScope, blank_scope
from pcru_studio.engine.grammar.expression import Relating
from pcru_studio.engine.grammar.terms import (
    NO_SPACE,
    Computed,
    Item,
    Nonterminal,
    Repeat,
    Rule,
    Terminal,
    Variable,
    VerbatimText,
    nonterminals,
    plain_variables,
)
from pcru_studio.engine.grammar.values import MISSING, Value, string
from pcru_studio.engine.writing.words import Word
from .compiled import FORM, CompiledRule, Symbol, Values
from .data_use import DataUse

MAX_COMPUTED = 20_000  # uses, for one input, of rules that compute arguments from their own

_UNKNOWN = object()

Register = Callable[[str, list[CompiledRule]], None]
"""Takes a hidden relation and its rules."""


def refuse_endless(compiled: CompiledRule, uses: int) -> None:
    if uses > MAX_COMPUTED:
        raise LimitError(
            f"{compiled.rule.text} computes new arguments over the limit of {MAX_COMPUTED:,} "
            "times. Does its recursion end?"
        )


def is_hidden(relation: str) -> bool:
    return " " in relation


class DataRule(CompiledRule):
    is_simple = False

    def __init__(
        self, index: int, rule: Rule, use: DataUse, register: Register, first_call: int = 0
    ) -> None:
        self.use, self.hidden = use, is_hidden(rule.left.relation)
        self.otherwise = rule.is_otherwise
        self._targets: dict[str, tuple[str, int]] = {}  # of each computed argument
        self.calls: list[int] = []  # each child's place among the author's nonterminals
        right: list[Nonterminal | Terminal] = []
        for at, item in enumerate(rule.right):
            if isinstance(item, Repeat):
                name = f"{rule.left.relation} {index}.{at}"
                right.append(_repeat_call(name, item, index, use, register, first_call))
            else:
                right.append(self._with_own_names(item, at))
            if not isinstance(item, Terminal):
                self.calls.append(first_call)
                first_call += sum(1 for _ in nonterminals([item]))
        used = (variable for item in right for variable in item.variables())
        self.computed = list({v.name: v for v in used if isinstance(v, Computed)}.values())
        super().__init__(index, rule, right)
        self.scoped = [is_hidden(name) or name in use.reading for name, _ in self.children]
        self._below = [(*c, own) for c, own in zip(self.children, self.scoped, strict=True)]
        self.computes_arguments = any(c.reads and c.name in self._targets for c in self.computed)
        self.conditions = rule.guard.conditions if rule.guard else ()
        read = plain_variables([*self.conditions, *self.computed])
        self.tested = list(dict.fromkeys(read))  # the variables that its expressions read
        when = rule.guard and rule.guard.when
        self._tests = [(c, _key("when" if c is when else "says", c)) for c in self.conditions]
        self._values = [(c, "" if c.name in self._targets else _key("", c)) for c in self.computed]

    def variables(self, pool: Values) -> dict[str, Value]:
        return {variable.name: self.value(pool, variable) for variable in self.tested}

    def completed(self, pool: Values, scope: RecordScope | None) -> Values | None:
        if not self._tests and not self._values:
            return pool
        scope = scope or blank_scope()
        variables = self.variables(pool) if self.tested else NO_VARIABLES
        # Many rules ask the same of one record.
        known = self.use.evaluator.memo(scope)
        for condition, key in self._tests:
            if (holds := known.get(key)) is None:
                holds = self.holds(condition, scope, variables)
                if key:
                    known[key] = holds
            if not holds:
                return None
        values, fault = [], None
        for each, key in self._values:
            if (value := known.get(key, _UNKNOWN)) is _UNKNOWN:
                try:
                    value = self.compute(each, scope, variables)
                except InputError as error:  # which is no fault if the rule is a dead end anyway
                    fault = fault or error
                    continue
                if key:
                    known[key] = value
            if value is None:
                return None
            values.append(value)
        if fault:
            raise fault
        return (*pool, *values)

    def why_not(self, pool: Values, scope: RecordScope) -> str:
        """Why `completed` gives None, or "" if it does not."""
        variables = self.variables(pool)
        explainer = Explainer(self.use.grammar, scope, variables)
        try:
            for condition in self.conditions:
                if not self.holds(condition, scope, variables):
                    return explainer.why_false(condition.expression)
            for each in self.computed:
                with suppress(InputError):  # a missing value is the better reason
                    if self.compute(each, scope, variables) is None:
                        return explainer.why_missing(each.expression)
            self.completed(pool, scope)
            return ""
        except InputError as error:
            return str(error).removesuffix(".")

    def why_missing_arguments(self, pool: Values, scope: RecordScope) -> list[str]:
        variables = self.variables(pool)
        explainer = Explainer(self.use.grammar, scope, variables)
        handed = (each for each in self.computed if each.name in self._targets)
        return [
            explainer.why_missing(each.expression)
            for each in handed
            if self.compute(each, scope, variables) == MISSING
        ]

    def holds(
        self, condition: Computed, scope: RecordScope, variables: Mapping[str, Value]
    ) -> bool:
        given = _read_by(condition, variables) if condition.reads else NO_VARIABLES
        evaluator, expression = self.use.evaluator, condition.expression
        if self.rule.guard and condition is not self.rule.guard.when:  # noqa: SIM102
            if not isinstance(expression, Relating):
                return is_present(evaluator.value(expression, scope, given))
        return evaluator.holds(expression, scope, given)

    def compute(
        self, computed: Computed, scope: RecordScope, variables: Mapping[str, Value]
    ) -> Value | None:
        """An argument's value, or a placeholder's, which is None if there is nothing to print."""
        given = _read_by(computed, variables) if computed.reads else NO_VARIABLES
        datum = self.use.evaluator.value(computed.expression, scope, given)
        language = self.use.grammar.language
        if target := self._targets.get(computed.name):
            return self.use.argument(*target).of_datum(datum, language)
        if not (text := as_text(datum, language)):
            return None
        if isinstance(datum, DataString) and datum.verbatim:
            return string(VerbatimText(text))
        amount = datum.amount if isinstance(datum, DataString) else datum
        return Value(amount, str(text)) if isinstance(amount, Decimal) else string(str(text))

    def below(self, pool: Values, scope: RecordScope | None) -> list[Symbol]:
        return [(name, get(pool), scope if scoped else None) for name, get, scoped in self._below]

    def fields(self, scope: RecordScope | None) -> tuple[int, int] | None:
        """The `say` fields that it says, and those of them that its `says` covers below it too.

        None if it prints one twice.
        """
        if scope is None or not self._said:
            return 0, 0
        printed, hidden = self._said
        covered = (self.use.fields(hidden, scope) or 0) if hidden else 0
        for source, own in self._selections:
            if self._is_empty(source, scope):
                hidden = hidden + own
        shown = self.use.fields([s for s in printed if s not in hidden], scope)
        return None if shown is None else (shown | covered, covered)

    @cached_property
    def _selections(self) -> list[tuple[Computed, list[Said]]]:
        """The lists after `each`, which say nothing if no item is selected, with their fields."""
        repeats = (i for i in self.rule.right if isinstance(i, Repeat) and i.keyword == "each")
        return [
            (r.source, self.use.printed([r])) for r in repeats if r.source and not r.source.reads
        ]

    def _is_empty(self, source: Computed, scope: RecordScope) -> bool:
        with suppress(InputError):
            return not is_present(self.use.evaluator.value(source.expression, scope))
        return False

    def may_say(self, fields: int) -> bool:
        return any(self.use.bit[said.key] & fields for own in self._said or () for said in own)

    @cached_property
    def _said(self) -> tuple[list[Said], list[Said]] | None:
        printed, claimed = self.use.printed(self.rule.right), self.use.claimed(self.rule)
        return (printed, claimed) if printed or claimed else None

    def _with_own_names(self, item: Nonterminal | Terminal, at: int) -> Nonterminal | Terminal:
        """One expression may give different values to arguments of different types."""
        if isinstance(item, Terminal):
            return item
        arguments = list(item.arguments)
        for position, argument in enumerate(arguments):
            if isinstance(argument, Computed):
                arguments[position] = replace(argument, name=(name := f"{at} {position}"))
                self._targets[name] = item.relation, position
        return Nonterminal(item.relation, tuple(arguments))


class ListRule(CompiledRule):
    """Expands `{each ...}` or `{list ...}` into its right side, once for each item."""

    is_simple, hidden = False, True
    repeat: Repeat

    def __init__(self, index: int, left: Nonterminal, repeat: Repeat, body: str, use: DataUse):
        super().__init__(index, Rule(left, ()))
        self.repeat, self.body, self.use = repeat, body, use

    def variables(self, pool: Values) -> dict[str, Value]:
        assert self.repeat.source
        return {variable.name: self.value(pool, variable) for variable in self.repeat.source.reads}

    def items(self, variables: Mapping[str, Value], scope: RecordScope) -> list[RecordScope]:
        assert self.repeat.source
        return self.use.evaluator.item_scopes(self.repeat.source.expression, scope, variables)

    def completed(self, pool: Values, scope: RecordScope | None) -> Values | None:
        size = len(self.items(self.variables(pool), scope or blank_scope()))
        return (*pool, Value(size, "")) if size or self.repeat.keyword == "each" else None

    def why_not(self, pool: Values, scope: RecordScope) -> str:
        assert self.repeat.source
        try:
            if self.completed(pool, scope) is not None:
                return ""
        except InputError as error:
            return str(error).removesuffix(".")
        explainer = Explainer(self.use.grammar, scope, self.variables(pool))
        return explainer.why_missing(self.repeat.source.expression)

    def below(self, pool: Values, scope: RecordScope | None) -> list[Symbol]:
        items = self.items(self.variables(pool), scope or blank_scope())
        return [(self.body, pool[:-1], item) for item in items]

    def separators(self, size: int) -> list[Word | None]:
        """What stands before each item."""
        if self.repeat.keyword == "each" or size < 2:
            return [None] * size
        between = list_separators(size, self.repeat.conjunction, self.use.grammar.language)
        return [None, *(Word((NO_SPACE + text + NO_SPACE,)) for text in between)]

    def template(self, pool: Values) -> list[Word | None]:
        return [word for _, word in self.placed_template(pool)]

    def placed_template(self, pool: Values) -> list[tuple[Terminal | None, Word | None]]:
        placed: list[tuple[Terminal | None, Word | None]] = []
        for word in self.separators(int(pool[-1].key)):
            placed += [(None, word), (None, None)] if word else [(None, None)]
        return placed


class FormRule(CompiledRule):
    """The rule of an input, whose nonterminals may each have another record."""

    def __init__(self, items: tuple[Item, ...], scopes: Sequence[RecordScope | None] = ()) -> None:
        super().__init__(FORM, Rule(Nonterminal("Input"), items))
        self.scopes = scopes or [None] * len(self.children)
        self.is_simple = not any(scopes)

    def below(self, pool: Values, scope: RecordScope | None) -> list[Symbol]:
        pairs = zip(self.children, self.scopes, strict=True)
        return [(relation, getter(pool), own) for (relation, getter), own in pairs]


def _read_by(computed: Computed, variables: Mapping[str, Value]) -> dict[str, Value]:
    return {variable.name: variables[variable.name] for variable in computed.reads}


def _key(use: str, computed: Computed) -> str:
    """What a record remembers a result by, or "" if it depends on the rule's variables too."""
    return "" if computed.reads else f"\n{use} {computed.expression.text}"


def _repeat_call(
    name: str, repeat: Repeat, index: int, use: DataUse, register: Register, first_call: int
) -> Nonterminal:
    """The hidden nonterminal for a repeat. It takes the variables that are used inside."""
    variables: tuple[Variable, ...] = tuple(dict.fromkeys(plain_variables(repeat.variables())))
    whole, body = Nonterminal(name, variables), Nonterminal(f"{name} body", variables)
    register(body.relation, [DataRule(index, Rule(body, repeat.right), use, register, first_call)])
    rules: list[CompiledRule] = [ListRule(index, whole, repeat, body.relation, use)]
    if not repeat.source:
        # A lone nonterminal needs no step of its own, which saves a third of the forest.
        first = repeat.right[0]
        is_lone = len(repeat.right) == 1 and type(first) is Nonterminal and not first.arguments
        rights = (), (first if is_lone else body, whole)
        rules = [DataRule(index, Rule(whole, right), use, register, first_call) for right in rights]
        for rule in rules:
            rule.repeat = repeat
    register(name, rules)
    return whole
