"""Which words are tied to which fields and values."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from .association import Columns, Meetings
from .conditions import Condition
from .kinds import Kind
from .passage_table import LONGEST_GRAM, PassageTable, Reals
from .thresholds import bands, learned_thresholds
from .words import Slot, Words, is_word

_OF_FIELD = 0.85  # the share of a word's passages that must have a field, for it to own the word
_OF_VALUE = 0.7  # and that must have one value
_CLEAR = 0.8  # the majority that a wording needs
_PLURALITY = 0.5  # or, if a value has no such wording and many rivals, this
_SELDOM = 0.25  # of what chance would give
_UNPRINTED = 0.1  # of a value's passages; a noisy corpus prints even "dontcare" now and then
_MOST_WORDED = 60  # values of a field that is never printed
_MOST_LEANED = 10  # values of a field to which a word that it does not own may lean
_MOST_OWNERS = 3
_NEIGHBOUR = 0.12


class FoundWording(NamedTuple):
    start: int
    end: int
    value: Condition


class Ties:
    """A *value* here is one that words may say: a field's own, or a range of its numbers."""

    def __init__(
        self,
        table: PassageTable,
        kinds: Sequence[Kind],
        fields: Sequence[str],
        sentences: Collection[Words],
        chosen: Mapping[str, str],
    ) -> None:
        self._table, self._kinds, self._fields = table, kinds, fields
        known = table.known_grams
        self.words = [gram[0] for gram in known if len(gram) == 1 and is_word(gram[0])]
        self.printed: defaultdict[str, Counter[str]] = defaultdict(Counter)  # by field and value
        for number, passage in enumerate(table.passages):
            for name in (w.field for w in passage.words if isinstance(w, Slot) and w.says):
                self.printed[name][table.keys[name][table.codes[name][number]]] += 1
        self.printed.default_factory = None
        self.thresholds = {
            name: learned_thresholds(table, name, self.words)
            for name in fields
            if table.fields[name].is_numeric and len(table.keys[name]) > 2
        }
        self.values = {name: found for name in fields if (found := self._values(name))}
        self._flat = [value for own in self.values.values() for value in own]
        everywhere = np.ones(table.size, bool)
        self._by_kind = Columns(table, [k.rows for k in kinds], [everywhere] * len(kinds), ())
        self._by_field = Columns(
            table, [table.has[n] for n in fields], [everywhere] * len(fields), kinds
        )
        inner = [table.mask(value) for value in self._flat]
        self._by_value = Columns(table, inner, [table.has[v.field] for v in self._flat], kinds)
        lacking = [~table.has[name] for name in fields]
        self._by_lack = Columns(table, lacking, [everywhere] * len(fields), kinds)
        no_field = [Condition("")] * (len(kinds) + len(fields))
        self._rivals = [*no_field, *map(Condition.present, fields), *self._flat]
        phrases = [gram for gram in known if any(map(is_word, gram))]
        phrases += (each for each in sentences if len(each) > LONGEST_GRAM)
        tests = len(phrases) * (len(self._flat) + len(fields))
        self._significant = max(2 * math.log(tests + 1) - 3, 7)
        self.owners: dict[str, tuple[str, ...]] = {}  # by word: the fields that it goes with
        self.named: set[str] = set()  # the fields that have a word for them, whatever their value
        # By word and field: the values with which it is used, if it shuns the others.
        self.leans: dict[str, dict[str, frozenset[Condition]]] = {}
        self._study_words(chosen)
        self._anchored: dict[Words, list[Condition]] = {}
        self._ranked: dict[Words, list[Condition]] = {}
        self._find_wordings(phrases)

    def wordings(self, words: Words, fields: Collection[str]) -> list[FoundWording]:
        """The stretches that say a value of one of the fields, which are all that a record has."""
        found: list[FoundWording] = []
        size = len(words)
        spans = [(a, b) for a in range(size) for b in range(a + 1, min(a + LONGEST_GRAM, size) + 1)]
        for start, end in [*spans, *([(0, size)] if size > LONGEST_GRAM else [])]:
            if (ranked := self._ranked.get(gram := words[start:end])) is not None:
                best = next(
                    (each for each in ranked if not each.field or each.field in fields), None
                )
                values = [value for value in self._anchored[gram] if value.field in fields]
                if not values and best and self._is_wordable(best):
                    values = [best]
                found += (FoundWording(start, end, value) for value in values)
        return found

    def _is_wordable(self, rival: Condition) -> bool:
        """Whether it is a value that needs no word of its field's own beside it."""
        return bool(rival.values or rival.test) and rival.field not in self.named

    def lacked_with(self, gram: Words) -> list[str]:
        """The fields that are missing wherever some words stand, past all chance."""
        if self._table.count(gram) < self._table.least:
            return []
        met = self._by_lack.meetings([gram])
        is_tied = (
            (met.hits == met.given) & (met.chance < _SELDOM) & (met.strength >= self._significant)
        )
        return [name for name, tied in zip(self._fields, is_tied[0], strict=True) if tied]

    def is_printed(self, field: str, key: str) -> bool:
        """Whether texts often print a value as it is."""
        return self.printed.get(field, Counter())[key] > 0.2 * self._table.fields[field].values[key]

    def value_of(self, field: str, passage: int) -> Condition | None:
        return next((v for v in self.values.get(field, ()) if self._table.mask(v)[passage]), None)

    def _values(self, name: str) -> list[Condition]:
        field, printed = self._table.fields[name], self.printed.get(name)
        if field.is_numeric and printed is None and len(field.values) > 12:
            return bands(self._table, name, self.thresholds[name])
        keys = [key for key, count in field.values.items() if count >= self._table.least]
        if printed is None:
            keys = keys if len(field.values) <= _MOST_WORDED and not field.is_nested else []
        elif field.separator or field.is_numeric:
            keys = []
        elif not field.has_few_values:
            keys = [key for key in keys if printed[key] <= _UNPRINTED * field.values[key]]
        return [Condition.among(name, [key]) for key in keys]

    def _strengths(self, phrases: Sequence[Words]) -> tuple[Reals, Meetings]:
        """How well each kind, and the lack and the presence of each field, explain each phrase."""
        found = []
        # A kind explains a word at least as well as a value that only that kind has.
        for columns, weight in (self._by_kind, 1.1), (self._by_lack, 1), (self._by_field, 1):
            met = columns.meetings(phrases)
            is_tied = (met.share >= _OF_FIELD) & (1 - met.share <= 0.3 * (1 - met.chance))
            is_tied &= met.chance < _OF_FIELD
            if columns is self._by_lack:  # as "or less" goes with no upper end to a range
                is_tied = (met.share >= _OF_VALUE) & (met.chance < _SELDOM)
            found.append(weight * met.strength * is_tied)
        return np.hstack(found), self._by_value.meetings(phrases)

    def _study_words(self, chosen: Mapping[str, str]) -> None:
        table, phrases = self._table, [(word,) for word in self.words]
        present, met = self._strengths(phrases)
        sizes = np.array([table.count(gram) for gram in phrases]).reshape(-1, 1)
        strength = np.hstack([present, met.strength * (met.hits / (sizes + 0.5) >= _OF_VALUE)])
        lacking = present[:, len(self._kinds) : -len(self._fields)].max(1, initial=0)
        by_field = self._by_field.meetings(phrases).strength
        for at, word in enumerate(self.words):
            best = int(strength[at].argmax())
            name = self._rivals[best].field if strength[at, best] >= self._significant else ""
            owners = self._sharers(word, name, by_field[at])
            if word.casefold() in chosen:
                owners = tuple(filter(None, [chosen[word.casefold()]]))
            if owners:
                self.owners[word] = owners
            for has in (table.has[name] for name in owners):
                if not has.all() and has[table.rows((word,))].sum() >= 0.5 * has.sum():
                    self.named.update(name for name in owners if table.has[name] is has)
            is_free = chosen.get(word.casefold()) == "" or (
                lacking[at] >= self._significant and not owners
            )
            if not is_free and (leans := self._leans(owners, met, at)):
                self.leans[word] = leans

    def _sharers(self, word: str, owner: str, strength: Reals) -> tuple[str, ...]:
        """The few fields that between them explain a word, as two kinds of size do "screen"."""
        table, rows = self._table, self._table.rows((word,))
        if not owner and strength.max(initial=0) < 2 * self._significant:
            return ()
        found = [owner or self._fields[int(strength.argmax())]]
        weights = sum(kind.rows * kind.rows[rows].sum() / kind.rows.sum() for kind in self._kinds)
        left = ~table.has[found[0]]
        while len(found) < _MOST_OWNERS and (own := rows[left[rows]]).size >= 3 * table.least:
            shares = {name: table.has[name][own].mean() for name in self._fields}
            name = max(shares, key=shares.__getitem__)
            chance = np.sum(weights * (left & table.has[name])) / np.sum(weights * left)
            if shares[name] < 0.6 or 1 - shares[name] > 0.45 * (1 - chance) or chance > 0.6:
                break
            found.append(name)
            left = left & ~table.has[name]
        unexplained, by_chance = left[rows].mean(), np.sum(weights * left) / len(rows)
        return tuple(found) if owner or unexplained <= min(0.1, 0.25 * by_chance) else ()

    def _leans(
        self, owners: Sequence[str], met: Meetings, row: int
    ) -> dict[str, frozenset[Condition]]:
        found, start = {}, 0
        for name, values in self.values.items():
            own = slice(start, start := start + len(values))
            if name not in owners if owners else len(values) > _MOST_LEANED:
                continue
            hits, expected = met.hits[row, own], met.expected[row, own]
            shunned = hits <= _SELDOM * expected
            # As for a count of rare events: the chance of so few, where so many were expected.
            few, due = hits[shunned].sum(), expected[shunned].sum()
            surprise = 2 * (due - few + (few * math.log(few / due) if few else 0))
            if (surprise := surprise - len(values)) >= (
                0.25 if owners else 0.55
            ) * self._significant:
                allowed = (value for value, no in zip(values, shunned, strict=True) if not no)
                found[name] = surprise, frozenset(allowed)
        ranked = sorted(found, key=lambda name: -found[name][0])
        return {name: found[name][1] for name in ranked if found[name][1]}

    def _find_wordings(self, phrases: Sequence[Words]) -> None:
        present, met = self._strengths(phrases)
        shares, base = np.where(met.hits >= self._table.least, met.share, 0), self._by_value.base
        needed = np.maximum(_CLEAR, 1 - 0.4 * (1 - base))
        # The commonest phrase of a value sets its bar, since a rare one is clear by luck.
        is_strong = met.strength >= np.maximum(
            0.5 * met.strength.max(0, initial=0), self._significant
        )
        best = (shares * is_strong).max(0, initial=0)
        many = np.array([len(self._table.keys[value.field]) > 3 for value in self._flat], bool)
        needed = np.where(many & (best < needed), np.maximum(0.85 * best, _PLURALITY), needed)
        # A field with one value is said by any word that it owns.
        clear = (shares >= needed) | ((base == 1) & (met.hits > 0))
        strength, spread = np.hstack([present, met.strength * clear]), met.share
        for at in np.flatnonzero(clear.any(1)).tolist():
            gram, own = phrases[at], strength[at]
            owners = {name for word in gram for name in self.owners.get(word, ())}
            passing = (self._flat[column] for column in np.flatnonzero(clear[at]).tolist())
            anchored = [self._widened(v, spread[at]) for v in passing if v.field in owners]
            strong = np.flatnonzero(own >= self._significant).tolist()
            ranked = [self._rivals[column] for column in sorted(strong, key=lambda c: -own[c])]
            if anchored or any(map(self._is_wordable, ranked)):
                ranked = [self._widened(each, spread[at]) for each in ranked]
                self._anchored[gram], self._ranked[gram] = anchored, ranked

    def _widened(self, value: Condition, shares: Reals) -> Condition:
        """With the next numbers on a scale, if the words often say those too, as "soon" may."""
        if not value.values or not self._table.fields[value.field].is_numeric:
            return value
        own = [(float(*v.values), at) for at, v in enumerate(self._flat) if v.field == value.field]
        scale = [at for _, at in sorted(own)]
        place = scale.index(self._flat.index(value))
        near = (at for at in scale[max(place - 1, 0) : place + 2] if shares[at] >= _NEIGHBOUR)
        keys = (key for at in near for key in self._flat[at].values) if len(own) > 3 else ()
        return Condition.among(value.field, value.values.union(keys))


def all_agree(found: Sequence[FoundWording], value: Condition) -> bool:
    """Whether some wordings give a value. One that lies inside a longer one is moot."""
    own = [each for each in found if each.value.field == value.field]
    longest = (
        each.value
        for each in own
        if not any(o.start <= each.start and each.end <= o.end and o[:2] != each[:2] for o in own)
    )
    return bool(own) and all(
        v == value or (value.values and value.values <= v.values) for v in longest
    )


def words_of_particular_values(table: PassageTable, ties: Ties) -> Iterator[str]:
    """Words that belong to a name or another value of which there are many, and so say it."""
    items = {
        name: [tuple(field.items(key)) for key in table.keys[name]]
        for name, field in table.fields.items()
        if name in ties.printed and not field.is_numeric
        if field.separator or not field.has_few_values
    }
    totals = {name: _item_counts(own, table.codes[name].tolist()) for name, own in items.items()}
    for word in ties.words:
        rows = table.rows((word,))
        for name, own in items.items():
            codes = table.codes[name][rows].tolist()
            for item, count in _item_counts(own, codes).most_common(1):
                base = totals[name][item] / table.has[name].sum()
                given = sum(code >= 0 for code in codes)
                is_narrow = given == len(codes) and len(set(codes)) < table.least < len(own) / 4
                is_tied = count >= max(0.8 * given, 0.6 * len(rows)) and 1 - count / given < 0.4 * (
                    1 - base
                )
                if is_narrow or (is_tied and base < 0.5 and base**count < 1e-4):
                    yield word


def _item_counts(items: Sequence[Words], codes: Sequence[int]) -> Counter[str]:
    found: Counter[str] = Counter()
    for code, count in Counter(codes).items():
        for item in items[code] if code >= 0 else ():
            found[item] += count
    return found
