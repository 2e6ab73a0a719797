"""The phrases that say each field, and which of them are safe to say of other data."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from pcru_studio.engine.corpus.tokens import match_keys
from .copies import occurrences
from .examples import DraftingWord, stem, stems
from .fields import DraftField
from .guards import Guard, copy_guard, literal_guard, only

VALUE = " "
"""The key of a printed value among the words of a phrase. No token has it."""

_SELDOM_PRINTED = 0.35
_USUAL = 0.5  # the share of a value's mentions from which a phrase is its usual one
_RARE = 0.05
_FIXED = 0.5  # a word in so many of the phrases is their wording, whatever else it could mean

_Spelling = tuple[tuple[DraftingWord, ...], str]  # with the value that it said


class FieldPhrase(NamedTuple):
    field: str
    keys: tuple[str, ...]

    @property
    def prints(self) -> bool:
        return VALUE in self.keys


class Mention(NamedTuple):
    phrase: FieldPhrase
    value: str
    words: tuple[DraftingWord, ...]


class ValueWords:
    """Finds printed fields' values among fixed words, where they would be said of any data."""

    def __init__(self, fields: Mapping[str, DraftField], a_an: bool) -> None:
        self._by_first: defaultdict[str, set[tuple[str, ...]]] = defaultdict(set)
        for field in fields.values():
            for value in field.values if field.copied else ():
                if keys := match_keys(value, a_an):
                    self._by_first[keys[0]].add(keys)

    def within(self, keys: tuple[str, ...]) -> set[tuple[str, ...]]:
        found = (value for key in keys for value in self._by_first.get(key, ()))
        return {value for value in found if any(occurrences(keys, value))}


class Phrasebook:
    """A guard and a spelling for each phrase that is safe. The others are left out."""

    def __init__(
        self, mentions: Iterable[Mention], fields: Mapping[str, DraftField], values: ValueWords
    ) -> None:
        self.seen: defaultdict[FieldPhrase, Counter[str]] = defaultdict(Counter)
        self._mentions: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._printed: Counter[tuple[str, str]] = Counter()
        self._spellings: defaultdict[FieldPhrase, Counter[_Spelling]] = defaultdict(Counter)
        for phrase, value, words in mentions:
            self.seen[phrase][value] += 1
            self._mentions[phrase.field][value] += 1
            self._printed[phrase.field, value] += phrase.prints
            self._spellings[phrase][words, value] += 1
        held = {phrase: values.within(phrase.keys) for phrase in self.seen}
        holders: Counter[tuple[str, tuple[str, ...]]] = Counter()
        for phrase, seen in self.seen.items():
            holders.update({(phrase.field, value): seen.total() for value in held[phrase]})
        self.guards: dict[FieldPhrase, Guard] = {}
        for phrase, seen in self.seen.items():
            field, total = fields[phrase.field], self._mentions[phrase.field].total()
            # The 5 of "out of 5" stays the same whatever is printed before it.
            constant = phrase.prints and len(seen) > 2
            if all(
                holders[field.name, value] > _FIXED * total + 2 or (constant and value[0].isdigit())
                for value in held[phrase]
            ):
                guard = self._guard(field, phrase, seen)
                if guard.inverted or guard.values:
                    self.guards[phrase] = guard

    def allows(self, phrase: FieldPhrase, value: str) -> bool:
        return phrase in self.guards and self.guards[phrase].holds(value)

    def words(self, phrase: FieldPhrase, value: str | None = None) -> Sequence[DraftingWord]:
        """The commonest spelling, with any value or with the one given."""
        ranked = self._spellings[phrase].most_common()
        return next(words for (words, own), _ in ranked if value in (None, own))

    def _guard(self, field: DraftField, phrase: FieldPhrase, seen: Counter[str]) -> Guard:
        mentions = self._mentions[field.name]
        if phrase.prints:
            guard = copy_guard(field, seen, mentions)
            unfit = {value for value in field.values if _doubles(phrase, value)}
            unfit |= {v for v, n in mentions.items() if n > 1 and not self._printed[field.name, v]}
            if guard.inverted:
                return guard._replace(values=guard.values | unfit)
            return only(guard.values - unfit)
        guard = literal_guard(field, seen, mentions)
        if field.copied:
            return only(value for value in guard.values if self._may_reword(phrase, value))
        return _unambiguous(guard, seen, mentions) if field.use == "required" else guard

    def _may_reword(self, phrase: FieldPhrase, value: str) -> bool:
        """Whether a phrase may stand for a value that texts print. Most such are mistakes."""
        said = self._mentions[phrase.field][value]
        inflected = stems(value) and stems(value) <= set(map(stem, phrase.keys))
        numbers = {key for key in match_keys(value) if key[0].isdigit()}
        seldom = self._printed[phrase.field, value] < _SELDOM_PRINTED * said
        return bool(inflected or seldom) and numbers <= set(phrase.keys)


def _unambiguous(guard: Guard, seen: Counter[str], mentions: Counter[str]) -> Guard:
    """Narrow the guard of a required field's phrase, which must say which value the field has.

    Where a phrase is now and then seen with a second value, a "not" was probably left outside it.
    """
    if guard.inverted or not guard.values:
        return guard
    rates = {value: seen[value] / (mentions[value] + 2) for value in guard.values}
    kept = [value for value, rate in rates.items() if rate >= min(_USUAL, max(rates.values()))]
    common = sum(count > _RARE * mentions.total() for count in mentions.values())
    return only(() if len(kept) > max(1, (common + 1) // 2) else kept)


def _doubles(phrase: FieldPhrase, value: str) -> bool:
    """Whether printing a value would repeat the word beside it, as in "Fast food food"."""
    at, keys = phrase.keys.index(VALUE), match_keys(value)
    before, after = phrase.keys[:at][-1:], phrase.keys[at + 1 :][:1]
    return bool(keys) and not keys[0][0].isdigit() and (before == keys[:1] or after == keys[-1:])
