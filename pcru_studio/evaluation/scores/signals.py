"""Finding the words with which writers put a value, where they do not copy it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence, Set
from math import log, sqrt

from .data_values import WordRun

MASK = "\0"  # stands for a value that a text copies, whose words say nothing of other fields
_LONGEST = 3  # words in a signal
_FEWEST_INPUTS = 3
_EVIDENCE = 7.0  # in nats: chance gives so good a signal about once in a thousand tries
_SURE = 0.95  # the share of a signal's texts that must have a value, for it to claim that value
_AS_CLOSE = 0.8  # of the best correlation, within which fields share a word
_NOWHERE: frozenset[int] = frozenset()

Fact = tuple[str, str | None]  # a field with a value, or with any


def runs_in(words: WordRun) -> Iterator[WordRun]:
    """The runs that could be signals. They start and end with a word, and hold no copied value."""
    for start, first in enumerate(words):
        if first[0].isalnum():
            for end, last in enumerate(words[start : start + _LONGEST], start + 1):
                if last == MASK:
                    break
                if last[0].isalnum():
                    yield words[start:end]


class SignalIndex:
    """Which of a corpus's texts have each run of words. A set of texts is a set of numbers."""

    def __init__(
        self, texts: Sequence[WordRun], inputs: Sequence[int], facts: Sequence[Set[Fact]]
    ) -> None:
        self._facts, self._given = facts, Counter(fact for own in facts for fact in own)
        self._owners: dict[WordRun, set[str]] = {}
        self.texts, self._inputs = texts, inputs
        self._runs = [tuple(dict.fromkeys(runs_in(words))) for words in texts]
        having = defaultdict(set)
        for at, runs in enumerate(self._runs):
            for run in runs:
                having[run].add(at)
        self._having = dict(having)
        self.words = list(dict.fromkeys(word for words in texts for word in words))

    def having(self, run: WordRun) -> Set[int]:
        if run in self._having:
            return self._having[run]
        parts = sorted((self._having.get(each, _NOWHERE) for each in runs_in(run)), key=len)
        return {at for at in (parts[0] if parts else ()) if any(places(run, self.texts[at]))}

    def inputs(self, texts: Set[int]) -> int:
        """How many inputs some texts have. Texts of one input are not separate evidence."""
        return len({self._inputs[at] for at in texts})

    def lift(self, run: WordRun, wanted: Set[int]) -> float:
        """How far a run raises the chance that a text is wanted, from 0 to 1 for certainty."""
        having, base = self.having(run), len(wanted) / len(self.texts)
        if not having or base == 1:
            return 0.0
        return (len(having & wanted) / len(having) - base) / (1 - base)

    def owners(self, run: WordRun) -> set[str]:
        """The fields that a run goes with best. "Why" goes with questions, not with ratings."""
        if run not in self._owners:
            having, total = self.having(run), len(self.texts)
            together = Counter(fact for at in having for fact in self._facts[at])
            ties = [
                (fact[0], (both * total - given * len(having)) / sqrt(given * (total - given)))
                for fact, both in together.items()
                if (given := self._given[fact]) < total
            ]
            best = max((tie for _, tie in ties), default=0)
            self._owners[run] = {field for field, tie in ties if tie >= _AS_CLOSE * best}
        return self._owners[run]

    def is_sure(self, run: WordRun, wanted: Set[int]) -> bool:
        """Whether writers hardly ever use a run in other texts."""
        having = self.having(run)
        return len(having & wanted) >= _SURE * (len(having) + 0.5) and self.lift(run, wanted) > 0.8

    def cover(
        self,
        wanted: Set[int],
        covered: Set[int],
        lift: float,
        is_allowed: Callable[[WordRun], bool],
    ) -> list[WordRun]:
        """Signals for the wanted texts that are not yet covered, the most useful first."""
        left = set(wanted - covered)
        if self.inputs(left) < _FEWEST_INPUTS:
            return []
        counts = Counter(run for at in sorted(left) for run in self._runs[at])
        base = len(wanted) / len(self.texts)
        lifts = {
            run: own
            for run, count in counts.items()
            if count >= _FEWEST_INPUTS
            and len(self._having[run]) * (base + lift * (1 - base)) <= len(wanted)
            and (own := self.lift(run, wanted)) >= lift
            and self._is_no_chance(run, wanted)
            and is_allowed(run)
        }
        found = []
        while lifts:
            run = max(lifts, key=lambda run: (counts[run] * lifts[run] ** 2, -len(run)))
            del lifts[run]
            new = self._having[run] & left
            if self.inputs(new) >= _FEWEST_INPUTS and self._stands_in(run, wanted, left):
                found.append(run)
                left -= new
                counts.subtract(each for at in new for each in self._runs[at])
                lifts = {r: own for r, own in lifts.items() if counts[r] >= _FEWEST_INPUTS}
        return found

    def _is_no_chance(self, run: WordRun, wanted: Set[int]) -> bool:
        having, base = self._having[run], len(wanted) / len(self.texts)
        share = len(having & wanted) / len(having)
        pairs = (share, base), (1 - share, 1 - base)
        return self.inputs(having) * sum(p * log(p / q) for p, q in pairs if p) >= _EVIDENCE

    def _stands_in(self, run: WordRun, wanted: Set[int], left: Set[int]) -> bool:
        """A rewording stands where the known signals do not. A mere companion is in both alike."""
        having, covered = self._having[run], len(wanted) - len(left)
        new, hits = len(having & left), len(having & wanted)
        return (hits - new) * len(left) * 3 <= new * covered and new >= len(having) - hits


def places(run: WordRun, words: WordRun) -> Iterator[tuple[int, int]]:
    """Where a run starts and ends in a text, each time."""
    for at, word in enumerate(words):
        if word == run[0] and words[at : at + len(run)] == run:
            yield at, at + len(run)
