"""Sets of values, finite or not, closed under union, intersection and subtraction."""

import operator
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from math import inf
from typing import NamedTuple

from .values import Number, Value, constant, spell, string

_Logic = Callable[[bool, bool], bool]
_Cut = tuple[Number | float, int]  # the point just below (0) or just above (1) a number
_Cuts = tuple[_Cut, ...]  # membership flips at each cut, starting from outside


class _Names(NamedTuple):
    """Some keys or, if inverted, all but those."""

    keys: frozenset[str] = frozenset()
    inverted: bool = False

    def has(self, key: str) -> bool:
        return (key in self.keys) != self.inverted

    def merge(self, other: "_Names", logic: _Logic) -> "_Names":
        inverted = logic(self.inverted, other.inverted)
        named = self.keys | other.keys
        keys = (key for key in named if logic(self.has(key), other.has(key)) != inverted)
        return _Names(frozenset(keys), inverted)


class ValueSet(NamedTuple):
    """A set of values. Equal sets are equal tuples."""

    constants: _Names = _Names()
    strings: _Names = _Names()
    whole: _Cuts = ()
    fractions: _Cuts = ()

    def has(self, value: Value) -> bool:
        key = value.key
        if isinstance(key, str):
            return (self.strings if key.startswith('"') else self.constants).has(key)
        return _inside(self.whole if isinstance(key, int) else self.fractions, (key, 0))

    def union(self, other: "ValueSet") -> "ValueSet":
        return _merge(self, other, operator.or_)

    def intersection(self, other: "ValueSet") -> "ValueSet":
        return _merge(self, other, operator.and_)

    def without(self, other: "ValueSet") -> "ValueSet":
        return _merge(self, other, operator.gt)

    @property
    def is_empty(self) -> bool:
        return self == NOTHING

    @property
    def has_numbers(self) -> bool:
        return bool(self.whole or self.fractions)

    @property
    def has_any_text(self) -> bool:
        return self.strings.inverted

    @property
    def size(self) -> int | None:
        """How many values there are, or None if there is no end to them."""
        if self.constants.inverted or self.strings.inverted:
            return None
        if any(low != high for low, high in _pairs(self.fractions)):
            return None
        if any(low == -inf or high == inf for low, high in _pairs(self.whole)):
            return None
        whole = sum(int(high) - int(low) for low, high in _pairs(self.whole))
        return whole + len(self.fractions) // 2 + len(self.constants.keys) + len(self.strings.keys)

    def named(self) -> list[Value]:
        """The constants and strings that the set names, whether to hold or to exclude them."""
        constants = map(constant, sorted(self.constants.keys))
        return [*constants, *(string(key[1:]) for key in sorted(self.strings.keys))]

    def members(self) -> Iterator[Value]:
        """The values of a finite set."""
        yield from self.named()
        for low, high in _pairs(self.whole):
            yield from (Value(n, str(n)) for n in range(int(low), int(high)))
        points = (low for low, _ in _pairs(self.fractions) if not isinstance(low, float))
        yield from (Value(point, spell(point)) for point in points)

    def bounds(self) -> list[Number]:
        """The numbers at which membership changes."""
        return [at for at, _ in self.whole + self.fractions if not isinstance(at, float)]


def only(values: Iterable[Value]) -> ValueSet:
    """The set of just these values."""
    keys = {value.key for value in values}
    names = {key for key in keys if isinstance(key, str)}
    strings = frozenset(key for key in names if key.startswith('"'))
    whole = {key for key in keys if isinstance(key, int)}
    fractions = sorted(key for key in keys if not isinstance(key, str | int))
    return ValueSet(
        _Names(frozenset(names - strings)),
        _Names(strings),
        tuple((n, 0) for n in sorted(whole ^ {n + 1 for n in whole})),
        tuple((point, side) for point in fractions for side in (0, 1)),
    )


def between(low: Number | None, high: Number | None, *, fractions: bool) -> ValueSet:
    """The numbers of a range, with both of its ends."""
    first = -inf if low is None else int(low) + (low > int(low))
    last = inf if high is None else int(high) - (high < int(high))
    whole = ((first, 0), (last + 1, 0)) if first <= last else ()
    if not fractions:
        return ValueSet(whole=whole)
    cuts = (-inf if low is None else low, 0), (inf if high is None else high, 1)
    # A whole number is no fraction, so both of its sides are one cut here.
    start, end = ((at, 0 if isinstance(at, int | float) else side) for at, side in cuts)
    return ValueSet(whole=whole, fractions=(start, end) if start < end else ())


def _pairs(cuts: _Cuts) -> Iterator[tuple[Number | float, Number | float]]:
    return ((low[0], high[0]) for low, high in zip(cuts[::2], cuts[1::2], strict=True))


def _inside(cuts: _Cuts, cut: _Cut) -> bool:
    return bisect_right(cuts, cut) % 2 == 1


def _merge_cuts(first: _Cuts, second: _Cuts, logic: _Logic) -> _Cuts:
    merged: list[_Cut] = []
    for cut in sorted({*first, *second}):
        if logic(_inside(first, cut), _inside(second, cut)) != (len(merged) % 2 == 1):
            merged.append(cut)
    return tuple(merged)


@lru_cache(maxsize=1 << 15)
def _merge(first: ValueSet, second: ValueSet, logic: _Logic) -> ValueSet:
    return ValueSet(
        first.constants.merge(second.constants, logic),
        first.strings.merge(second.strings, logic),
        _merge_cuts(first.whole, second.whole, logic),
        _merge_cuts(first.fractions, second.fractions, logic),
    )


NOTHING = ValueSet()
INT = between(None, None, fractions=False)
NUMBER = between(None, None, fractions=True)
TEXT = ValueSet(strings=_Names(inverted=True))
EVERYTHING = NUMBER._replace(constants=_Names(inverted=True), strings=TEXT.strings)
