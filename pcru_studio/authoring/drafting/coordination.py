"""Lists of like phrases, as in "it has a, b and c", in which any of the phrases may stand."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from .frames import Part
from .joins import Joins
from .parts import PartInventory, part_of, spans
from .passage_table import Mask
from .sentences import CorpusSentence, Mention
from .words import STOPS, Slot, Words

_FEWEST_FIELDS = 3
_MANY = 200  # different sentences
_USUALLY = 0.8


class FoundList(NamedTuple):
    start: int
    end: int
    head: Words  # the two words before it
    mentions: list[Mention]
    parts: list[Part]


class Coordination:
    """A phrase may be in a list if the corpus has it after a comma or a conjunction, and also
    right after the list's head. Each item then reads on from the head, whatever the others are.
    """

    def __init__(
        self,
        inventory: PartInventory,
        joins: Joins,
        sentences: Mapping[CorpusSentence, int],
        least: int,
    ) -> None:
        self._inventory, self._joins, self._least = inventory, joins, least
        self._items: Counter[Part] = Counter()
        marks = inventory.marks
        stretches = {each: list(self._stretches(each)) for each in sentences}
        for sentence, own in stretches.items():
            for start, end, _, part in own:
                if (
                    start
                    and sentence.words[start - 1] in marks - STOPS
                    and sentence.words[end] in marks
                ):
                    self._items[part] += sentences[sentence]
        starts = Counter(each.words[0] for each in sentences if not each.opens)
        pronoun = max(starts, key=starts.__getitem__, default="")
        self._predicates = Counter(
            s.words[1] for s in sentences if s.words[0] == pronoun and s.words[1:]
        )
        self._firsts = Counter(word for each in sentences for word in each.words)
        self._passages = np.array([each.passage for each in sentences], int)
        self._has_predicate = np.array([any(map(self.is_predicate, s.words)) for s in sentences])
        self._after: defaultdict[Words, Counter[Part]] = defaultdict(Counter)
        self._joined_by: defaultdict[Words, Counter[str]] = defaultdict(Counter)
        self._lists: dict[CorpusSentence, list[FoundList]] = {}
        for sentence, own in stretches.items():
            self._lists[sentence] = list(self._found_lists(sentence, own))
            for found in self._lists[sentence]:
                for head in found.head, found.head[-1:]:
                    self._after[head][found.parts[0]] += sentences[sentence]
                    last = sentence.words[found.end - len(found.parts[-1].words) - 1]
                    if found.parts[1:] and last in inventory.conjunctions:
                        self._joined_by[head][last] += sentences[sentence]

    def lists_in(self, sentence: CorpusSentence) -> list[FoundList]:
        """Those whose head has lists of several fields elsewhere. Some overlap."""
        return [each for each in self._lists.get(sentence, ()) if self.conjunction(each.head)]

    def conjunction(self, head: Words) -> str:
        joined = self._joined_by[head]
        is_varied = len({part.field for part in self._after[head]}) >= _FEWEST_FIELDS
        return joined.most_common(1)[0][0] if joined.total() >= self._least and is_varied else ""

    def parts_for(self, found: FoundList) -> list[Part]:
        """The commonest first. One that is known only after the head's last word comes later."""
        exact, loose = self._after[found.head], self._after[found.head[-1:]]
        kinds = {self.is_predicate(part.words[0]) for part in found.parts}
        # After a whole phrase, others need not be alike: "near the park and that serves tea".
        last = found.head[-1]
        if kinds != {True} and (isinstance(last, Slot) or self._joins.can_end((last,))):
            return []
        known = [part for part, count in loose.items() if exact[part] or count >= self._least]
        known = [part for part in known if {self.is_predicate(part.words[0])} == kinds]
        return sorted(known, key=lambda part: (not exact[part], -loose[part] - self._items[part]))

    def needs_predicates(self, rows: Mask) -> bool:
        """Whether the verbs of some passages are known. Of a template's, only a few are."""
        own = self._has_predicate[rows[self._passages]]
        return own.size > _MANY and bool(own.mean() >= _USUALLY)

    def is_predicate(self, word: str) -> bool:
        """Whether a word may follow the usual first word of later sentences, as verbs do "it"."""
        return self._predicates[word] >= max(1, 0.02 * self._firsts[word])

    def _stretches(self, sentence: CorpusSentence) -> Iterator[tuple[int, int, Mention, Part]]:
        for mention in sentence.mentions:
            for start, end in spans(sentence, mention):
                if not self._inventory.has_marks(sentence.words[start:end]):
                    yield start, end, mention, part_of(sentence, mention, start, end)

    def _found_lists(
        self, sentence: CorpusSentence, stretches: list[tuple[int, int, Mention, Part]]
    ) -> Iterator[FoundList]:
        inventory, words = self._inventory, self._inventory.in_context(sentence)
        # The longest known item at each place.
        items = {each[0]: each for each in stretches if self._items[each[3]] >= self._least - 1}
        for start, end, mention, part in items.values():
            if words[start] in inventory.marks or not start:
                continue
            found = FoundList(start, end, words[max(start - 1, 0) : start + 1], [mention], [part])
            while (
                after := self._after_marks(sentence.words, found.end)
            ) in items and after > found.end:
                found = found._replace(end=items[after][1])
                found.mentions.append(items[after][2])
                found.parts.append(items[after][3])
            if sentence.words[found.end] not in inventory.conjunctions:
                yield found

    def _after_marks(self, words: Words, at: int) -> int:
        at += words[at] == ","
        return at + (at < len(words) and words[at] in self._inventory.conjunctions)
