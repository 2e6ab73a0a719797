"""Stretches that stand in one another's place, though they say different fields.

Two sentences that differ only there show it: "rising {low}-{high}" and "rising {low} or less".
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np

from .analysis import CorpusAnalysis
from .conditions import Condition, merged
from .frames import Frame
from .joins import Joins, is_boundary
from .kinds import Kind
from .parts import PartInventory
from .passage_table import Mask
from .places import Fitter, Sketch
from .sentences import CorpusSentence
from .words import Words

_LONGEST = 4  # words
_MOST_SWAPPED = 40  # frames of a kind
_MOST_RIVALS = 40  # stretches in one place


class Stretch(NamedTuple):
    words: Words
    fields: frozenset[str]
    says: tuple[Condition, ...]


class Swaps:
    def __init__(
        self,
        analysis: CorpusAnalysis,
        joins: Joins,
        inventory: PartInventory,
        sentences: Mapping[CorpusSentence, int],
    ) -> None:
        self._analysis, self._joins, self._fitter = analysis, joins, Fitter(analysis, joins)
        places: defaultdict[tuple[Words, Words], dict[Stretch, None]] = defaultdict(dict)
        for sentence in (each for each in sentences if each.opens):
            words = inventory.in_context(sentence)
            for start, end, stretch in _stretches(sentence):
                if not inventory.has_marks(stretch.words):
                    places[words[: start + 1], words[end + 1 :]][stretch] = None
        self._for: defaultdict[Words, Counter[tuple[Stretch, Stretch]]] = defaultdict(Counter)
        for own in places.values():
            for one, other in permutations(list(own)[:_MOST_RIVALS], 2):
                if one.fields != other.fields and not one.says:
                    self._for[one.words][one, other] += 1

    def applied(self, frames: Sequence[Frame], kind: Kind) -> Iterator[Frame]:
        """New frames from the first few, for rows of a kind that none of them can say in full."""
        known = {frame[:3] for frame in frames}
        lacking = kind.rows & ~np.any([self._says_all(frame) for frame in frames], 0)
        for frame in frames[:_MOST_SWAPPED] if lacking.any() else ():
            for start in range(len(frame.items)):
                for end in range(start + 1, min(start + _LONGEST, len(frame.items) - 1) + 1):
                    words = tuple(item for item in frame.items[start:end] if isinstance(item, str))
                    for pair in self._for.get(words, ()) if len(words) == end - start else ():
                        new = self._swapped(
                            frame, slice(start + 1, end + 1), pair[1], pair[0], kind
                        )
                        if new and new[:3] not in known and (self._says_all(new) & lacking).any():
                            known.add(new[:3])
                            yield new

    def _says_all(self, frame: Frame) -> Mask:
        """The passages for which a frame says every field that must be said."""
        table, uses = self._analysis.table, self._analysis.uses
        said = {name: table.has[name] for name in frame.fixed_fields}
        found = table.meeting((*frame.when, *frame.says))
        for choice in frame.choices:
            own = {
                n: self._fitter.any_mask([p for p in choice.parts if p.field == n])
                for n in choice.fields
            }
            found = found if choice.optional else found & np.any(list(own.values()), 0)
            said |= own
        for name in self._analysis.required:
            silence = uses[name].silence
            left = table.has[name] & ~table.mask(silence) if silence else table.has[name]
            found = found & (~left | said[name] if name in said else ~left)
        return found

    def _swapped(
        self, frame: Frame, own: slice, new: Stretch, old: Stretch, kind: Kind
    ) -> Frame | None:
        if (new.fields - old.fields).intersection(frame.fields):
            return None
        passage, joins = self._analysis.table.passages[frame.source], self._joins
        source = self._analysis.reader.by_passage[frame.source][0]
        sketch = Sketch(source, kind.rows, [passage.words[0], *frame.items], [], [])
        place, before = self._fitter.place(sketch, own), self._fitter.fixed_conditions(sketch)
        if not joins.allows(place.lefts[-1][-1:], new.words[:2]):
            return None
        if not joins.allows(new.words[-1:], place.rights[-1][:1]):
            return None
        sketch.items[own] = new.words
        if (conditions := self._fitter.fixed_conditions(sketch)) is None:
            return None
        kept = (
            each
            for each in frame.when
            if each not in (before or ()) and each.field not in old.fields | new.fields
        )
        return Frame(
            tuple(sketch.items[1:]),
            (*frame.says, *new.says),
            merged([*kept, *conditions]),
            frame.source,
        )


def _stretches(sentence: CorpusSentence) -> Iterator[tuple[int, int, Stretch]]:
    """The short stretches that hold some mentions whole, and no part of any other."""
    words = sentence.words
    for start in range(len(words) - 1):
        for end in range(start + 1, min(start + _LONGEST, len(words) - 1) + 1):
            touched = [m for m in sentence.mentions if any(start <= at < end for at in m.places)]
            is_whole = all(start <= m.places[0] and m.places[-1] < end for m in touched)
            is_cut = (
                (not start or is_boundary(words[start - 1], words[start]))
                and is_boundary(words[end - 1], "")
                and is_boundary("", words[end])
            )
            if touched and is_whole and is_cut:
                says = tuple(each.value for each in touched if each.value)
                yield (
                    start,
                    end,
                    Stretch(words[start:end], frozenset(m.field for m in touched), says),
                )
