"""Phrase classes: slots that are filled alike share one set of lexical rules."""

import dataclasses
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from .examples import DraftingWord
from .frames import FramePattern
from .guards import Guard
from .phrases import FieldPhrase, Phrasebook
from .sentences import FramedCorpus, FramedSentence, Slot

_BORROWED = 6  # how many uses a slot takes from others between the same words
_PLENTY = 30
_SLIP = 3  # a phrase with fewer uses in a well-used class may be a mistake
_ALIKE, _ALIKE_IF_FEW = 0.8, 0.55
_MINOR = 0.04  # a phrase with less of a class's uses for a value is likely to be a stray

Uses = Counter[tuple[FieldPhrase, str]]
"""How often each phrase is used for each value."""


@dataclass(eq=False)
class PhraseClass:
    field: str
    uses: Uses
    phrases: list[FieldPhrase] = dataclasses.field(default_factory=list)  # each gets a rule
    other: tuple[DraftingWord, ...] | None = None  # the words for every value that `taken` leaves
    taken: list[Guard] = dataclasses.field(default_factory=list)

    def counts(self) -> Counter[FieldPhrase]:
        return _by_phrase(self.uses)

    def needed(self, book: Phrasebook) -> list[FieldPhrase]:
        """The commonest phrase, and then one for each value that has none yet."""
        found: list[FieldPhrase] = []
        counts, values = self.counts(), _by_value(self.uses)
        least = min(_SLIP, counts.total() // _PLENTY)
        for (phrase, value), count in self.uses.most_common():
            best = len(values) <= 8 and count > 0.4 * values[value] and count >= 5
            # A value that this class has only by a slip is left to other frames.
            lacking = counts[phrase] >= least and not any(book.allows(p, value) for p in found)
            if phrase not in found and (best or lacking):
                found.append(phrase)
        return sorted(found, key=lambda phrase: -counts[phrase])

    def spare(self) -> Iterator[tuple[float, FieldPhrase]]:
        values, counts = _by_value(self.uses), self.counts()
        usual = {p for (p, value), count in self.uses.items() if count > _MINOR * values[value]}
        for phrase, count in counts.items():
            stray = phrase.prints and count <= _MINOR * counts.total()
            if phrase in usual and phrase not in self.phrases and count >= 1 and not stray:
                yield count, phrase


Classes = dict[tuple[FramePattern, str], PhraseClass]
"""The class of each slot."""


class Classifier:
    def __init__(self, framed: FramedCorpus) -> None:
        self._between: defaultdict[object, Uses] = defaultdict(Counter)
        for sentence in framed.sentences:
            for place, mention in zip(_places(sentence), sentence.mentions, strict=True):
                self._between[place][mention.phrase, mention.value] += 1

    def classes(self, patterns: Sequence[FramePattern]) -> Classes:
        filled = [each for pattern in patterns for each in self._slots(pattern)]
        by_field: defaultdict[str, list[PhraseClass]] = defaultdict(list)
        found: Classes = {}
        for pattern, name, uses in sorted(filled, key=lambda slot: -slot[2].total()):
            own = _by_phrase(uses)
            scores = {each: _overlap(own, each.counts()) for each in by_field[name]}
            best = max(scores, key=scores.__getitem__, default=None)
            if best and scores[best] >= (_ALIKE if own.total() > _PLENTY else _ALIKE_IF_FEW):
                best.uses.update(uses)
            else:
                by_field[name].append(best := PhraseClass(name, uses))
            found[pattern, name] = best
        return found

    def _slots(self, pattern: FramePattern) -> Iterator[tuple[FramePattern, str, Uses]]:
        mentions = [mention for sentence in pattern.sentences for mention in sentence.mentions]
        for name, place in zip(pattern.fields, _places(pattern.sample), strict=True):
            uses: Uses = Counter((m.phrase, m.value) for m in mentions if m.phrase.field == name)
            own, others = _by_phrase(uses), self._between[place]
            if uses.total() < _PLENTY and _overlap(own, _by_phrase(others)) > 0.4:
                share = min(1.0, _BORROWED / others.total())
                uses.update({use: count * share for use, count in (others - uses).items()})
            yield pattern, name, uses


def _places(sentence: FramedSentence) -> Iterator[object]:
    frame = sentence.frame
    for at, item in enumerate(frame):
        if isinstance(item, Slot):
            yield sentence.kind, frame[max(0, at - 2) : at], item, frame[at + 1 : at + 2]


def _by_phrase(uses: Uses) -> Counter[FieldPhrase]:
    counts: Counter[FieldPhrase] = Counter()
    for (phrase, _), count in uses.items():
        counts[phrase] += count
    return counts


def _by_value(uses: Uses) -> Counter[str]:
    counts: Counter[str] = Counter()
    for (_, value), count in uses.items():
        counts[value] += count
    return counts


def _overlap(one: Mapping[FieldPhrase, float], other: Mapping[FieldPhrase, float]) -> float:
    """The Bhattacharyya coefficient: 1 for the same shares, and 0 for no phrase in common."""
    shared = sum(math.sqrt(count * other.get(phrase, 0)) for phrase, count in one.items())
    return shared and shared / math.sqrt(sum(one.values()) * sum(other.values()))
