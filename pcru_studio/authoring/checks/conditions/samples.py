"""The values that a tested value may take, as far as a grammar's conditions tell them apart."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from decimal import Decimal
from itertools import pairwise
from math import ceil, floor

from pcru_studio.engine.expressions.data import DataString, Datum, is_present, plain_digits, settled
from pcru_studio.engine.grammar.lexicon import text_key

MISSING_BIT, OTHER_BIT = 1, 2
PRESENT_BITS = ~MISSING_BIT

_FIRST = 2  # the place of the first number


class Samples:
    """A bit each for the missing value, an unnamed string, the numbers, and the named strings.

    The numbers are those that are named, and one from each stretch before, between and after.
    """

    def __init__(self, numbers: Iterable[Decimal], strings: Mapping[str, str]) -> None:
        self._points = sorted(numbers)
        self.numbers = _with_stretches(self._points)
        first = _FIRST + len(self.numbers)
        self._strings = {key: 1 << at for at, key in enumerate(strings, first)}
        other = "something else" if "other" in strings else "other"
        self.texts = ["", other, *map(plain_digits, self.numbers), *strings.values()]
        self.number_bits = (1 << first) - (1 << _FIRST)
        self.string_bits = (1 << len(self.texts)) - (1 << first)
        self.possible = (1 << len(self.texts)) - 1
        self.likely = self.possible  # those that an author would want to hear of

    def bit(self, datum: Datum) -> int:
        if not is_present(datum):
            return MISSING_BIT
        amount = datum.amount if isinstance(datum, DataString) else datum
        if isinstance(datum, DataString | bool):
            text = datum.text if isinstance(datum, DataString) else str(datum)
            if found := self._strings.get(text_key(text)):
                return found
        if not isinstance(amount, Decimal) or not self._points:
            return OTHER_BIT
        at = bisect_left(self._points, amount := settled(amount))
        return 1 << _FIRST + 2 * at + (self._points[at : at + 1] == [amount])

    def ordered(self, operator: str, amount: Decimal) -> int:
        """The numbers that are `<`, `<=`, `>` or `>=` a named one."""
        own = self.bit(amount)
        below = own - 1 & self.number_bits
        side = below if operator[0] == "<" else self.number_bits & ~below & ~own
        return side | own if operator.endswith("=") else side

    def numbers_that(self, *, whole: bool, least: int | None) -> int:
        fitting = (
            at
            for at, amount in enumerate(self.numbers, _FIRST)
            if (not whole or amount == int(amount)) and (least is None or amount >= least)
        )
        return sum(1 << at for at in fitting)

    def best_first(self, bits: int) -> list[int]:
        """The places of some samples: named ones first, and the missing value last."""
        places = [at for at in range(len(self.texts)) if bits >> at & 1]
        is_stretch = range(_FIRST, _FIRST + len(self.numbers), 2).__contains__
        return sorted(places, key=lambda at: (at < _FIRST, is_stretch(at), not at))

    def amount(self, place: int) -> Decimal | None:
        return self.numbers[place - _FIRST] if self.number_bits >> place & 1 else None


def _with_stretches(points: list[Decimal]) -> list[Decimal]:
    if not points:
        return []
    numbers = [Decimal(ceil(points[0]) - 1)]
    for low, high in pairwise(points):
        whole = Decimal(floor(low) + 1 if high > 0 else ceil(high) - 1)
        numbers += low, whole if low < whole < high else (low + high) / 2
    return [*numbers, points[-1], Decimal(floor(points[-1]) + 1)]
