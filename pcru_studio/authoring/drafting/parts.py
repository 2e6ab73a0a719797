"""The stretches of the corpus's sentences that say one field, and which of them can be left out.

A stretch is taken for a phrase of its own only on one of three kinds of evidence: it ends a
sentence that could have ended before it; it is no more than the words of its field; or the corpus
has the very same sentence without it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from .analysis import CorpusAnalysis
from .frames import Part
from .joins import Joins, is_boundary
from .sentences import CorpusSentence, Mention
from .words import CLOSING, STOPS, Slot, Words

_REACH = 5  # words that a part may have on each side of its mention
_LONGEST = 12
_DROPPABLE = 0.5  # the share of a part's places where the sentence would do without it


class PartInventory:
    def __init__(
        self, analysis: CorpusAnalysis, joins: Joins, sentences: Mapping[CorpusSentence, int]
    ) -> None:
        self._analysis, self._joins = analysis, joins
        self.conjunctions = set(analysis.style.conjunctions.values())
        self.marks = {*CLOSING, *self.conjunctions} - {")", "]"}
        self.counts: Counter[Part] = Counter()
        # By the words on each side, and by all the rest of the sentence.
        self.between: defaultdict[tuple[str, str, str], Counter[Part]] = defaultdict(Counter)
        self.in_place_of: defaultdict[tuple[str, Words, Words], Counter[Part]] = defaultdict(
            Counter
        )
        self.openings: defaultdict[Part, set[Words]] = defaultdict(set)  # of its sentences
        self._paired: set[tuple[Part, str, str]] = set()
        whole = {self.in_context(sentence) for sentence in sentences}
        seen: Counter[tuple[Part, bool]] = Counter()
        dropped: Counter[tuple[Part, bool]] = Counter()
        for sentence, count in sentences.items():
            words = self.in_context(sentence)
            for mention in sentence.mentions:
                for start, end in spans(sentence, mention):
                    part = part_of(sentence, mention, start, end)
                    before, after = words[: start + 1], words[end + 1 :]
                    self.counts[part] += count
                    self.between[part.field, before[-1], after[0]][part] += count
                    self.in_place_of[part.field, before, after][part] += count
                    if before + after in whole:
                        self._paired.add((part, before[-1], after[0]))
                    is_tail = len(after) == 1
                    if is_tail or self._is_bare(mention, start, end, before, after):
                        seen[part, is_tail] += count
                        if self.can_drop(sentence, start, end):
                            dropped[part, is_tail] += count
                            self.openings[part].update((words[:3], words[:4]))
        # Of a field that few rows have, one sighting must do.
        least = {
            n: min(analysis.table.least - 1, has.sum() / 8) for n, has in analysis.table.has.items()
        }
        known = [
            k for k, n in dropped.most_common() if n >= max(least[k[0].field], _DROPPABLE * seen[k])
        ]
        self.tails = {part for part, is_tail in known if is_tail}
        self.modifiers = {part for part, is_tail in known if not is_tail}
        self.marked = {part for part, _ in known if self.has_marks(part.words)}
        self.movable: defaultdict[str, list[Part]] = defaultdict(list)  # the commonest first
        for part in dict.fromkeys(part for part, _ in known):
            self.movable[part.field].append(part)

    def in_context(self, sentence: CorpusSentence) -> Words:
        """A sentence's words after what stands before a sentence in its place."""
        start = self._analysis.table.passages[sentence.passage].words[0]
        return (start if sentence.opens else self._analysis.passages.stop, *sentence.words)

    def has_marks(self, words: Words) -> bool:
        """Whether some words have a comma or a conjunction, and so depend on what is far off."""
        return not self.marks.isdisjoint(words)

    def is_paired(self, part: Part, before: str, after: str) -> bool:
        return (part, before, after) in self._paired

    def may_stand(self, part: Part, before: Words, after: str) -> bool:
        """Whether a part is an optional phrase between two words, if its joins are good."""
        if part in self.tails and self._joins.can_end(before[-2:]):
            return True
        return (
            part in self.modifiers
            and after not in self.marks
            and before[-1] not in self.conjunctions
        )

    def can_drop(self, sentence: CorpusSentence, start: int, end: int) -> bool:
        words = self.in_context(sentence)
        before, own, after = words[: start + 1], words[start + 1 : end + 1], words[end + 1 :]
        if len(before) + len(after) <= 2 or own.count("(") != own.count(")"):
            return False
        # Without its "and", "a, b and c" would be no list.
        if not self.conjunctions.isdisjoint(own) and "," in before:
            return False
        if not self._joins.allows(before[-3:], after[:2]):
            return False
        return self._analysis.table.count((*before[-3:], after[0])) > 0

    def plain_words(self, part: Part) -> Words:
        """Those of a part's words that have nothing to do with its field."""
        ties = self._analysis.ties
        return tuple(
            word
            for word in part.words
            if not isinstance(word, Slot)
            and part.field not in (*ties.owners.get(word, ()), *ties.leans.get(word, ()))
        )

    def _is_bare(self, mention: Mention, start: int, end: int, before: Words, after: Words) -> bool:
        is_whole = len(mention.places) == end - start
        return is_whole and after[0] not in self.marks and before[-1] not in self.conjunctions


def part_of(sentence: CorpusSentence, mention: Mention, start: int, end: int) -> Part:
    return Part(mention.field, sentence.words[start:end], mention.value)


def spans(sentence: CorpusSentence, mention: Mention) -> Iterator[tuple[int, int]]:
    """The stretches that hold a mention's words, and no other's. The shortest come first."""
    words, first, last = sentence.words, mention.places[0], mention.places[-1] + 1
    taken = {at for other in sentence.mentions if other is not mention for at in other.places}
    taken.update(at for at, word in enumerate(words) if word in STOPS or at == len(words) - 1)
    if not taken.isdisjoint(range(first, last)):
        return
    low = max([first - _REACH, 0, *(at + 1 for at in taken if at < first)])
    high = min([last + _REACH, *(at for at in taken if at >= last)])
    starts = [at for at in range(low, first + 1) if not at or is_boundary(words[at - 1], words[at])]
    ends = [
        at
        for at in range(last, high + 1)
        if is_boundary(words[at - 1], "") and is_boundary("", words[at])
    ]
    found = ((start, end) for start in starts for end in ends if end - start <= _LONGEST)
    yield from sorted(found, key=lambda span: span[1] - span[0])
