"""How much of a sentence one would expect to find in a text that people wrote for the same data."""

import math
from collections.abc import Iterator
from functools import cache

import numpy as np

from .analysis import CorpusAnalysis
from .passage_table import LONGEST_GRAM, Mask
from .words import END, Slot, Words

_WORD_COST = 0.3
_RIVAL_COST = 0.3  # more, as the texts of one input grow in number
_AGAIN = 0.2  # the weight of words that the sentence has had already
_UNSEEN = (0, 2.0, 1.0, 0.3)  # the cost of a run of so many words that no second text has
_SAMPLE = 150


class Typicality:
    """Scores are in words. One that is as typical as those of the corpus's better texts gains 1."""

    def __init__(self, analysis: CorpusAnalysis, rows: Mask) -> None:
        self._table, self._rows = analysis.table, rows
        self._references = min(analysis.examples.texts_per_input, 8)
        # Under 1, since a text can be too short. Beside several texts that is less of a risk.
        self._cost = _WORD_COST + _RIVAL_COST * math.log(self._references)
        strict = analysis.reader.strict
        self._owner = {word: own[0] for word, own in analysis.ties.owners.items() if word in strict}
        self._chance, self._among = cache(self._gram_chance), cache(self._rows_with)
        self.score, self._gains = cache(self._score), cache(self._window_gains)
        self._usual = self._usual_chances()

    def _score(self, words: Words) -> float:
        """The first word only stands before the sentence."""
        total, seen = 0.0, set[Words]()
        for window, fields in self._windows(words):
            gains, net = self._gains(window, fields)
            total += net
            for size, gain in enumerate(gains, 1):
                if window[-size:] not in seen:
                    seen.update((window[-1:], window[-2:], window[-3:]))
                    break
                total -= (1 - _AGAIN) * gain
        return total

    def _windows(self, words: Words) -> Iterator[tuple[Words, Words]]:
        """Each word with the few before it, and the field that each of those is nearest to."""
        words = words[:-1] if words[-1] == END else words
        own = [w.field if isinstance(w, Slot) else self._owner.get(w, "") for w in words]
        nearest = next(filter(None, reversed(own)), "")
        for at in reversed(range(len(own))):
            own[at] = nearest = own[at] or nearest
        fields = tuple(own)
        for end in range(2, len(words) + 1):
            start = max(end - LONGEST_GRAM, 0)
            yield words[start:end], fields[start:end]

    def _window_gains(self, window: Words, fields: Words) -> tuple[list[float], float]:
        """What the runs that end a window gain, by their size, and what its last word comes to."""
        chances = self._chances(window, fields)
        gains = [
            each / usual / LONGEST_GRAM for each, usual in zip(chances, self._usual, strict=False)
        ]
        unseen = (
            cost
            for size, cost in enumerate(_UNSEEN[: len(window)], 1)
            if self._table.count(window[-size:]) < 2
        )
        return gains, sum(gains) - sum(unseen) - self._cost

    def _chances(self, window: Words, fields: Words) -> list[float]:
        sizes = range(1, len(window) + 1)
        return [self._chance(window[-size:], frozenset(fields[-size:])) for size in sizes]

    def _usual_chances(self) -> list[float]:
        """By size: the mean chance of a run of words in the most typical tenth of the texts."""
        numbers, means = np.flatnonzero(self._rows).tolist(), []
        for at in numbers[:: len(numbers) // _SAMPLE + 1]:
            own = [self._chances(*each) for each in self._windows(self._table.passages[at].words)]
            by_size = ([each[size] for each in own if each[size:]] for size in range(LONGEST_GRAM))
            means.append([sum(each) / max(len(each), 1) for each in by_size])
        best = sorted(means, key=sum, reverse=True)[: len(means) // 10 + 1] or [
            [1.0] * LONGEST_GRAM
        ]
        usual: list[float] = np.maximum(np.mean(best, 0), [0.4, 0.2, 0.12, 0.08]).tolist()
        return usual

    def _gram_chance(self, gram: Words, fields: frozenset[str]) -> float:
        if self._table.count(gram) < 2:
            return 0.0
        among, size = self._among(fields)
        # Less the one that it may have come from.
        share = max(int(np.count_nonzero(among[self._table.rows(gram)])) - 1, 0) / (size + 2)
        return float(1 - (1 - share) ** self._references)

    def _rows_with(self, fields: frozenset[str]) -> tuple[Mask, int]:
        found = self._rows
        for name in fields - {""}:
            found = found & self._table.has[name]
        return found, int(found.sum())
