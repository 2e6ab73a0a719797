"""How much more often words meet a field or a value than their kind of record suggests."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .kinds import Kind
from .passage_table import Mask, PassageTable, Reals
from .words import Words


class Meetings(NamedTuple):
    """Each is by phrase and then by column."""

    hits: Reals  # the phrase's passages that are in the column
    given: Reals  # those that could have been
    expected: Reals  # those that would be, by chance
    strength: Reals  # Dunning's log-likelihood ratio, or 0 where the hits are no more than that

    @property
    def share(self) -> Reals:
        """With half a passage added, so that a few hits prove less than many."""
        return self.hits / (self.given + 0.5)

    @property
    def chance(self) -> Reals:
        return self.expected / np.maximum(self.given, 1)


class Columns:
    """Sets of passages, each among a wider set: those with a value, among those with its field."""

    def __init__(
        self,
        table: PassageTable,
        inner: Sequence[Mask],
        outer: Sequence[Mask],
        kinds: Sequence[Kind],
    ) -> None:
        self._table = table
        actual, given = (
            np.array(m, np.float32).reshape(len(m), table.size).T for m in (inner, outer)
        )
        self.base: Reals = actual.sum(0) / np.maximum(given.sum(0), 1)
        expected = given * self.base
        for kind in kinds:
            shares = actual[kind.rows].sum(0) / np.maximum(given[kind.rows].sum(0), 1)
            expected[kind.rows] = given[kind.rows] * shares
        self._all = np.ascontiguousarray(np.hstack([actual, given, expected]), np.float32)

    def meetings(self, phrases: Sequence[Words]) -> Meetings:
        width, rows = self._all.shape[1] // 3, self._table.rows
        counts = np.array([self._all[rows(each)].sum(0) for each in phrases], np.float64)
        hits, given, expected = counts.reshape(len(phrases), 3, width).transpose(1, 0, 2)
        all_hits, all_given, _ = self._all.sum(0, dtype=np.float64).reshape(3, width)
        others, other_hits = all_given - given, all_hits - hits
        cells = [
            (hits, expected),
            (given - hits, given - expected),
            (other_hits, all_hits - expected),
            (others - other_hits, others - (all_hits - expected)),
        ]
        total = sum(n * np.log(np.maximum(n, 1e-3) / np.maximum(due, 1e-3)) for n, due in cells)
        return Meetings(hits, given, expected, np.where(hits > expected + 0.5, 2 * total, 0))
