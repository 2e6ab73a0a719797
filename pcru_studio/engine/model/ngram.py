"""Katz back-off with Good-Turing discounts.

Every n-gram is kept, whereas SRILM by default drops those of three or more words seen once.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

Gram = tuple[str, ...]

START, END = "<s>", "</s>"
MAX_ORDER = 5
_DISCOUNT_UP_TO = 7
_NO_MASS = 1e-9


class NgramModel:
    """Stores counts of every length up to its order, and estimates from them on first use."""

    def __init__(self, order: int, counts: Mapping[Gram, int]) -> None:
        self.order = order
        self.counts = counts

    @classmethod
    def train(cls, sentences: Iterable[Sequence[str]], order: int = 2) -> "NgramModel":
        counts: Counter[Gram] = Counter()
        for sentence in sentences:
            words = (START, *sentence, END)
            for end in range(2, len(words) + 1):
                counts.update(words[start:end] for start in range(max(0, end - order), end))
        return cls(order, counts)

    def probability(self, history: Gram, word: str) -> float:
        seen, backoff = self._tables
        return self._backed_off(seen, backoff, (*history, word)[-self.order :])

    def cost(self, history: Gram, word: str) -> float:
        """Minus the natural log of the probability."""
        return max(0.0, -math.log(self.probability(history, word)))

    @cached_property
    def _total(self) -> int:
        return sum(count for gram, count in self.counts.items() if len(gram) == 1)

    def _backed_off(self, seen: dict[Gram, float], backoff: dict[Gram, float], gram: Gram) -> float:
        weight = 1.0
        while gram and gram not in seen:
            weight *= backoff.get(gram[:-1], 1.0)
            gram = gram[1:]
        # An unseen word counts as half an occurrence, so that no string is impossible.
        return weight * (seen[gram] if gram else 0.5 / (self._total + 1))

    @cached_property
    def _tables(self) -> tuple[dict[Gram, float], dict[Gram, float]]:
        """The probability of each seen n-gram, and the back-off weight of each history."""
        seen: dict[Gram, float] = {
            gram: count / self._total for gram, count in self.counts.items() if len(gram) == 1
        }
        backoff: dict[Gram, float] = {}
        for length in range(2, self.order + 1):
            histories: defaultdict[Gram, dict[Gram, int]] = defaultdict(dict)
            for gram, count in sorted(self.counts.items()):
                if len(gram) == length:
                    histories[gram[:-1]][gram] = count
            discounts = _discounts(Counter(c for gs in histories.values() for c in gs.values()))
            for history, grams in histories.items():
                kept = {gram: count * discounts.get(count, 1.0) for gram, count in grams.items()}
                total = sum(grams.values())
                if 1 - sum(kept.values()) / total < _NO_MASS:
                    total += 1
                seen.update((gram, count / total) for gram, count in kept.items())
                lower = 1 - sum(self._backed_off(seen, backoff, gram[1:]) for gram in grams)
                left = 1 - sum(kept.values()) / total
                backoff[history] = left / lower if lower > _NO_MASS else left
        return seen, backoff


def _discounts(n: Counter[int]) -> dict[int, float]:
    """The factor for each small count; `n[r]` is how many n-grams were seen r times."""
    k = _DISCOUNT_UP_TO
    while k > 0 and not n[k + 1]:
        k -= 1
    if not k or not n[1] or (common := (k + 1) * n[k + 1] / n[1]) == 1:
        return {}
    factors = {
        r: ((r + 1) * n[r + 1] / (r * n[r]) - common) / (1 - common)
        for r in range(1, k + 1)
        if n[r]
    }
    return {r: factor for r, factor in factors.items() if 0 < factor <= 1}
