"""Conditions as formulas over tested values, and the search for values that meet one.

Tested values count as unrelated, even `a` and `a + 1`. So a formula with no solution can never
hold, but a solution is only a guess until an input has been made of it.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from typing import NamedTuple

from .tested import TestedValue

Solution = dict[TestedValue, int]
"""For some tested values, the samples that each may be, as bits."""

Allowed = Callable[[TestedValue], int]

_MAX_STEPS = 20_000  # for one search
_MAX_TOTAL = 80_000


class Among(NamedTuple):
    value: TestedValue
    bits: int

    @property
    def negated(self) -> "Among":
        return Among(self.value, ~self.bits)


class Junction:
    """All of its parts, or else any of them."""

    def __init__(self, is_all: bool, parts: "tuple[Formula, ...]") -> None:
        self.is_all, self.parts = is_all, parts

    @cached_property
    def negated(self) -> "Formula":
        return _joined(not self.is_all, (part.negated for part in self.parts))


Formula = Among | Junction

ALWAYS, NEVER = Junction(True, ()), Junction(False, ())


def all_of(parts: Iterable[Formula]) -> Formula:
    return _joined(True, parts)


def any_of(parts: Iterable[Formula]) -> Formula:
    return _joined(False, parts)


def _joined(is_all: bool, parts: Iterable[Formula]) -> Formula:
    neutral, decisive = (ALWAYS, NEVER) if is_all else (NEVER, ALWAYS)
    bits: Solution = {}
    others: dict[Formula, None] = {}
    for whole in parts:
        if whole is decisive:
            return decisive
        is_alike = isinstance(whole, Junction) and whole.is_all == is_all
        for part in whole.parts if isinstance(whole, Junction) and is_alike else (whole,):
            if isinstance(part, Junction):
                others[part] = None
            elif is_all:
                bits[part.value] = bits.get(part.value, -1) & part.bits
            else:
                bits[part.value] = bits.get(part.value, 0) | part.bits
    kept: tuple[Formula, ...] = (*map(Among, bits, bits.values()), *others)
    return Junction(is_all, kept) if kept[1:] else kept[0] if kept else neutral


def values_in(formula: Formula) -> list[TestedValue]:
    found: dict[TestedValue, None] = {}
    pending, seen = [formula], set()
    for part in pending:
        if isinstance(part, Among):
            found[part.value] = None
        elif part not in seen:
            seen.add(part)
            pending += part.parts
    return list(found)


def without(formula: Formula, is_left_out: Callable[[TestedValue], bool]) -> Formula:
    """A formula in which every test of some values holds."""

    @cache
    def kept(part: Formula) -> Formula:
        if isinstance(part, Among):
            return ALWAYS if is_left_out(part.value) else part
        return _joined(part.is_all, map(kept, part.parts))

    return kept(formula)


class Solver:
    """Splits on one comparison at a time. Past its limits it finds nothing more."""

    def __init__(self) -> None:
        self._steps = 0
        self._gave_up = False

    def solutions(
        self, formula: Formula, allowed: Allowed, given: Solution | None = None
    ) -> Iterator[Solution]:
        pending = [(formula, given or {})]
        limit, self._gave_up = min(self._steps + _MAX_STEPS, _MAX_TOTAL), False
        while pending:
            if self._steps > limit:
                self._gave_up = True
                return
            formula, known = pending.pop()
            formula = self._given(formula, known, allowed, {})
            if formula is ALWAYS:
                yield known
            elif formula is not NEVER:
                pending += ((formula, known | more) for more in _cases(formula, known, allowed))

    def is_impossible(self, formula: Formula) -> bool:
        found = next(self.solutions(formula, lambda value: value.samples.possible), None)
        return found is None and not self._gave_up

    def _given(
        self, formula: Formula, known: Solution, allowed: Allowed, done: dict[Formula, Formula]
    ) -> Formula:
        """What is left of a formula. A value that is not yet known must still be chosen."""
        self._steps += 1
        if isinstance(formula, Among):
            value, bits = formula
            if (own := known.get(value)) is None:
                return formula if allowed(value) & bits else NEVER
            return NEVER if not own & bits else formula if own & ~bits else ALWAYS
        if formula not in done:
            neutral, decisive = (ALWAYS, NEVER) if formula.is_all else (NEVER, ALWAYS)
            parts, is_same = [], True
            for part in formula.parts:
                if (left := self._given(part, known, allowed, done)) is decisive:
                    done[formula] = decisive
                    return decisive
                is_same &= left is part
                if left is not neutral:
                    parts.append(left)
            done[formula] = formula if is_same else _joined(formula.is_all, parts)
        return done[formula]


def _cases(formula: Formula, known: Solution, allowed: Allowed) -> list[Solution]:
    """The ways to go on, the one to try first last."""
    parts = formula.parts if isinstance(formula, Junction) and formula.is_all else (formula,)
    if forced := [part for part in parts if isinstance(part, Among)]:
        case = {value: (known.get(value) or allowed(value)) & bits for value, bits in forced}
        return [case] if all(case.values()) else []
    while isinstance(formula, Junction):
        formula = formula.parts[0]
    own = known.get(formula.value) or allowed(formula.value)
    return [{formula.value: bits} for bits in (own & ~formula.bits, own & formula.bits) if bits]
