"""The corpus's sentences, each with the fields that it says and the words that say them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .conditions import Condition
from .markers import Markers
from .passage_table import PassageTable
from .ties import FoundWording, Ties, all_agree
from .words import END, STOPS, Slot, Words, is_word, shown

REPEATED = 0.3  # the share of its texts that say a field twice, for a draft to do so too

_REGULAR = 0.03  # the share of texts with a sentence that says no field, for it to be kept
_ALWAYS = 0.9
_FAR = 4  # words


class Mention(NamedTuple):
    field: str
    places: tuple[int, ...]  # of its words, and of any that are tied to it
    value: Condition | None  # that its words say; None if a slot prints it
    shown: tuple[int, int] = (0, 0)  # the stretch of a wording that an author needs, to judge it


@dataclass(frozen=True)
class CorpusSentence:
    """One sentence, or several that go together, with its stop."""

    passage: int
    start: int  # in the passage's words
    words: Words
    mentions: tuple[Mention, ...]
    unsure: frozenset[str]  # fields that it has words for, which do not clearly give their value
    assumed: tuple[Condition, ...]  # values that it says again, after an earlier sentence

    @property
    def opens(self) -> bool:
        return self.start == 1

    @property
    def fields(self) -> frozenset[str]:
        return frozenset(mention.field for mention in self.mentions)

    @property
    def likeness(self) -> object:
        """What is equal for sentences that differ only in their data."""
        return self.opens, self.words, self.mentions, self.assumed

    def wording(self, mention: Mention) -> str:
        """A mention's words, as its author is shown them."""
        own = self.words[slice(*mention.shown)]
        return shown(["…" if isinstance(word, Slot) else word for word in own if word not in STOPS])


def sentence_spans(words: Words) -> list[tuple[int, int]]:
    ends = [
        at + 1
        for at, word in enumerate(words)
        if (word in STOPS or word == END) and words[at + 1 : at + 2] not in _MORE_STOPS
    ]
    return list(zip([1, *ends], ends, strict=False))


_MORE_STOPS = {(mark,) for mark in (*STOPS, END, ")", "”", '"')}


class SentenceReader:
    def __init__(
        self, table: PassageTable, ties: Ties, markers: Markers, fields: Sequence[str]
    ) -> None:
        self._markers = markers
        self._table, self._ties, self._fields = table, ties, set(fields)
        self.strict = set(self._strict_words())
        self._found: dict[tuple[Words, frozenset[str]], list[FoundWording]] = {}
        singles = [
            [self.read(number, *span) for span in sentence_spans(passage.words)]
            for number, passage in enumerate(table.passages)
        ]
        self.closing = _closing(singles)
        if self.closing:
            singles = [own[:-1] if own[-1].words == self.closing else own for own in singles]
        self.repeated = _repeated_fields(singles)
        silent = Counter(s.words for own in singles for s in own if not s.mentions)
        least = max(table.least, _REGULAR * table.size)
        self._regular = {words for words, count in silent.items() if count >= least}
        self.by_passage = [self._joined(own) for own in singles]

    def whole(self, number: int) -> CorpusSentence:
        """All of a passage's sentences as one."""
        own = self.by_passage[number]
        return own[0] if len(own) == 1 else self.read(number, 1, own[-1].start + len(own[-1].words))

    def read(self, number: int, start: int, end: int) -> CorpusSentence:
        passage, table = self._table.passages[number], self._table
        words, given = passage.words[start:end], frozenset(self._fields & passage.record.keys())
        printed = {w.field for w in passage.words if isinstance(w, Slot) and w.says}
        slots = {w.field: at for at, w in enumerate(words) if isinstance(w, Slot) and w.says}
        places = defaultdict(list, {name: [at] for name, at in slots.items()})
        mentions = {name: Mention(name, (), None) for name in slots}
        unsure, assumed, by_field = set(), [], defaultdict(list)
        for each in self._wordings(words, given):
            by_field[each.value.field].append(each)
        for at, word in enumerate(words):
            if word in self.strict:
                places[self._owner(words, at, slots, given - printed)].append(at)
        earlier = self._wordings(passage.words[1:start], given) if start > 1 and by_field else []
        for name in sorted((by_field.keys() | places.keys()) - mentions.keys()):
            value = self._ties.value_of(name, number)
            if name in self._ties.named and not places[name]:
                continue  # its word is another field's here
            reach = max([each.end for each in by_field[name]], default=0) + _FAR
            is_clear = value and all_agree(by_field[name], value)
            if not value or not is_clear or not self._markers.allow(words[:reach], value):
                unsure.add(name)
            elif name in printed or all_agree(earlier, value):
                assumed.append(value)
            else:
                mentions[name] = Mention(name, (), value)
                places[name] = places[name] or _shortest(by_field[name], words)
        if (
            len(given) == 1
            and not printed
            and not mentions
            and len(words) + 1 == len(passage.words)
        ):
            # A text says its whole record, so if that is one value, the text is its wording.
            for name in given & self._ties.values.keys():
                value = Condition.among(name, [table.keys[name][table.codes[name][number]]])
                mentions[name], places[name] = Mention(name, (), value), [*range(len(words))]
                unsure.clear()
        for at, word in enumerate(words):
            if word not in self._ties.owners:
                for name, allowed in self._ties.leans.get(word, {}).items():
                    if name in mentions and any(table.mask(v)[number] for v in allowed):
                        places[name].append(at)
        placed = (m._replace(places=tuple(sorted({*places[m.field]}))) for m in mentions.values())
        placed = (self._with_stretch(each, words, by_field[each.field]) for each in placed)
        ordered = tuple(sorted(placed, key=lambda mention: mention.places[-1]))
        return CorpusSentence(number, start, words, ordered, frozenset(unsure), tuple(assumed))

    def _with_stretch(
        self, mention: Mention, words: Words, found: Sequence[FoundWording]
    ) -> Mention:
        """Its own words, the shortest run that gives its value, and all back to any "not"."""
        if mention.value is None:
            return mention
        start, end = mention.places[0], mention.places[-1] + 1
        agreeing = (each for each in found if all_agree([each], mention.value))
        if least := min(
            agreeing, key=lambda each: (each.end - each.start, each.start), default=None
        ):
            start, end = min(start, least.start), max(end, least.end)
        starts = (
            at for at in range(start, -1, -1) if self._markers.allow(words[at:end], mention.value)
        )
        return mention._replace(shown=(next(starts, start), end))

    def _owner(
        self, words: Words, at: int, slots: Mapping[str, int], unprinted: Collection[str]
    ) -> str:
        """Of the fields that share a word, the one that it belongs to in this place."""
        owners = self._ties.owners[words[at]]
        if len(owners) == 1:
            return owners[0]
        distances = {name: abs(slots[name] - at) for name in owners if name in slots}
        for name in (each for each in owners if each in unprinted):
            own = (n for n, word in enumerate(words) if self._ties.owners.get(word) == (name,))
            distances[name] = min([_FAR, *(abs(n - at) for n in own)])
        return min(distances, key=distances.__getitem__, default=owners[0])

    def _wordings(self, words: Words, given: frozenset[str]) -> list[FoundWording]:
        if (words, given) not in self._found:
            self._found[words, given] = self._ties.wordings(words, given)
        return self._found[words, given]

    def _strict_words(self) -> Iterator[str]:
        """The words that a field owns, and that stand in no sentence but the one that prints it."""
        together: Counter[str] = Counter()
        apart: Counter[str] = Counter()
        for passage in self._table.passages:
            printed = {w.field for w in passage.words if isinstance(w, Slot)}
            for start, end in sentence_spans(passage.words):
                words = passage.words[start:end]
                here = {word.field for word in words if isinstance(word, Slot)}
                for word in words:
                    if (owners := self._ties.owners.get(word)) and printed.issuperset(
                        passage.record.keys() & owners or owners
                    ):
                        (apart if here.isdisjoint(owners) else together)[word] += 1
        for word in self._ties.owners:
            stands_in = (
                together[word] < 0.5 * self._table.count((word,)) and word in self._ties.leans
            )
            if apart[word] <= 0.15 * together[word] or stands_in:
                yield word

    def _joined(self, own: Sequence[CorpusSentence]) -> list[CorpusSentence]:
        """Join each usual sentence that says no field of its own to its neighbour."""
        joined = list(own[:1])
        for each in own[1:]:
            last = joined[-1]
            if each.words in self._regular or (not last.mentions and last.opens):
                joined[-1] = self.read(last.passage, last.start, each.start + len(each.words))
            else:
                joined.append(each)
        return joined


def _shortest(found: Sequence[FoundWording], words: Words) -> list[int]:
    """The places of the words in those wordings that have no shorter one inside them."""
    least = (
        each
        for each in found
        if not any(o != each and each.start <= o.start and o.end <= each.end for o in found)
    )
    return [at for each in least for at in range(each.start, each.end) if is_word(words[at])]


def _closing(passages: Sequence[Sequence[CorpusSentence]]) -> Words:
    """A sentence that says no field, and that nearly every text ends in."""
    lasts = Counter(own[-1].words for own in passages if own[1:] and not own[-1].mentions)
    return next((w for w, count in lasts.items() if count >= _ALWAYS * len(passages)), ())


def _repeated_fields(passages: Sequence[Sequence[CorpusSentence]]) -> set[str]:
    once: Counter[str] = Counter()
    twice: Counter[str] = Counter()
    for own in passages:
        once.update({name for each in own for name in each.fields})
        again = {w.field for each in own for w in each.words if isinstance(w, Slot) and not w.says}
        twice.update(again | {value.field for each in own for value in each.assumed})
    return {name for name, count in twice.items() if count >= REPEATED * once[name]}
