"""The rules of last resort, for fields and values that never met in the corpus."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

import regex

from .analysis import RecordKind
from .classes import Classes, PhraseClass
from .examples import STOPS, DraftingWord
from .frames import FramePattern
from .guards import Guard, leave_any
from .phrases import VALUE, FieldPhrase
from .sentences import FramedCorpus, FramedSentence, Slot, slots

_COMMA = DraftingWord(",", ",", True)


class Fallbacks:
    def __init__(self, framed: FramedCorpus) -> None:
        self._fields, self._book, self._topic = framed.fields, framed.phrasebook, framed.topic
        self._stop = [framed.stop] if framed.stop else []
        self.needed = [n for n, f in framed.fields.items() if f.use == "required" or f.must_say]
        said = (slots(sentence.frame) for sentence in framed.sentences)
        self._before = Counter(pair for names in said for pair in combinations(names, 2))

    def sentence_each(
        self, kind: RecordKind, patterns: Sequence[FramePattern], classes: Classes
    ) -> Iterator[FramePattern]:
        """The topic alone, and a plain sentence for each value that has no sentence of its own."""
        topic = self._topic
        assert topic
        yield self._plain(kind, True, topic, [], classes)
        for name in self.needed:
            later = (pattern for pattern in patterns if not pattern.sample.opens)
            alone = [pattern for pattern in later if {name} <= {*pattern.fields} <= {name, topic}]
            guards = [self._book.guards[p] for each in alone for p in classes[each, name].phrases]
            for each in alone:
                if topic in each.fields:
                    self._complete(classes[each, topic])
            if name != topic and leave_any(guards, self._fields[name]):
                yield self._plain(kind, False, name, guards, classes)

    def one_sentence(
        self, kind: RecordKind, patterns: Sequence[FramePattern], classes: Classes
    ) -> FramePattern:
        """The plainest frame of a kind, with a place made for every other field."""
        openings = [pattern for pattern in patterns if pattern.sample.opens]
        base = max(openings, key=self._plainness, default=None)
        items = base.sample.items() if base else list[DraftingWord | Slot](self._stop)
        for name in self.needed:
            if Slot(name) not in items:
                items.insert(self._place(items, name), Slot(name))
        names = [item.field for item in items if isinstance(item, Slot)]
        optional = frozenset(name for name in names if not self._fields[name].always_said)
        pattern = FramePattern(_sentence(kind, True, items), optional, fallback=True)
        for name in names:
            if base is None:
                comma = () if name == names[-1] else (_COMMA,)
                found = PhraseClass(name, Counter(), other=(*_labelled(name), *comma))
            elif name in base.fields:
                found = self._complete(classes[base, name])
            else:
                found = self._complete(self._usual_class(kind, name, classes))
            classes[pattern, name] = found
        return pattern

    def _plainness(self, pattern: FramePattern) -> float:
        """A frame's uses, less for connectives that would dangle beside an empty slot."""
        fields, frame = self._fields, pattern.sample.frame
        loose = sum(
            isinstance(slot, Slot) and not fields[slot.field].always_given and isinstance(word, str)
            for pair in pairwise(frame)
            for slot, word in (pair, pair[::-1])
            if word not in STOPS
        )
        return float(len(pattern.sentences) * 0.3**loose)

    def _place(self, items: Sequence[DraftingWord | Slot], name: str) -> int:
        """Where a field goes: after the last slot that usually precedes it, or else at the end."""
        lead = {
            at: self._before[item.field, name] - self._before[name, item.field]
            for at, item in enumerate(items)
            if isinstance(item, Slot)
        }
        if min(lead.values(), default=0) >= 0:
            stopped = items and isinstance(items[-1], DraftingWord) and items[-1].key in STOPS
            return len(items) - 1 if stopped else len(items)
        return max((at + 1 for at in lead if lead[at] > 0), default=min(lead))

    def _usual_class(self, kind: RecordKind, name: str, classes: Classes) -> PhraseClass:
        own = [(p.sample.kind == kind, each) for (p, n), each in classes.items() if n == name]
        best = max(own, key=lambda pair: (pair[0], pair[1].uses.total()), default=None)
        return best[1] if best else PhraseClass(name, Counter())

    def _complete(self, found: PhraseClass) -> PhraseClass:
        book, field = self._book, self._fields[found.field]
        known = [phrase for phrase in book.guards if phrase.field == field.name]
        for value in field.values:
            if field.needs_saying(value) and not any(book.allows(p, value) for p in found.phrases):
                fitting = [phrase for phrase in known if book.allows(phrase, value)]
                if fitting:
                    found.phrases.append(max(fitting, key=lambda phrase: book.seen[phrase][value]))
        guards = [book.guards[phrase] for phrase in found.phrases]
        lost = any(not any(guard.holds(value) for guard in guards) for value in field.must_say)
        if (lost or field.use == "required") and leave_any(guards, field):
            printing = [phrase for phrase in (*found.phrases, *known) if phrase.prints]
            found.other = self._around(printing) or _labelled(field.name)
            found.taken = guards
        return found

    def _around(self, printing: Sequence[FieldPhrase]) -> tuple[DraftingWord, ...]:
        """The words of the phrase that suits most values."""
        open_ended = [phrase for phrase in printing if self._book.guards[phrase].inverted]
        return tuple(self._book.words((open_ended or printing)[0])) if printing else ()

    def _plain(
        self, kind: RecordKind, opens: bool, name: str, taken: list[Guard], classes: Classes
    ) -> FramePattern:
        """A sentence of one value, with its field's name unless it opens the text."""
        sentence = _sentence(kind, opens, [Slot(name), *self._stop])
        pattern = FramePattern(sentence, frozenset(), fallback=True)
        words = _labelled(name)[-1:] if opens else _labelled(name)
        classes[pattern, name] = PhraseClass(name, Counter(), other=words, taken=taken)
        return pattern


def name_words(name: str) -> str:
    """`priceRange` and `price_range` give "price range"."""
    return " ".join(regex.sub(r"(?<=\p{Ll})(?=\p{Lu})|_", " ", name).lower().split())


def _labelled(name: str) -> tuple[DraftingWord, ...]:
    label = (DraftingWord(word, word, False) for word in name_words(name).split())
    return (*label, DraftingWord(":", ":", True), DraftingWord(VALUE, "", False))


def _sentence(
    kind: RecordKind, opens: bool, items: Sequence[DraftingWord | Slot]
) -> FramedSentence:
    frame = tuple(item if isinstance(item, Slot) else item.key for item in items)
    words = tuple(item for item in items if isinstance(item, DraftingWord))
    return FramedSentence(kind, opens, frame, (), words, {}, frozenset(), "")
