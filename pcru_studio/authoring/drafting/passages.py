"""Passages: each record with the words that say it. A text of several records is cut in clauses."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from pcru_studio.engine.records.readers import Record
from .copies import ValueCopy
from .examples import ExampleRow, Examples
from .words import CLAUSE, CLOSING, END, START, STOPS, Slot, Words

_ROUNDS = 4
_UNKNOWN = 1e-4
_USUAL = 0.6  # the share of texts with a final stop, past which the others have forgotten theirs


class Passage(NamedTuple):
    example: ExampleRow
    place: int  # of its record in the input
    words: Words  # from START to a stop or END
    listed: Mapping[str, Sequence[str]]  # by field: its items, in the order of the text

    @property
    def record(self) -> Record:
        return self.example.records[self.place]


class Passages(NamedTuple):
    all: list[Passage]
    stop: str  # that ends a passage, if most have one
    final_stop: str  # that ends only the last clause of a text


def cut_passages(
    examples: Examples, texts: Sequence[list[tuple[str, int]]], copies: Sequence[list[ValueCopy]]
) -> Passages:
    lists = [[word for word, _ in text] for text in texts]
    bounds = (
        _clause_bounds(examples, texts) if examples.in_sequence else [[0, len(t)] for t in texts]
    )
    cut = [
        (row, at, words[own[at] : own[at + 1]])
        for row, words, own in zip(examples.rows, lists, bounds, strict=True)
        for at in range(len(own) - 1)
    ]
    inner = [words for row, at, words in cut if at + 1 < len(row.records)]
    stop = _usual_stop(inner or [words for *_, words in cut])
    final_stop = "" if stop else _usual_stop(lists)
    passages, by_row = [], {id(row): own for row, own in zip(examples.rows, copies, strict=True)}
    for row, at, words in cut:
        if words and words[-1] in (CLOSING - STOPS - {")", "]"} if stop else {final_stop}):
            words = words[:-1]
        ending = [] if stop and words and words[-1] in STOPS else [stop or END]
        listed = {c.format.field: c.items for c in by_row[id(row)] if c.items and c.record == at}
        passages.append(
            Passage(row, at, (CLAUSE if at and not stop else START, *words, *ending), listed)
        )
    return Passages(passages, stop, final_stop)


def _usual_stop(texts: Sequence[Sequence[str]]) -> str:
    stops = Counter(words[-1] for words in texts if words and words[-1] in STOPS)
    if stops.total() <= _USUAL * len(texts):
        return ""
    return "." if stops["."] else stops.most_common(1)[0][0]


def _clause_bounds(examples: Examples, texts: Sequence[list[tuple[str, int]]]) -> list[list[int]]:
    """Where each record's clause begins. A row with a record that prints nothing has none.

    The words between two records' values go to the side on which they are known. At first only
    the ends of texts are known, since those can belong to one record alone.
    """
    gaps: list[list[tuple[int, int]] | None] = []
    known_heads: list[Sequence[str]] = []
    known_tails: list[Sequence[str]] = []
    lists = [[word for word, _ in text] for text in texts]
    for row, text, words in zip(examples.rows, texts, lists, strict=True):
        places = [[at for at, (_, r) in enumerate(text) if r == n] for n in range(len(row.records))]
        if not places or not all(places):
            gaps.append([] if len(places) == 1 else None)
            continue
        gaps.append([(a[-1] + 1, b[0]) for a, b in pairwise(places)])
        known_heads.append(words[: places[0][0]])
        known_tails.append(words[places[-1][-1] + 1 :])
    tails = _WordModel(known_tails)
    tails.never_last = never_last = tails.not_last()
    heads = _WordModel(known_heads, unlike=tails)
    cuts: list[list[int]] = []
    for _ in range(_ROUNDS):
        cuts, new_heads, new_tails = [], [], list(known_tails)
        for words, own in zip(lists, gaps, strict=True):
            cuts.append([_cut(words, start, end, tails, heads) for start, end in own or ()])
            for (start, end), at in zip(own or (), cuts[-1], strict=True):
                new_tails.append(words[start:at])
                new_heads.append(words[at:end])
        heads, tails = _WordModel(new_heads), _WordModel(new_tails)
        tails.never_last = never_last
    return [
        [] if own is None else [0, *found, len(words)]
        for words, own, found in zip(lists, gaps, cuts, strict=True)
    ]


def _cut(
    words: Sequence[str], start: int, end: int, tails: "_WordModel", heads: "_WordModel"
) -> int:
    after_stop = [at + 1 for at in range(start, end) if words[at] in STOPS]
    return max(
        after_stop or range(start, end + 1),
        key=lambda at: tails.score(words[start:at]) + heads.score(words[at:end]),
    )


class _WordModel:
    """A bigram model of the words on one side of a clause's values."""

    def __init__(self, runs: Sequence[Sequence[str]], unlike: "_WordModel | None" = None) -> None:
        """One that is only known to be `unlike` another takes any word that the other lacks."""
        self._pairs = Counter(pair for run in runs for pair in _pairs(run))
        self._words = Counter(first for first, _ in self._pairs.elements())
        self._unlike = unlike
        self.never_last: set[str] = set()

    def not_last(self) -> set[str]:
        """The common words that always have another after them, as "by" does."""
        return {
            w
            for w, count in self._words.items()
            if count >= 5 and self._pairs[w, ""] < 0.03 * count
        }

    def score(self, run: Sequence[str]) -> float:
        return sum(math.log(self._chance(*pair)) for pair in _pairs(run))

    def _chance(self, first: str, second: str) -> float:
        if not second and first in self.never_last:
            return _UNKNOWN**3
        if self._unlike and not self._pairs[first, second]:
            return 0.5 if not second else _UNKNOWN if self._unlike._words[second] > 1 else 0.05
        alone = self._words[second] / (self._words.total() + 1)
        return max(self._pairs[first, second] / (self._words[first] + 1), 0.2 * alone, _UNKNOWN)


def _pairs(run: Sequence[str]) -> list[tuple[str, str]]:
    words = [word for word in run if word not in STOPS and not isinstance(word, Slot)]
    return list(zip(["", *words], [*words, ""], strict=True))
