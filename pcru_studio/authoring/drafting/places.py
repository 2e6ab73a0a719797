"""A frame as it is being made, and whether a part suits a place in it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from .analysis import CorpusAnalysis
from .conditions import Condition, merged
from .forms import FormTables
from .frames import Item, Part, PartChoice
from .joins import Joins
from .passage_table import Mask
from .sentences import CorpusSentence, Mention
from .ties import all_agree
from .words import Slot, Words


class Place(NamedTuple):
    """The words that may stand on each side. The last of each has no optional part."""

    lefts: tuple[Words, ...]
    rights: tuple[Words, ...]

    @property
    def before(self) -> str:
        return self.lefts[-1][-1]

    @property
    def after(self) -> str:
        return self.rights[-1][0]


@dataclass
class Sketch:
    """Its first item stands for what comes before the sentence."""

    sentence: CorpusSentence
    rows: Mask  # the passages of its kind
    items: list[Item]
    origins: list[int]  # each item's place in the sentence, or -1
    mentions: list[Mention]  # that its fixed words say

    def stretch(self, start: int, end: int) -> slice | None:
        """The items for some of the sentence's words, if those are all still fixed."""
        if not all(at in self.origins for at in range(start, end)):
            return None
        first = self.origins.index(start)
        return (
            slice(first, first + end - start)
            if self.origins[first + end - start - 1] == end - 1
            else None
        )

    def put(self, own: slice, choice: PartChoice, mentions: Iterable[Mention] = ()) -> None:
        self.items[own], self.origins[own] = [choice], [-1]
        self.mentions = [each for each in self.mentions if each not in mentions]

    def runs(self, without: slice | None = None) -> list[Words]:
        """Its stretches of fixed words."""
        runs: list[list[str]] = [[]]
        for at, item in enumerate(self.items):
            if isinstance(item, str) and not (without and without.start <= at < without.stop):
                runs[-1].append(item)
            else:
                runs.append([])
        return [tuple(run) for run in runs if run]

    def touches_list(self, own: slice) -> bool:
        """Whether a change here would part a list from its head, or follow its last item."""
        near = self.items[own.start - 1], *self.items[own.stop : own.stop + 1]
        return any(isinstance(item, PartChoice) and item.conjunction for item in near)


class Fitter:
    def __init__(
        self, analysis: CorpusAnalysis, joins: Joins, forms: FormTables | None = None
    ) -> None:
        self._forms = forms
        self._analysis, self._joins = analysis, joins
        self._table, self._fit = analysis.table, analysis.fit
        self.fitted = cache(self._fitted)

    def place(self, sketch: Sketch, own: slice) -> Place:
        items, rights, at = sketch.items, list[Words](), own.start
        beside: list[Words] = []
        while isinstance(item := items[at - 1], PartChoice) and item.optional:
            beside += (part.words for part in item.parts)
            at -= 1
        run = self._run_before(items, at)
        if isinstance(item, PartChoice):
            firm = [(*self._run_before(items, at - 1)[-2:], *part.words) for part in item.parts]
        else:
            firm = [run]
        lefts = [
            self._joins.ending(words) for words in (*((*run[-1:], *each) for each in beside), *firm)
        ]
        at = own.stop
        while isinstance(item := items[at], PartChoice):
            rights += (part.words[:2] for part in item.parts)
            if not item.optional:
                break
            at += 1
        else:
            rights.append(
                (item, *(each for each in items[at + 1 : at + 2] if isinstance(each, str)))
            )
        return Place(tuple(lefts), tuple(rights))

    def _run_before(self, items: Sequence[Item], at: int) -> Words:
        """The fixed words before a place, as they stand with no optional part."""
        run: list[str] = []
        for item in reversed(items[:at]):
            if isinstance(item, str):
                run.insert(0, item)
            elif not item.optional:
                break
        return tuple(run)

    def can_close(self, place: Place) -> bool:
        """Whether the words on the two sides of a place may meet, whatever the data."""
        return all(
            self._joins.allows(left, right)
            and self._fit.of_gram((left[-1], right[0]), frozenset()) == []
            for left in place.lefts
            for right in place.rights
        )

    def covering(
        self, sketch: Sketch, tried: Iterable[Part], place: Place, own: slice
    ) -> tuple[Part, ...]:
        """The first parts that suit a place, and between them the most of their fields' values."""
        table, found = self._table, list[Part]()
        left: dict[str, Mask] = {}
        least: dict[str, float] = {}
        tone: dict[str, tuple[Condition, ...]] = {}
        for part in tried:
            if (name := part.field) not in left:
                left[name] = table.has[name] & sketch.rows
                least[name] = max(0.01 * np.count_nonzero(left[name]), 1)
                tone[name] = self._fit.tone(sketch.runs(own), name)
            if np.count_nonzero(left[name] & self.mask(part)) < least[name]:
                continue
            # Where "by noon" may stand, so may "by nightfall".
            begins_well = any(p.field == name and p.words[0] == part.words[0] for p in found)
            if fitted := self.fitted(part, place, begins_well and len(part.words) > 1):
                fitted = fitted._replace(when=merged([*fitted.when, *tone[name]]))
                if (
                    not part.value
                    and self._has_few_words(name)
                    and any(p.field == name for p in found)
                ):
                    # It is second best, and so is kept to the values that have nothing better.
                    values = table.value_counts(name, table.has[name] & sketch.rows)
                    served = values.keys() - table.value_counts(name, left[name]).keys()
                    rest = self._fit.without(name, served, values)
                    fitted = fitted._replace(when=merged([*fitted.when, rest]))
                if np.count_nonzero(left[name] & self.mask(fitted)) >= least[name]:
                    found.append(fitted)
                    left[name] = left[name] & ~self.mask(fitted)
        for name in left:
            known = tuple(
                part._replace(when=()) for part in found if part.field == name and part.value
            )
            for part in self._forms.completing(known) if self._forms and known else ():
                if (left[name] & self.mask(part)).any():
                    found.append(part)
                    left[name] = left[name] & ~self.mask(part)
        return tuple(found)

    def _has_few_words(self, name: str) -> bool:
        field = self._table.fields[name]
        return field.has_few_values and not field.is_numeric and not field.separator

    def says_its_value(self, part: Part, place: Place) -> bool:
        """Whether a wording means the same in a place, where a "not" may stand before it."""
        analysis, value = self._analysis, part.value
        return value is None or all(
            all_agree(
                analysis.ties.wordings((*left[-3:], *part.words, place.after), [part.field]), value
            )
            and analysis.markers.allow((*left, *part.words), value)
            for left in place.lefts
        )

    def any_mask(self, parts: Sequence[Part]) -> Mask:
        found: Mask = np.logical_or.reduce([self.mask(part) for part in parts])
        return found

    def fixed_conditions(
        self, sketch: Sketch, without: slice | None = None
    ) -> list[Condition] | None:
        runs, found = sketch.runs(without), list[Condition]()
        printed = frozenset(word.field for run in runs for word in run if isinstance(word, Slot))
        for run in runs:
            if (own := self._fit.conditions(run, printed)) is None:
                return None
            found += own
        return [*found, *(each for name in sorted(printed) for each in self._fit.tone(runs, name))]

    def mask(self, part: Part) -> Mask:
        return self._table.meeting(part.conditions)

    def _fitted(self, part: Part, place: Place, begins_well: bool = False) -> Part | None:
        """The part with the conditions of its place, if it may stand there."""
        words, joins = part.words, self._joins
        if not begins_well and not all(joins.allows(left, words[:2]) for left in place.lefts):
            return None
        ending = joins.ending((place.before, *words))
        if not all(joins.allows(ending, right) for right in place.rights):
            return None
        if not self.says_its_value(part, place):
            return None
        printed = frozenset(word.field for word in words if isinstance(word, Slot))
        settings = [(left[-1], *words) for left in place.lefts]
        settings += [
            *((*words, right[0]) for right in place.rights),
            (place.before, *words, place.after),
        ]
        when: list[Condition] = []
        for setting in settings:
            if (own := self._fit.conditions(setting, printed, words)) is None:
                return None
            when += own
        when += self._fit.tone([words], part.field) if part.field in printed else ()
        return part._replace(when=merged(when))
