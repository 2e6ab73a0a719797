"""The values that a phrase may be used for."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .fields import DraftField
from .kinds import amount

_OF_THE_BEST = 0.3
_CHANCE = 0.02


class Guard(NamedTuple):
    """Some values, all but some, or the numbers in a range. An open end is None."""

    values: frozenset[str] = frozenset()
    inverted: bool = True
    bounds: tuple[str | None, str | None] | None = None

    def holds(self, value: str) -> bool:
        if self.bounds is None:
            return (value in self.values) != self.inverted
        low, high = self.bounds
        size = _size(value)
        return (low is None or _size(low) <= size) and (high is None or size <= _size(high))


ANY = Guard()


def only(values: Iterable[str]) -> Guard:
    return Guard(frozenset(values), inverted=False)


def leave_any(guards: Sequence[Guard], field: DraftField) -> bool:
    """Whether some value, seen or not, is held by none of the guards."""
    ends = [_size(end) for guard in guards for end in guard.bounds or () if end is not None]
    unseen = [f"{end + step:f}" for end in ends for step in (-1e-5, 1e-5)] or ["0.123454321"]
    tried = (*field.values, *unseen)
    return not all(any(guard.holds(value) for guard in guards) for value in tried)


def literal_guard(field: DraftField, seen: Counter[str], mentions: Counter[str]) -> Guard:
    """The guard of words that stand for a value. `mentions` counts all the field's phrases."""
    if field.scale and not field.copied:
        return _range(field, seen, seen.total() // 20)
    rates = {value: count / (mentions[value] + 2) for value, count in seen.items()}
    best = max(rates.values())
    return only(value for value, rate in rates.items() if rate >= _OF_THE_BEST * best)


def copy_guard(field: DraftField, seen: Counter[str], mentions: Counter[str]) -> Guard:
    """The guard of words round a printed value: any value, unless the corpus shows otherwise."""
    count, total = seen.total(), mentions.total()
    share = sum(mentions[value] for value in seen) / total
    narrow = count >= 2 * len(seen) and share < 0.6 and share ** (count - len(seen)) < _CHANCE
    if narrow and (not field.scale or len(seen) < 3):
        return literal_guard(field, seen, mentions)
    if field.scale:
        within = _range(field, seen, 0)
        share = sum(n for value, n in mentions.items() if within.holds(value)) / total
        if share < 0.6 and share ** (count - 2) < _CHANCE / 10:
            return within
    avoided = {
        value
        for value, n in mentions.items()
        if (expected := n * count / total) >= 3 and seen[value] < 0.12 * expected
    }
    if 2 * sum(mentions[value] for value in avoided) > total:
        return only(seen.keys() - avoided)
    return Guard(frozenset(avoided))


def _range(field: DraftField, seen: Counter[str], outliers: int) -> Guard:
    ordered = sorted(seen.elements(), key=_size)
    low, high = ordered[outliers], ordered[-1 - outliers]
    known = sorted(field.values, key=_size)
    first, last = ordered[0] == known[0], ordered[-1] == known[-1]
    return ANY if first and last else Guard(bounds=(None if first else low, None if last else high))


def _size(value: str) -> float:
    return amount(value) or 0.0
