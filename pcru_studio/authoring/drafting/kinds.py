"""Kinds of record. Each gets its own sentences, as the words of one would be false of another.

A record's kind is its place in a sequence, its dialogue act or another field that shapes the whole
text, and which of two numbers is the greater.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Literal, NamedTuple

import regex

from pcru_studio.engine.grammar.values import number
from .copies import CopiedValue, other_words
from .examples import DraftingRow, DraftingRows, FieldValues
from .statistics import g_squared

MOST_KINDS = 40  # values of one field
MANY_NUMBERS = 12  # a field with more is a scale, whose words hold for ranges
_SAMPLE = 2000
_MOST_NUMBERS = 16


class Condition(NamedTuple):
    test: Literal["place", "value", "sign"]
    fields: tuple[str, ...] = ()

    def of(self, record: FieldValues, index: int) -> str:
        if self.test == "place":
            return "later" if index else "first"
        if self.test == "value":
            return record.get(self.fields[0], "")
        first, second = (amount(record.get(name, "")) for name in self.fields)
        if first is None or second is None:
            return ""
        return "more" if first > second else "less" if first < second else "same"


def amount(value: str) -> float | None:
    found = number(value)
    return float(found.key) if found else None


def is_numeric(values: Mapping[str, int]) -> bool:
    return all(amount(value) is not None for value in values)


def is_scale(values: Mapping[str, int]) -> bool:
    return len(values) > MANY_NUMBERS and is_numeric(values)


def set_kinds(rows: Sequence[DraftingRow], conditions: Sequence[Condition]) -> None:
    for row in rows:
        row.kinds = [
            tuple(condition.of(record, index) for condition in conditions)
            for index, record in enumerate(row.records)
        ]


def comparison(
    examples: DraftingRows, copied: Sequence[str], copies: Sequence[Sequence[CopiedValue]]
) -> list[Condition]:
    """The pair of printed numbers, if any, whose order decides the words: "beat" or "lost to"."""
    if examples.in_sequence:
        return []
    step = len(examples.rows) // _SAMPLE + 1
    rows = examples.rows[::step]
    texts = [{*other_words(row, found)} for row, found in zip(rows, copies[::step], strict=True)]
    numeric = [name for name in copied if is_numeric(examples.values[name])][:_MOST_NUMBERS]
    rivals: dict[str, float] = {}
    for name, values in examples.values.items():
        if len(values) <= MOST_KINDS:
            for word, strength in _strengths([row.records[0].get(name, "") for row in rows], texts):
                rivals[word] = max(strength, rivals.get(word, 0))
    scores = {}
    for pair in combinations(numeric, 2):
        signs = [Condition("sign", pair).of(row.records[0], 0) for row in rows]
        counts = Counter(signs)
        if min(counts["more"], counts["less"]) >= 0.05 * len(rows) > counts[""]:
            strengths = (s for word, s in _strengths(signs, texts) if s > rivals.get(word, 0))
            scores[pair] = max(strengths, default=0)
            # A few rows cannot prove it, and a wrong winner is worse than a few more rules.
            scores[pair] += 20 * (len(rows) < 150 and _alike(*pair))
    best = max(scores, key=scores.__getitem__, default=None)
    threshold = 2 * math.log(len(scores) * len(rivals) + 1) + 6
    return [Condition("sign", best)] if best and scores[best] >= min(max(threshold, 14), 20) else []


def _alike(one: str, other: str) -> bool:
    """Whether two names share a word, as home_goals and awayGoals do."""
    first, second = (regex.findall(r"\p{Lu}?\p{Ll}{3,}", name) for name in (one, other))
    return bool({word.lower() for word in first} & {word.lower() for word in second})


def _strengths(labels: Sequence[str], texts: Sequence[set[str]]) -> Iterator[tuple[str, float]]:
    sizes = Counter(labels)
    everywhere = Counter(word for words in texts for word in words)
    together: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for label, words in zip(labels, texts, strict=True):
        together[label].update(words)
    for label, counts in together.items():
        for word, both in counts.items():
            if both > 1:
                size = sizes[label]
                yield word, g_squared(both, size, everywhere[word] - both, len(labels) - size)
