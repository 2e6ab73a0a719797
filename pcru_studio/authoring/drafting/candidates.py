"""The frames that a draft chooses among: the corpus's most typical usable sentences, folded."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product

import numpy as np

from pcru_studio.engine.progress import Progress
from .analysis import CorpusAnalysis
from .conditions import merged
from .coordination import Coordination
from .folding import Folder
from .frames import Frame, PartChoice
from .joins import Joins
from .kinds import Kind
from .parts import PartInventory
from .purity import Fault
from .sentences import CorpusSentence, sentence_spans
from .swaps import Swaps
from .typicality import Typicality
from .words import START, Slot, Words, is_word

_MOST_SEEDS = 160  # sentences that are folded, for a kind that has all the passages
_FEWEST_SEEDS = 60
_ALIKE = 0.6


class FrameCandidates:
    def __init__(self, analysis: CorpusAnalysis) -> None:
        self._analysis, self._table = analysis, analysis.table
        self.goes_on = _kinds_that_go_on(analysis)  # by kind: whether it has later sentences
        self.going_on = np.any(
            [k.rows & on for k, on in zip(analysis.kinds, self.goes_on, strict=True)], 0
        )
        self.faults: defaultdict[Fault, list[CorpusSentence]] = defaultdict(list)
        self.by_passage = [
            own if self.going_on[number] else [analysis.reader.whole(number)]
            for number, own in enumerate(analysis.reader.by_passage)
        ]
        self.usable = [each for own in self.by_passage for each in own if self._is_usable(each)]
        self.usable += filter(self._is_usable, list(self._without_additions()))
        self.subject = self._subject()
        starts = Counter(s.words[0] for s in self.usable if not s.opens and is_word(s.words[0]))
        self._pronoun = max(starts, key=starts.__getitem__, default="")
        self._joins, counts = Joins(self._table, analysis.ties), counted_alike(self.usable)
        self._inventory = PartInventory(analysis, self._joins, counts)
        lists = Coordination(self._inventory, self._joins, counts, self._table.least)
        self._swaps = Swaps(analysis, self._joins, self._inventory, counts)
        self._folder = Folder(analysis, self._joins, self._inventory, lists, self.subject)

    def openings(self, kind: Kind, typicality: Typicality, progress: Progress) -> list[Frame]:
        own = [each for each in self.usable if each.opens and kind.rows[each.passage]]
        return self._frames(own, kind, typicality, progress)

    def with_swaps(self, frames: Sequence[Frame], kind: Kind) -> list[Frame]:
        """More frames, for a kind that has no later sentences to say what its openings cannot."""
        return [] if self.going_on[kind.rows].any() else list(self._swaps.applied(frames, kind))

    def as_openings(self, later: Sequence[Frame]) -> Iterator[Frame]:
        """Later sentences that begin with the subject, for records that lack an opening."""
        slots = (
            w for each in self.usable if each.opens for w in each.words[:1] if isinstance(w, Slot)
        )
        usual = Counter(slot for slot in slots if slot.field == self.subject).most_common(1)
        for (slot, _), frame in product(usual, later):
            first, second, *_ = (*frame.items, "")
            nexts = (
                [part.words[0] for part in second.parts]
                if isinstance(second, PartChoice)
                else [second]
            )
            fitting = sum(self._joins.allows((START, slot), (word,)) for word in nexts)
            if first == self._pronoun and 2 * fitting > len(nexts):
                when = merged(
                    [*frame.when, *(self._analysis.fit.of_gram((slot,), frozenset()) or ())]
                )
                yield frame._replace(items=(slot, *frame.items[1:]), when=when)

    def later(
        self, openings: Sequence[Frame], typicality: Typicality, progress: Progress
    ) -> list[Frame]:
        own = [each for each in self.usable if not each.opens and self.subject not in each.fields]
        frames = self._frames(own, Kind("", (), self.going_on), typicality, progress)
        required = set(self._analysis.required) - {self.subject}
        return [*(_with_only(frame, required) for frame in frames), *self._as_later(openings, own)]

    def unfolded(self, sentence: CorpusSentence) -> Frame | None:
        """A sentence as it stands, with the conditions that its words need."""
        return self._folder.unfolded(sentence, self._kind_of(sentence))

    def merit(self, sentence: CorpusSentence, typicality: Typicality | None = None) -> float:
        words = self._inventory.in_context(sentence)
        return (typicality or self._typicality).score(words) / len(words)

    @cached_property
    def _typicality(self) -> Typicality:
        return Typicality(self._analysis, np.ones(self._table.size, bool))

    def _kind_of(self, sentence: CorpusSentence) -> Kind:
        return next(kind for kind in self._analysis.kinds if kind.rows[sentence.passage])

    def _is_usable(self, sentence: CorpusSentence) -> bool:
        uses = self._analysis.uses
        if fault := self._analysis.purity.fault(sentence):
            self.faults[fault].append(sentence)
            return False
        slots = {word.field for word in sentence.words if isinstance(word, Slot)}
        ignored = {name for name in slots | sentence.fields if uses[name].use == "ignored"}
        if ignored & (slots | self._analysis.choices.uses.keys()):
            return False
        # Only the say line keeps a later sentence from saying a field again.
        required = [uses[name].use == "required" for name in sentence.fields]
        is_empty = not required and bool(
            self._table.passages[sentence.passage].record.keys() & self._analysis.required
        )
        return not is_empty and (sentence.opens or (bool(required) and all(required)))

    def _without_additions(self) -> Iterator[CorpusSentence]:
        """Sentences that were faulted together with one that says no field, on their own."""
        for each in (s for own in self.faults.values() for s in own if self.going_on[s.passage]):
            if (spans := sentence_spans((START, *each.words)))[1:]:
                yield self._analysis.reader.read(
                    each.passage, each.start, each.start + spans[0][1] - 1
                )

    def _subject(self) -> str:
        """The printed field that nearly every opening with later sentences has."""
        openings = [self.by_passage[at][0] for at in np.flatnonzero(self.going_on).tolist()]
        counts = Counter(m.field for each in openings for m in each.mentions if not m.value)
        usual = [name for name, count in counts.items() if count >= 0.75 * len(openings)]
        return max(usual, key=lambda name: not self._table.fields[name].is_numeric, default="")

    def _frames(
        self,
        sentences: Sequence[CorpusSentence],
        kind: Kind,
        typicality: Typicality,
        progress: Progress,
    ) -> list[Frame]:
        if not sentences:
            return []
        table, sizes = self._table, sorted(len(each.mentions) for each in sentences)
        most = sizes[len(sizes) * 98 // 100] + 1
        # If no record has more to say than one sentence does, any number of parts is safe.
        given = [table.has[name][kind.rows] for name in self._analysis.required]
        most = len(table.fields) if np.sum(given, 0).max(initial=0) <= most else most
        room = max(int(_MOST_SEEDS * math.sqrt(kind.rows.mean())), _FEWEST_SEEDS)
        counts = {s: n for s, n in counted_alike(sentences).items() if not self._is_remark(s, n)}
        seeds = self._ranked(counts, typicality)[:room]
        found: dict[object, Frame] = {}
        for done, seed in enumerate(seeds):
            progress(done, len(seeds))
            for frame in self._folder.frames(seed, kind, most):
                found.setdefault(frame[:3], frame)
        return list(found.values())

    def _is_remark(self, sentence: CorpusSentence, count: int) -> bool:
        """A rare sentence that only names the subject is one writer's opinion of it."""
        is_rare = count < self._table.least and self.going_on[sentence.passage]
        return bool(is_rare) and sentence.fields == {self.subject}

    def _ranked(
        self, counts: Mapping[CorpusSentence, int], typicality: Typicality
    ) -> list[CorpusSentence]:
        """By merit, but each gives way to those that say what the better ones have not."""
        merit = {s: self.merit(s, typicality) + 0.1 * math.log(n) for s, n in counts.items()}
        times: Counter[object] = Counter()
        turn = {}
        for each in sorted(counts, key=lambda each: -merit[each]):
            said = frozenset((mention.field, mention.value) for mention in each.mentions)
            alone = [times[fact] / 6 for fact in said]
            turn[each] = min([times[said] / 1.5 + 0.5, *alone]) * 0.25 - merit[each]
            # A field must have a sentence of its own, for when it is all that is left.
            turn[each] -= not each.opens and len(said) == 1 and times[said] < 2
            # So must each set of the fields that have to be said.
            whole = each.fields.intersection(self._analysis.required)
            turn[each] -= 0.5 * (not times[whole] and not self.going_on[each.passage])
            times.update([whole, said, *said])
        return sorted(turn, key=turn.__getitem__)

    def _as_later(
        self, openings: Sequence[Frame], later: Sequence[CorpusSentence]
    ) -> Iterator[Frame]:
        """Openings that begin with the subject, for fields that no later one says alone."""
        analysis, subject, stop = self._analysis, self.subject, self._analysis.passages.stop
        alone = {name for each in later if len(each.fields) == 1 for name in each.fields}
        pronoun = self._pronoun
        lacking = set(analysis.required) - alone - {subject}
        for frame in openings if stop else ():
            first, rest = frame.items[0], frame.items[1:]
            needed = set(frame.needed) - {subject}
            if (
                isinstance(first, Slot)
                and first.field == subject
                and needed <= lacking
                and len(needed) == 1
            ):
                following = tuple(item for item in rest[:1] if isinstance(item, str))
                fits = pronoun and following and self._joins.allows((stop, pronoun), following)
                again = Slot.of(first.value_format, first.case, analysis.fields, again=True)
                yield _with_only(frame._replace(items=(pronoun if fits else again, *rest)), needed)


def counted_alike(sentences: Iterable[CorpusSentence]) -> dict[CorpusSentence, int]:
    """The first of each group of like sentences, with its size."""
    firsts: dict[object, CorpusSentence] = {}
    return Counter(firsts.setdefault(s.likeness, s) for s in sentences)


def _with_only(frame: Frame, fields: set[str]) -> Frame:
    """Without the optional parts of any other field."""
    kept = (i for i in frame.items if isinstance(i, str) or not i.optional or {*i.fields} <= fields)
    return frame._replace(items=tuple(kept))


def _kinds_that_go_on(analysis: CorpusAnalysis) -> list[bool]:
    """The kind with the most later sentences, and those whose later sentences begin as its do."""
    starts: list[Counter[Words]] = []
    for kind in analysis.kinds:
        own = (analysis.reader.by_passage[at] for at in np.flatnonzero(kind.rows).tolist())
        starts.append(Counter(s.words[:1] for each in own for s in each[1:] if s.mentions))
    main = max(starts, key=Counter.total)

    def is_alike(own: Counter[Words]) -> bool:
        shared = (
            min(count / own.total(), main[word] / main.total()) for word, count in own.items()
        )
        return own is main or sum(shared) >= _ALIKE

    return [bool(analysis.passages.stop) and is_alike(own) for own in starts]
