"""The condition that tells the rows where something is said from those where it is not."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from .conditions import Condition
from .kinds import Kind
from .passage_table import Numbers, PassageTable
from .thresholds import beyond, comparisons, usual_tests

_CLEAN = 0.93  # of the rows that meet the condition, the share that must be among those sought
_CHANCE = 1e-2  # that any of the conditions would part the rows so well by accident
_MOST_COMPARED = 8


class Contrast:
    def __init__(self, table: PassageTable, kinds: Sequence[Kind]) -> None:
        self._table = table
        self._numeric = [name for name, field in table.fields.items() if field.is_numeric]
        self._pool = [each for kind in kinds for each in kind.conditions]
        self._pool += (each for name in table.fields for each in self._simple(name))
        if len(self._numeric) <= _MOST_COMPARED:
            pairs = combinations(self._numeric, 2)
            self._pool += (each for pair in pairs for each in comparisons(table, *pair))
        masks = [table.mask(each) for each in self._pool]
        self._masks = np.array(masks, bool).reshape(len(masks), table.size)

    def parting(self, sought: Numbers, others: Numbers, own: Sequence[str]) -> Condition | None:
        """A condition that the sought rows meet, and hardly any others. `own` fields come first."""
        table = self._table
        if len(sought) < table.least or len(others) < table.least:
            return None
        among = np.zeros(table.size, bool)
        among[sought] = among[others] = True
        found = [self._pool[at] for at in np.flatnonzero(self._masks[:, sought].all(1)).tolist()]
        pairs = combinations([name for name in own if name in self._numeric], 2)
        found += (each for pair in pairs for each in comparisons(table, *pair))
        found += (each for name in self._numeric for each in beyond(table, name, sought, among))
        ranked = (
            (int(table.mask(each)[others].sum()), each.field not in own, at)
            for at, each in enumerate(found)
            if table.mask(each)[sought].all()
        )
        wrong, is_foreign, at = min(ranked, default=(len(others), True, 0))
        if len(sought) < _CLEAN * (len(sought) + wrong) or wrong > 0.1 * len(others):
            return None
        # The chance that the rows which meet a condition would be just these.
        size, chance = table.distinct_inputs(sought), 1.0
        rest = table.distinct_inputs(others) - wrong
        for step in range(min(size, 50)):
            chance *= (size + wrong - step) / (size + wrong + rest - step)
        tried = len(self._pool) + 2 * len(self._numeric) if is_foreign else 10
        return found[at] if chance * tried < _CHANCE else None

    def _simple(self, name: str) -> Iterator[Condition]:
        table = self._table
        if not table.has[name].all():
            yield Condition.present(name)
            yield table.opposite(Condition.present(name))
        yield from usual_tests(table, name)
        if table.fields[name].has_few_values and len(table.keys[name]) > 1:
            yield from (Condition.among(name, [key]) for key in table.keys[name])
            yield from (Condition.present(name, [key]) for key in table.keys[name])
