"""Conditions and left sides to formulas.

A formula's bits depend on every constant that its values are compared with. So each condition is
first noted, and gives a function that makes its formula once all of them have been.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import cache
from typing import Literal

from pcru_studio.authoring.checks.field_uses import FieldUses
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.expansion.data_use import DataUse
from pcru_studio.engine.expressions.data import DataString, Datum, of_value
from pcru_studio.engine.expressions.scope import blank_scope
from pcru_studio.engine.grammar import expression as ex
from pcru_studio.engine.grammar.expression import OUTER, Expression, FieldName
from pcru_studio.engine.grammar.terms import Nonterminal, Variable
from pcru_studio.engine.grammar.value_set import ValueSet
from pcru_studio.engine.grammar.values import MISSING, Value
from pcru_studio.engine.records.fields import key_of
from pcru_studio.engine.syntax.expression_builder import constant_datum
from .formulas import ALWAYS, NEVER, Among, Formula, all_of, any_of
from .samples import PRESENT_BITS
from .tested import Argument, Bindings, PassedValue, TestedValue, unwrapped

Noted = Callable[[], Formula]

_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "=": "=", "!=": "!="}


class Translator:
    def __init__(self, use: DataUse, uses: FieldUses) -> None:
        self._use, self._grammar, self._uses = use, use.grammar, uses
        self._values: dict[object, TestedValue] = {}
        self._lets: dict[object, Noted] = {}
        self._blank = blank_scope()
        self._as_arguments = cache(_as_arguments)
        self._note_type = cache(_note_type)
        self._of_type = cache(self._bits_of_type)

    def value(
        self,
        written: Expression,
        within: TestedValue | None,
        bindings: Bindings,
        aspect: Literal["value", "truth", "order"] = "value",
    ) -> TestedValue:
        """The one object for an expression in a record, however it is reached."""
        expression = unwrapped(written, self._grammar)
        if isinstance(expression, ex.VariableName) and aspect == "value":  # noqa: SIM102
            if isinstance(passed := bindings[expression.name], PassedValue):
                return passed.value
        if within and isinstance(expression, ex.Member) and expression.of.text == OUTER:
            return self.value(expression.field, within.within, {}, aspect)
        own = {name: bindings[name] for name in variable_names(expression)} if bindings else {}
        text = "_".join(map(key_of, ex.field_path(expression))) or expression.text
        key = text, within, aspect, *own.items()
        if key not in self._values:
            self._values[key] = TestedValue(self._grammar, self._uses, written, within, own, aspect)
        return self._values[key]

    def condition(self, written: Expression, within: TestedValue | None, given: Bindings) -> Noted:
        if isinstance(written, FieldName):  # a let may use another many times over
            if (key := (written, within)) not in self._lets:
                self._lets[key] = cache(self._condition(written, within, {}))
            return self._lets[key]
        return self._condition(written, within, given)

    def left_side(self, left: Nonterminal, arguments: Sequence[Argument]) -> Noted:
        """That a rule takes some arguments. A repeated variable goes unchecked."""
        parts = [self._takes(*pair) for pair in zip(left.arguments, arguments, strict=True)]
        return lambda: all_of(part() for part in parts)

    def _takes(self, wanted: Value | Variable, given: Argument) -> Noted:
        if given is None:
            return lambda: ALWAYS
        if isinstance(given, Value):
            fits = wanted.key == given.key if isinstance(wanted, Value) else _has(wanted, given)
            return lambda: ALWAYS if fits else NEVER
        if isinstance(wanted, Variable):
            self._note_type(given.value, wanted.type.values)
            return lambda: Among(given.value, self._of_type(given, wanted.type.values))
        _note_value(given.value, wanted)
        return lambda: Among(given.value, self._as_arguments(given).get(wanted.key, (0, wanted))[0])

    def _bits_of_type(self, given: PassedValue, values: ValueSet) -> int:
        return sum(bits for bits, value in self._as_arguments(given).values() if values.has(value))

    def _condition(self, written: Expression, within: TestedValue | None, given: Bindings) -> Noted:
        match expression := unwrapped(written, self._grammar):
            case ex.Logic(parts, (operator, *_)):
                noted = [self.condition(part, within, given) for part in parts]
                return lambda: (all_of if operator == "and" else any_of)(each() for each in noted)
            case ex.Not((part,)):
                inner = self.condition(part, within, given)
                return lambda: inner().negated
        if (known := self._known(expression, given)) is not None:
            return lambda: ALWAYS if known[0] is True else NEVER
        match expression:
            case ex.FunctionCall((part,), "has"):
                value = self.value(part, within, given)
                value.may_be_missing = True
                return lambda: Among(value, PRESENT_BITS)
            case ex.Relating() if found := self._relating(expression, within, given):
                return found
        return _compared(self.value(written, within, given, "truth"), "=", ["true"])

    def _relating(
        self, relating: ex.Relating, within: TestedValue | None, given: Bindings
    ) -> Noted | None:
        (first, second), (operator,) = relating.parts, relating.operators
        ones, others = self._constants(first, given), self._constants(second, given)
        if operator.endswith("in"):
            operator = "=" if operator == "in" else "!="
            return _compared(self.value(first, within, given), operator, others) if others else None
        if ones or (not others and first.text > second.text):
            first, second, others, operator = second, first, ones, _MIRRORED[operator]
        if not others:
            pair = ex.Relating((first, second), ("=",))
            return _compared(self.value(pair, within, given, "order"), operator, [Decimal(0)])
        if others[1:] or (operator[0] in "<>" and isinstance(others[0], str)):
            return None
        return _compared(self.value(first, within, given), operator, others)

    def _constants(self, written: Expression, given: Bindings) -> list[Decimal | str]:
        """The value of a constant, or the items of a list of them. Anything else has none."""
        found: list[Decimal | str] = []
        datum = (self._known(unwrapped(written, self._grammar), given) or (None,))[0]
        for item in datum if isinstance(datum, list) else [datum]:
            if isinstance(item, DataString):
                found.append(item.amount if item.column and item.amount is not None else item.text)
            elif isinstance(item, bool | Decimal):
                found.append(item if isinstance(item, Decimal) else str(item).lower())
            else:
                return []
        return found

    def _known(self, expression: Expression, given: Bindings) -> tuple[Datum] | None:
        """The value of an expression that needs no data."""
        if isinstance(expression, ex.Constant):
            return (constant_datum(expression),) if expression.text != '""' else None
        variables = {}
        for part in expression.walk():
            if isinstance(part, FieldName):
                return None
            if isinstance(part, ex.VariableName):
                if not isinstance(value := given[part.name], Value):
                    return None
                variables[part.name] = value
        if isinstance(expression, ex.VariableName):
            return (of_value(variables[expression.name], expression.name),)
        try:
            return (self._use.evaluator.value(expression, self._blank, variables),)
        except PcruError:
            return None


def variable_names(expression: Expression) -> list[str]:
    return [part.name for part in expression.walk() if isinstance(part, ex.VariableName)]


def _compared(value: TestedValue, operator: str, constants: Sequence[Decimal | str]) -> Noted:
    named = [value.note(constant) for constant in constants]
    value.is_ordered |= operator[0] in "<>"
    value.may_be_negative |= operator == "<" and named == [0]

    def formula() -> Formula:
        samples = value.samples
        if operator[0] in "<>" and isinstance(named[0], Decimal):
            return Among(value, samples.ordered(operator, named[0]))
        equal = sum({*map(samples.bit, named)})
        return Among(value, equal if operator == "=" else PRESENT_BITS & ~equal)

    return formula


def _has(variable: Variable, value: Value) -> bool:
    return variable.type.values.has(value)


def _note_value(value: TestedValue, named: Value) -> None:
    if named == MISSING:
        value.may_be_missing = True
    else:
        value.note(named.text if isinstance(named.key, str) else Decimal(named.key))


def _note_type(value: TestedValue, values: ValueSet) -> None:
    for named in values.named():
        if named != MISSING or not values.constants.inverted:
            _note_value(value, named)
    for bound in values.bounds():
        value.note(Decimal(bound))
    if values.has_numbers and not values.has_any_text and not value.numbers:
        value.note(Decimal(1))


def _as_arguments(given: PassedValue) -> dict[object, tuple[int, Value]]:
    """The bits of the samples that give each argument, by its key."""
    bits: defaultdict[object, int] = defaultdict(int)
    values = {}
    for at, text in enumerate(given.value.samples.texts):
        value = given.reader.read(text)
        bits[value.key] |= 1 << at
        values[value.key] = value
    return {key: (bits[key], value) for key, value in values.items()}
