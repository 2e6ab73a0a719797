"""Telling "on Linux" from "not on Linux", by words that the corpus shows to do so.

A mention has the plain value, unless a marker near it gives another. The nearest marker before it
decides, or else the nearest after it. Some markers, such as "but", only end the search.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from .data_values import WordRun

_SENTENCE_ENDS = frozenset(".!?;。؟।")
_BEFORE, _AFTER = 14, 6  # words that are searched
_LEAST_GAIN = 2  # mentions that a marker must put right
_MOST_MENTIONS = 2_000
_SURE = 0.85  # how often a marker must be right, to be held against a text
_STOP = None

_Marker = tuple[str, str | None]  # a word on one side, and the value that it gives


class FieldMention(NamedTuple):
    """The words around a field's signal, the nearest first."""

    before: WordRun
    after: WordRun

    @classmethod
    def at(cls, words: WordRun, start: int, end: int) -> "FieldMention":
        # The t of "isn't" is not the T of "rated T".
        pairs = pairwise(["", *words[max(start - _BEFORE, 0) : start]])
        earlier = reversed([a + b if a == "'" else b for a, b in pairs])
        later = list(takewhile(lambda word: word[0].isalnum() or word == "'", words[end:][:_AFTER]))
        # A word after it may start the next clause, so it is also offered with its neighbour.
        after = (x for a, b in pairwise(["", *later]) for x in (f"> {a} {b}", f"> {b}"))
        before = takewhile(lambda word: word not in _SENTENCE_ENDS, earlier)
        return cls(tuple(dict.fromkeys(before)), tuple(dict.fromkeys(after)))


class Polarity:
    """Reads which value a mention has. It learns from mentions with their true values."""

    def __init__(self, examples: Sequence[tuple[FieldMention, str]]) -> None:
        examples = examples[:: 1 + len(examples) // _MOST_MENTIONS]
        values = sorted({value for _, value in examples}) or [""]
        fits = (_Fit(examples, plain, values) for plain in values)
        self._fit = max(fits, key=lambda fit: fit.merit)
        self._met: Counter[WordRun] = Counter()
        self._right: Counter[WordRun] = Counter()
        for mention, value in examples:
            self._met[situation := self._fit.situation(mention)] += 1
            self._right[situation] += self._fit.decide(mention) == value

    def read(self, mention: FieldMention) -> str | None:
        """The value, or None where such mentions were often misread in the corpus."""
        situation = self._fit.situation(mention)
        is_sure = self._right[situation] >= max(_SURE * self._met[situation], 2)
        return self._fit.decide(mention) if is_sure else None


class _Fit:
    """The markers, chosen greedily, that best explain the examples with one plain value."""

    def __init__(
        self, examples: Sequence[tuple[FieldMention, str]], plain: str, values: Sequence[str]
    ) -> None:
        self._plain, self._markers = plain, dict[str, str | None]()
        self._outcomes = [_STOP, *(value for value in values if value != plain)]
        self._gains: Counter[_Marker] = Counter()
        having = defaultdict(list)
        for example in examples:
            self._count(example, 1)
            for word in (*example[0].before, *example[0].after):
                having[word].append(example)
        while best := self._gains.most_common(1):
            [((word, outcome), gain)] = best
            if gain < max(_LEAST_GAIN, len(examples) // 400):
                break
            for example in having[word]:
                self._count(example, -1)
            self._markers[word] = outcome
            for example in having[word]:
                self._count(example, 1)
        right = sum(self.decide(mention) == value for mention, value in examples)
        self.merit = right - _LEAST_GAIN * len(self._markers)

    def decide(self, mention: FieldMention) -> str:
        for side in mention:
            word = next((word for word in side if word in self._markers), "")
            if (value := self._markers.get(word)) is not None:
                return value
        return self._plain

    def situation(self, mention: FieldMention) -> WordRun:
        """The nearest marker, and the value of the next that has one, which may be the true one."""
        met = [word for side in mention for word in side if word in self._markers]
        values = [value for word in met if (value := self._markers[word]) is not None]
        if not values:
            return ()
        return met[0], self.decide(mention), *values[self._markers[met[0]] is not _STOP :][:1]

    def _count(self, example: tuple[FieldMention, str], sign: int) -> None:
        mention, value = example
        is_right = self.decide(mention) == value
        for marker, read in self._changes(mention):
            if change := (read == value) - is_right:
                self._gains[marker] += sign * change

    def _changes(self, mention: FieldMention) -> Iterator[tuple[_Marker, str]]:
        """Each new marker that would be reached in a mention, with how that would then be read."""
        stopped = self.decide(FieldMention((), mention.after)), self._plain
        for side, otherwise in zip(mention, stopped, strict=True):
            for word in side:
                if word in self._markers:
                    if self._markers[word] is not _STOP:
                        return
                    break
                for outcome in self._outcomes:
                    yield (word, outcome), otherwise if outcome is _STOP else outcome
