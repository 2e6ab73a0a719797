"""Sets of values as the bits of an integer, which makes a pass over every rule quick."""

from bisect import bisect_left
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise
from math import ceil, floor

from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.input_line import Template
from pcru_studio.engine.grammar.terms import Variable
from pcru_studio.engine.grammar.value_set import INT, ValueSet
from pcru_studio.engine.grammar.values import MISSING, Number, Value, constant, spell, string

_ANY_TEXT, _ANY_CONSTANT = string("any text"), constant("anything")
_HALF = Decimal("0.5")


class ValueBits:
    """A bit for each value that the grammar names, and one for each stretch between them."""

    def __init__(self, grammar: Grammar) -> None:
        templates = grammar.input.templates() if grammar.input else ()
        given = (a for template in templates for a in template.arguments if isinstance(a, Value))
        named = {v.key: v for v in (*grammar.named_values, *given, MISSING)}
        bounds = (bound for each in grammar.types.values() for bound in each.values.bounds())
        numbers = _around({0, *bounds, *(key for key in named if not isinstance(key, str))})
        self._whole = [(n, 0) for n in numbers if isinstance(n, int)]
        self._fractions = [(n, 0) for n in numbers if not isinstance(n, int)]
        in_order = sorted(numbers, key=lambda n: not isinstance(n, int))
        names = [value for value in named.values() if isinstance(value.key, str)]
        amounts = (named.get(n) or Value(n, spell(n)) for n in in_order)
        self._values = [*amounts, *names, _ANY_TEXT, _ANY_CONSTANT]
        self._places = {value.key: at for at, value in reversed([*enumerate(self._values)])}
        self._sets: dict[ValueSet, int] = {}
        self.everything = (1 << len(self._values)) - 1
        self.missing = self.of(MISSING)
        self.any_text = 1 << len(self._values) - 2
        first = len(numbers)
        self._strings = sum(1 << at for at, v in enumerate(self._values) if v.is_string)
        self._constants = self.everything >> first << first & ~self._strings
        self._positive = self.of_set(INT) >> self._places[1] << self._places[1]

    def of(self, argument: Value | Variable) -> int:
        if isinstance(argument, Value):
            return 1 << self._places[argument.key]
        return self.of_set(argument.type.values)

    def of_set(self, values: ValueSet) -> int:
        """The bits of a set, which must be made of the grammar's own types and values."""
        if values not in self._sets:
            bits = self._constants if values.constants.inverted else 0
            bits |= self._strings if values.strings.inverted else 0
            for key in (*values.constants.keys, *values.strings.keys):
                bits ^= 1 << self._places[key]
            for cuts, points, first in (
                (values.whole, self._whole, 0),
                (values.fractions, self._fractions, len(self._whole)),
            ):
                for cut in cuts:
                    bits ^= ((1 << len(points)) - (1 << bisect_left(points, cut))) << first
            self._sets[values] = bits
        return self._sets[values]

    def of_template(self, template: Template) -> tuple[int, ...]:
        """The values that the input line can give as each argument."""
        arguments = template.arguments
        return tuple(self.of(a) if isinstance(a, Value) else self.everything for a in arguments)

    def example(self, bits: int) -> Value:
        """The most ordinary member: a positive whole number if there is one, and `n` last."""
        return self._values[next(ones(bits & self._positive or bits & ~self.missing or bits))]

    def holes(self, bits: int) -> int:
        """The whole numbers that a set leaves out between its least and its greatest."""
        whole = bits & self.of_set(INT)
        return ((1 << whole.bit_length()) - (whole & -whole)) & ~whole if whole else 0


def ones(bits: int) -> Iterator[int]:
    """The places of the bits that are set, lowest first."""
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def _around(points: set[Number]) -> list[Number]:
    """The points in order, with a whole number and a fraction on each side of every one."""
    near = sorted({*points, *(floor(p) + 1 for p in points), *(ceil(p) - 1 for p in points)})
    between = (a + min(_HALF, Decimal(b - a) / 2) for a, b in pairwise(near))
    return sorted({*near, *between, near[0] - _HALF, near[-1] + _HALF})
