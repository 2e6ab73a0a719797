"""The passages as columns: which of them have some words, and which meet a condition."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from .conditions import Condition, comparison_in
from .data_fields import DataField, amount_in
from .passages import Passage
from .words import Words

LONGEST_GRAM = 4

Mask = NDArray[np.bool_]
Numbers = NDArray[np.intp]
Reals = NDArray[np.float64]

_OPPOSITE_SIGNS = {"<": ">=", "<=": ">", "=": "!=", "!=": "=", ">=": "<", ">": "<="}
_SMALL = 1_000  # passages


class PassageTable:
    def __init__(self, passages: Sequence[Passage], fields: Mapping[str, DataField]) -> None:
        self.passages, self.fields, self.size = passages, fields, len(passages)
        self.least = 2 if self.size < _SMALL else 3  # passages that make a word or a phrase known
        self._rows: defaultdict[Words, list[int]] = defaultdict(list)
        for number, passage in enumerate(passages):
            for gram in dict.fromkeys(grams(passage.words)):
                self._rows[gram].append(number)
        self.known_grams = [gram for gram, rows in self._rows.items() if len(rows) >= self.least]
        self.tokens = sum(len(passage.words) for passage in passages)
        self.keys = {name: list(field.values) for name, field in fields.items()}
        self.codes = {name: self._codes(field) for name, field in fields.items()}
        self.has = {name: codes >= 0 for name, codes in self.codes.items()}
        inputs: dict[object, int] = {}
        self.inputs = np.array(
            [inputs.setdefault(tuple(p.record.items()), len(inputs)) for p in passages]
        )
        self._masks: dict[Condition, Mask] = {}
        self.meeting = cache(self._meeting)
        self.rows = cache(self._rows_with)
        self.amounts = cache(self._amounts)

    def count(self, gram: Words) -> int:
        """How many passages have some words in a row."""
        return len(self._rows.get(gram, ()) if len(gram) <= LONGEST_GRAM else self.rows(gram))

    def distinct_inputs(self, rows: Numbers) -> int:
        return len(set(self.inputs[rows].tolist()))

    def mask(self, condition: Condition) -> Mask:
        if condition not in self._masks:
            name = condition.field
            allowed = [(key in condition.values) != condition.negated for key in self.keys[name]]
            self._masks[condition] = np.array([*allowed, condition.if_given])[self.codes[name]]
        return self._masks[condition]

    def _meeting(self, conditions: tuple[Condition, ...]) -> Mask:
        found = np.ones(self.size, bool)
        for each in conditions:
            found = found & self.mask(each)
        return found

    def test(self, field: str, text: str, holds: Mask) -> Condition:
        """A condition that a rule writes as `text`."""
        self._masks[condition := Condition(field, test=text)] = holds
        return condition

    def opposite(self, condition: Condition) -> Condition:
        if not condition.test and condition.values:
            return condition._replace(negated=not condition.negated)
        name, text = condition.field, condition.text(self.fields)
        if (found := comparison_in(condition)) and name:
            text = text.replace(f" {found[1]} ", f" {_OPPOSITE_SIGNS[found[1]]} ")
            return self.test(name, text, self.has[name] & ~self.mask(condition))
        if text.startswith("not ") and " and " not in text:
            text = text[4:] if text.startswith("not has(") else text[5:-1]
        else:
            text = f"not {text}" if not condition.test else f"not ({text})"
        return self.test(name, text, ~self.mask(condition))

    def value_counts(self, field: str, rows: Numbers | Mask) -> Counter[str]:
        keys, counts = self.keys[field], np.bincount(self.codes[field][rows] + 1)[1:]
        return Counter({keys[code]: int(counts[code]) for code in counts.nonzero()[0].tolist()})

    def _codes(self, field: DataField) -> Numbers:
        numbers = {key: at for at, key in enumerate(field.values)}
        cells = (passage.record.get(field.name) for passage in self.passages)
        return np.array([numbers[field.key(cell)] if cell else -1 for cell in cells])

    def _amounts(self, name: str) -> Reals:
        """A numeric field's values, with NaN where it is missing."""
        cells = self.fields[name].cells
        known = [float(amount_in(cells[key]) or 0) for key in self.keys[name]]
        return np.array([*known, np.nan])[self.codes[name]]

    def _rows_with(self, gram: Words) -> Numbers:
        if len(gram) <= LONGEST_GRAM:
            return np.array(self._rows.get(gram, ()), np.intp)
        pieces = (gram[at : at + LONGEST_GRAM] for at in range(len(gram) - LONGEST_GRAM + 1))
        fewest = min((self._rows.get(piece, []) for piece in pieces), key=len)
        return np.array([n for n in fewest if contains(self.passages[n].words, gram)], np.intp)


def grams(words: Words, longest: int = LONGEST_GRAM) -> Iterator[Words]:
    for size in range(1, longest + 1):
        yield from zip(*(words[at:] for at in range(size)), strict=False)


def contains(words: Words, gram: Words) -> bool:
    first, size = gram[0], len(gram)
    return any(word == first and words[at : at + size] == gram for at, word in enumerate(words))
