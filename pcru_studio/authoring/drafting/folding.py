"""Folding other sentences into one: parts that it may lose or gain, and wordings for other values.

Each step is taken only if the corpus has the words on the two sides of every join that it makes.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from .analysis import CorpusAnalysis
from .conditions import merged
from .coordination import Coordination, FoundList
from .forms import FormTables, fields_with_forms
from .frames import Frame, Part, PartChoice, every_word
from .joins import Joins, is_boundary
from .kinds import Kind
from .parts import PartInventory, part_of, spans
from .passage_table import Mask
from .places import Fitter, Place, Sketch
from .sentences import CorpusSentence, Mention
from .ties import all_agree
from .words import Slot, Words

_MOST_TRIED = 40  # parts, for one place
_AS_GOOD = 0.85
_MOST_ALTERNATIVES = 3
_ALTERNATIVE = 0.3  # how common another wording must be, beside the commonest


class Folder:
    def __init__(
        self,
        analysis: CorpusAnalysis,
        joins: Joins,
        inventory: PartInventory,
        lists: Coordination,
        subject: str,
    ) -> None:
        self._subject = subject
        self._analysis, self._joins, self._inventory, self._lists = (
            analysis,
            joins,
            inventory,
            lists,
        )
        forms = FormTables(inventory, fields_with_forms(analysis.ties.values))
        self._table, self._fitter = analysis.table, Fitter(analysis, joins, forms)
        self._knows_verbs = lists.needs_predicates(np.ones(analysis.table.size, bool))
        self._known_lists: defaultdict[tuple[str, str], list[PartChoice]] = defaultdict(list)
        self._following = cache(self._parts_after)
        self._can_follow = cache(
            lambda name, word: any(
                joins.allows((word,), p.words[:2]) for p in inventory.movable[name]
            )
        )

    def frames(self, sentence: CorpusSentence, kind: Kind, most: int) -> Iterator[Frame]:
        """The sentence with its own parts optional, and then with up to `most` fields in all.

        If it has a list, it also comes with that list open to other fields.
        """
        yield from self._folded(self._sketch(sentence, kind), most)
        found = sorted(self._lists.lists_in(sentence), key=lambda each: each.start - each.end)
        for first in found[:2]:
            sketch = self._sketch(sentence, kind)
            if self._open_list(sketch, first):
                for other in found:
                    self._open_list(sketch, other)
                yield from self._folded(sketch, most)

    def unfolded(self, sentence: CorpusSentence, kind: Kind) -> Frame | None:
        return self._finished(self._sketch(sentence, kind))

    def _sketch(self, sentence: CorpusSentence, kind: Kind) -> Sketch:
        words, origins = self._inventory.in_context(sentence), range(-1, len(sentence.words))
        return Sketch(sentence, kind.rows, [*words], [*origins], [*sentence.mentions])

    def _folded(self, sketch: Sketch, most: int) -> Iterator[Frame]:
        rows = sketch.rows
        for mention in sorted(sketch.mentions, key=lambda each: self._share(each.field, rows)):
            if not sketch.sentence.opens or self._share(mention.field, rows) < 1:
                self._make_optional(sketch, mention)
        for mention in sketch.mentions:
            self._vary(sketch, mention)
        if (frame := self._finished(sketch)) is None:
            return
        yield frame
        single = [name for c in frame.choices if not c.conjunction for name in c.fields]
        printed = {item.field for item in sketch.items if isinstance(item, Slot)}
        absent = [
            name
            for name, usage in self._analysis.uses.items()
            if usage.use != "ignored" and name not in {*frame.fixed_fields, *single, *printed}
            if (rows & usage.said).any()
        ]
        size = before = len(frame.fixed_fields) + len(frame.choices)
        for name in sorted(absent, key=lambda name: -self._share(name, rows)):
            size += size < most and self._insert(sketch, name)
        if size > before and (fuller := self._finished(sketch)):
            yield fuller

    def _share(self, name: str, rows: Mask) -> float:
        return int(np.count_nonzero(self._table.has[name] & rows)) / int(rows.sum())

    def _open_list(self, sketch: Sketch, found: FoundList) -> bool:
        own = sketch.stretch(found.start, found.end)
        if own is None or sketch.touches_list(own):
            return False
        others = replace(sketch, mentions=[m for m in sketch.mentions if m not in found.mentions])
        if not self._keeps_meaning(others, own, ()):
            return False
        place = self._fitter.place(sketch, own)
        # What follows a predicate may belong to it: "is open late in the old town".
        if self._lists.is_predicate(found.parts[0].words[0]) and own.stop < len(sketch.items) - 1:
            return False
        choice = self._list_for(sketch, found, own, place)
        if choice is None:
            return False
        # Its items are whole phrases, so what can follow several of them can follow any.
        endings = {part.words[-2:] for part in choice.parts}
        if any(
            sum(self._joins.allows(e, right[:1]) for e in endings) < 2 for right in place.rights
        ):
            return False
        sketch.put(own, choice, found.mentions)
        return True

    def _list_for(
        self, sketch: Sketch, found: FoundList, own: slice, place: Place
    ) -> PartChoice | None:
        """The list for a head: a known one if that will do, so that rules are shared."""
        uses, conjunction = self._analysis.uses, self._lists.conjunction(found.head)
        known = self._lists.parts_for(found)
        tried = [p for p in known if uses[p.field].use == "required" and p.field != self._subject]
        at_end = place._replace(rights=((sketch.sentence.words[-1],),))
        parts = self._fitter.covering(sketch, tried, at_end, own)
        if len({part.field for part in parts}) < 2:
            return None

        def reach(parts: Sequence[Part]) -> int:
            names = {part.field for part in parts}
            own = ([p for p in parts if p.field == name] for name in names)
            return sum(int((self._fitter.any_mask(each) & sketch.rows).sum()) for each in own)

        earlier = self._known_lists[found.head[-1], conjunction]
        for other in earlier:
            fits = all(
                part._replace(when=()) in tried and self._fitter.says_its_value(part, at_end)
                for part in other.parts
                if (self._fitter.mask(part) & sketch.rows).any()
            )
            if fits and reach(other.parts) >= _AS_GOOD * reach(parts):
                return other
        earlier.append(PartChoice(parts, conjunction=conjunction))
        return earlier[-1]

    def _own_spans(
        self, sketch: Sketch, mention: Mention
    ) -> Iterator[tuple[slice, Part, int, int]]:
        """The stretches of a mention that hold every word whose use depends on its value."""
        words, fit = sketch.sentence.words, self._analysis.fit
        bound = [at for at, word in enumerate(words) if fit.depends_on(word, mention.field)]
        for start, end in spans(sketch.sentence, mention):
            own = sketch.stretch(start, end)
            if not own or sketch.touches_list(own) or not all(start <= at < end for at in bound):
                continue
            if self._keeps_meaning(sketch, own, (), mention):
                yield own, part_of(sketch.sentence, mention, start, end), start, end

    def _keeps_meaning(
        self, sketch: Sketch, own: slice, words: Words, changed: Mention | None = None
    ) -> bool:
        """Whether the other wordings keep their values, with some words for a stretch."""
        analysis = self._analysis
        values = [each.value for each in sketch.mentions if each.value and each != changed]
        items = [*sketch.items[1 : own.start], *words, *sketch.items[own.stop :]] if values else []
        text = tuple(item for item in items if isinstance(item, str))
        return all(
            all_agree(analysis.ties.wordings(text, [value.field]), value)
            and analysis.markers.allow(text, value)
            for value in values
        )

    def _make_optional(self, sketch: Sketch, mention: Mention) -> None:
        inventory, sentence = self._inventory, sketch.sentence
        words = inventory.in_context(sentence)
        for own, part, start, end in self._own_spans(sketch, mention):
            sides = words[start], words[end + 1]
            is_phrase = inventory.may_stand(
                part, words[: start + 1], sides[1]
            ) and inventory.can_drop(sentence, start, end)
            if self._is_verb_phrase(part) or not (is_phrase or inventory.is_paired(part, *sides)):
                continue
            if self._fitter.can_close(place := self._fitter.place(sketch, own)):
                seen = inventory.between[part.field, *sides]
                paired = [
                    each
                    for each, _ in seen.most_common(_MOST_TRIED)
                    if inventory.is_paired(each, *sides)
                ]
                used = set(every_word([*sketch.items[: own.start], *sketch.items[own.stop :]]))
                movable = self._movable(sketch, part.field, place, part)
                others = [*(p for p in movable if p == part or p.words[0] not in used), part]
                others += (each for each in paired if self._is_alike(each, part, place))
                parts = self._fitter.covering(sketch, others, place, own)
                if parts and self._fitter.any_mask(parts)[sentence.passage]:
                    sketch.put(own, PartChoice(parts, optional=True), [mention])
                    return

    def _vary(self, sketch: Sketch, mention: Mention) -> None:
        """Give a mention that suits only some values the wordings of the others."""
        table, name, fitter = self._table, mention.field, self._fitter
        given, words = sketch.rows & table.has[name], self._inventory.in_context(sketch.sentence)
        now = [mention.value] if mention.value else fitter.fixed_conditions(sketch) or []
        covered = (given & table.meeting(tuple(c for c in now if c.field == name))).sum()
        best: tuple[slice, tuple[Part, ...]] | None = None
        for own, part, start, end in (
            self._own_spans(sketch, mention) if covered < given.sum() else ()
        ):
            place = fitter.place(sketch, own)
            same = self._inventory.in_place_of[name, words[: start + 1], words[end + 1 :]]
            seen = self._inventory.between[name, words[start], words[end + 1]]
            tried = [
                other
                for other, _ in seen.most_common(_MOST_TRIED)
                if other in same or self._is_alike(other, part, place)
            ]
            parts = fitter.covering(sketch, [*tried, part], place, own)
            if parts[1:] and (rest := fitter.fixed_conditions(sketch, own)) is not None:
                meeting = table.meeting(tuple(c for c in rest if c.field == name))
                if (
                    count := (given & meeting & fitter.any_mask(parts)).sum()
                ) >= 1.01 * covered + 1:
                    best, covered = (own, parts), count
        if best:
            sketch.put(best[0], PartChoice(best[1]), [mention])

    def _is_alike(self, part: Part, original: Part, place: Place) -> bool:
        """Whether a part is known in a place, and differs in little but its field's words."""
        own, other = (self._inventory.plain_words(each) for each in (part, original))
        if own != other and (len(own) + len(other) > 1 or self._inventory.has_marks(own + other)):
            return False
        return self._table.count((*place.lefts[-1][-2:], *part.words, place.after)) > 0

    def _insert(self, sketch: Sketch, name: str) -> bool:
        fitter, best, most = self._fitter, None, 0.0
        used, given = set(every_word(sketch.items)), sketch.rows & self._table.has[name]
        for at in range(1, len(sketch.items)):
            before, after, own = sketch.items[at - 1], sketch.items[at], slice(at, at)
            if (
                isinstance(before, str)
                and isinstance(after, str)
                and not is_boundary(before, after)
            ):
                continue
            if isinstance(before, str) and not self._can_follow(name, before):
                continue
            if sketch.touches_list(own) or self._is_inside_mention(sketch, at):
                continue
            place = fitter.place(sketch, own)
            tried = [
                part
                for part in self._movable(sketch, name, place)
                if isinstance(part.words[0], Slot) or part.words[0] not in used
            ]
            if tried and (parts := fitter.covering(sketch, tried, place, own)):
                evidence = sum(self._inventory.counts[part._replace(when=())] for part in parts)
                worth = (given & fitter.any_mask(parts)).sum() * evidence**0.25
                if worth > most and all(self._keeps_meaning(sketch, own, p.words) for p in parts):
                    best, most = (own, parts), worth
        if best:
            sketch.put(best[0], PartChoice(best[1], optional=True))
        return bool(best)

    def _is_inside_mention(self, sketch: Sketch, at: int) -> bool:
        before = max(sketch.origins[:at])
        for mention in sketch.mentions:
            near = [place for place in mention.places if abs(place - before) <= 3]
            if near and near[0] <= before < near[-1]:
                return True
        return False

    def _movable(
        self, sketch: Sketch, name: str, place: Place, original: Part | None = None
    ) -> list[Part]:
        """The optional phrases for a place. One with a mark needs the opening that it had."""
        inventory = self._inventory
        found = self._following(name, place.lefts[-1][-2:], place.after)
        if isinstance(place.after, Slot) and place.after.field == self._subject:
            # A name may bring its own article, which nothing can stand before.
            found = [part for part in found if part.words[-1] in inventory.marks]
        # A relative clause needs a noun to belong to, as it had where the sentence began alike.
        start = tuple(item for item in sketch.items[:4] if isinstance(item, str))
        found = [
            part
            for part in found
            if not self._is_clause(part) or (len(start) == 4 and start in inventory.openings[part])
        ]
        if original and inventory.has_marks(original.words):
            adds_predicate = self._is_added_predicate(original)
            alike = (part for part in found if part.words[0] == original.words[0])
            return [part for part in alike if self._is_added_predicate(part) == adds_predicate]
        if inventory.marked.isdisjoint(found):
            return found
        opening = inventory.in_context(sketch.sentence)[:3]
        may_join = not original and not inventory.has_marks(tuple(every_word(sketch.items[1:-1])))
        may_join &= place.rights == ((sketch.items[-1],),)
        return [
            part
            for part in found
            if not inventory.has_marks(part.words)
            or (may_join and self._is_added_predicate(part) and opening in inventory.openings[part])
        ]

    def _is_verb_phrase(self, part: Part) -> bool:
        """A sentence may do without one only where a conjunction joins it to another."""
        is_joined = part.words[-1] in self._inventory.marks
        return self._knows_verbs and self._lists.is_predicate(part.words[0]) and not is_joined

    def _lacks_verb(self, sketch: Sketch) -> bool:
        """Whether it could be a fragment, of which a noisy corpus has many."""
        firm = [item for item in sketch.items if isinstance(item, str) or not item.optional]
        is_whole = sketch.items[-1] == self._analysis.passages.stop
        has_verb = any(map(self._lists.is_predicate, every_word(firm)))
        return is_whole and not has_verb and self._lists.needs_predicates(sketch.rows)

    def _is_added_predicate(self, part: Part) -> bool:
        """Such as "and has a pool". What else "and" adds depends on the phrase before it."""
        is_joined = part.words[0] in self._inventory.conjunctions and "," not in part.words
        return is_joined and self._lists.is_predicate(part.words[1])

    def _is_clause(self, part: Part) -> bool:
        """Such as "that has a pool"."""
        first, second, *_ = (*part.words, "")
        is_linked = not isinstance(first, Slot) and first not in self._inventory.marks
        return self._knows_verbs and is_linked and self._lists.is_predicate(second)

    def _has_open_list(self, sketch: Sketch) -> bool:
        """Whether a comma adds a predicate, and no conjunction is sure to follow."""
        words = [item if isinstance(item, str) else item.conjunction for item in sketch.items]
        commas = (at for at, word in enumerate(words) if word == ",")
        return self._analysis.style.is_english and any(
            self._lists.is_predicate(words[at + 1])
            and any(map(self._lists.is_predicate, words[:at]))
            and self._inventory.conjunctions.isdisjoint(words[at:])
            and words[-1] == "."
            for at in commas
        )

    def _parts_after(self, name: str, left: Words, after: str) -> list[Part]:
        inventory, found = self._inventory, []
        for part in (each for each in inventory.movable[name] if not self._is_verb_phrase(each)):
            if self._joins.allows(left, part.words[:1]) and inventory.may_stand(part, left, after):
                found.append(part)
        return found[:_MOST_TRIED]

    def _finished(self, sketch: Sketch) -> Frame | None:
        if (conditions := self._fitter.fixed_conditions(sketch)) is None:
            return None
        ending = sketch.runs()[-1][-3:-1]
        if (len(ending) == 2 and not self._joins.can_end(ending)) or self._has_open_list(sketch):
            return None
        if self._lacks_verb(sketch):
            return None
        items = [
            self._with_alternatives(sketch, at, item) if isinstance(item, PartChoice) else item
            for at, item in enumerate(sketch.items)
        ]
        says = tuple(mention.value for mention in sketch.mentions if mention.value)
        when = merged([*conditions, *sketch.sentence.assumed])
        return Frame(tuple(items[1:]), says, when, sketch.sentence.passage)

    def _with_alternatives(self, sketch: Sketch, at: int, choice: PartChoice) -> PartChoice:
        """With other wordings of each part that are nearly as common in the very same place."""
        beside = (sketch.items[at + step] for step in (-1, 1))
        if choice.conjunction or any(isinstance(item, PartChoice) for item in beside):
            return choice
        inventory, place, parts = (
            self._inventory,
            self._fitter.place(sketch, slice(at, at + 1)),
            [*choice.parts],
        )
        for part in choice.parts:
            plain, added = part._replace(when=()), 1
            seen = inventory.between[part.field, place.before, place.after]
            for other, count in seen.most_common(_MOST_TRIED):
                if (
                    count < max(_ALTERNATIVE * seen[plain], self._table.least)
                    or added == _MOST_ALTERNATIVES
                ):
                    break
                if other.value != part.value or any(other.words == each.words for each in parts):
                    continue
                are_optional = all(
                    inventory.is_paired(p, place.before, place.after) for p in (other, plain)
                )
                are_optional &= choice.optional and not inventory.has_marks(
                    other.words + part.words
                )
                fitted = self._fitter.fitted(other, place)
                if (
                    fitted
                    and fitted.when == part.when
                    and (are_optional or self._is_alike(other, plain, place))
                ):
                    parts.append(fitted)
                    added += 1
        return choice._replace(parts=tuple(parts))
