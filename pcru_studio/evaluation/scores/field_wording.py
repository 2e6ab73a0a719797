"""How the corpus words one field, and what a text therefore says of it."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence, Set
from typing import NamedTuple

import regex

from pcru_studio.engine.grammar.values import number
from .data_values import WordRun, phrase_of
from .polarity import FieldMention, Polarity
from .signals import SignalIndex, places, runs_in

_FIELD_LIFT = 0.75  # of a signal of a field, whatever its value
_VALUE_LIFT = (
    0.45  # of one value's signal, which its neighbours may share: great, good or excellent
)
_COPY_LIFT = 0.9  # of a stand-in for a value that writers copy
_DOUBTED = 4  # texts that it takes to overrule the grammar's claim for a phrase
_MOST_TRIED = 500  # texts
_STEM = 3  # letters
_NEAR = 3  # words, within which one that the corpus lacks may be a negation


class FieldTexts(NamedTuple):
    """The corpus's texts for a field, by its values."""

    given: Mapping[str, Set[int]]
    spelled: Mapping[str, Set[int]]  # those that have the value itself
    copied: Collection[str]  # the values that writers nearly always copy
    is_polar: bool  # its few values are told apart by the words around it, as yes and no are


class FieldReading(NamedTuple):
    stated: set[str]  # the values that a text may well state
    claimed: dict[str, WordRun]  # those that it surely does, with their words
    mention: WordRun = ()  # words that surely speak of the field


class FieldWording:
    def __init__(
        self,
        name: str,
        texts: FieldTexts,
        index: SignalIndex,
        foreign: Set[str],
        claims: Mapping[str | None, Sequence[WordRun]],
    ) -> None:
        """`foreign` are the words of other fields' names, and `claims` the grammar's phrases."""
        self.texts, self._index = texts, index
        self._present = set[int]().union(*texts.given.values())
        self._vocabulary = frozenset(index.words)
        self._claims = {
            value: [run for run in runs if self._is_credible(run, value)]
            for value, runs in claims.items()
        }
        self.polarity: Polarity | None = None
        self.names = self._names(name, foreign)
        barred = foreign - name_words(name)

        def is_allowed(run: WordRun) -> bool:
            return barred.isdisjoint(run) and name in index.owners(run)

        self._shared = list(self.names)  # signals of the field, whatever its value
        if texts.is_polar:
            spelled = [
                phrase_of(v) for v, runs in self._claims.items() if v and phrase_of(v) in runs
            ]
            self._shared += (run for run in spelled if index.is_sure(run, self._present))
            covered = self._having(self._shared)
            self._shared += index.cover(self._present, covered, _FIELD_LIFT, is_allowed)
        named = self._having(self._shared)
        self._own: dict[str, list[WordRun]] = {}
        for value, wanted in texts.given.items():
            is_copied = value in texts.copied
            if not (is_copied and any(map(number, phrase_of(value)))):  # a number is exact
                parts = [] if is_copied or texts.is_polar else self._parts(value)
                covered = named if texts.is_polar else self._having(parts) | texts.spelled[value]
                lift = _COPY_LIFT if is_copied else _VALUE_LIFT
                if found := parts + index.cover(wanted, covered, lift, is_allowed):
                    self._own[value] = found
        if not texts.is_polar:  # such as "great", which no one value owns
            covered = named.union(*texts.spelled.values(), *map(self._having, self._own.values()))
            covered.update(*(texts.given[value] for value in texts.copied))
            self._shared += index.cover(self._present, covered, _FIELD_LIFT, is_allowed)
        self._sure = self._sure_signals()
        self._sure_of_field = [
            run for run in self._shared if texts.is_polar and index.is_sure(run, self._present)
        ]

    @property
    def signals(self) -> list[WordRun]:
        """The corpus's words for the field, the commonest first."""
        runs = dict.fromkeys([*self._shared, *(run for own in self._own.values() for run in own)])
        return sorted(runs, key=lambda run: -len(self._index.having(run) & self._present))

    def tells_values(self) -> bool:
        """Whether a text that states another value is likely to be caught."""
        told = []
        cases = [(at, value) for value, given in self.texts.given.items() for at in sorted(given)]
        for at, value in cases[:: 1 + len(cases) // _MOST_TRIED]:
            words = self._index.texts[at]
            is_told = value in self.read(words, runs := set(runs_in(words)), ()).claimed
            if is_told or not runs.isdisjoint(self._signals_of(value)):
                told.append(is_told)
        return sum(told) * 2 > len(told)

    def found(self, value: str) -> int:
        """How many of the corpus's texts with a value state it."""
        having = self._having(self._signals_of(value))
        having |= self._having([*self._claims.get(value, ()), *self._claims.get(None, ())])
        return len(having & self.texts.given[value] | self.texts.spelled[value])

    def examples(self, signals: Sequence[WordRun] = ()) -> Iterator[tuple[FieldMention, str]]:
        """The corpus's mentions that leave the value to the words around them."""
        for run in signals or [run for run in self._shared if run not in self._sure]:
            for value, given in self.texts.given.items():
                for at in sorted(self._index.having(run) & given):
                    words = self._index.texts[at]
                    yield from ((FieldMention.at(words, *p), value) for p in places(run, words))

    def read(self, words: WordRun, runs: Set[WordRun], values: Collection[str]) -> FieldReading:
        """What a text says. `runs` are its short runs, and `values` its input's for this field."""
        by_grammar = {value for value in values if self._is_claimed(words, value)}
        stated = by_grammar | {v for v in values if not runs.isdisjoint(self._signals_of(v))}
        claimed = {value: run for run, value in self._sure.items() if run in runs}
        if self.texts.is_polar:
            for run in (run for run in self._shared if run in runs and run not in self._sure):
                for place in places(run, words):
                    if (value := self._value_at(words, place, values)) is not None:
                        claimed.setdefault(value, run)
            # The corpus cannot judge the wording of a value that it passes over in silence.
            if any(self._is_unspoken(value) for value in by_grammar) or claimed.keys() & values:
                claimed = {}
        mention = next((run for run in self._sure_of_field if run in runs), ())
        return FieldReading(stated, claimed, mention)

    def _signals_of(self, value: str) -> list[WordRun]:
        # To speak of a field is not to give a value that writers copy, or one never seen before.
        is_worded = value in self.texts.given and value not in self.texts.copied
        return [*self._own.get(value, ()), *(self._shared if is_worded else ())]

    def _parts(self, value: str) -> list[WordRun]:
        """The words of a long value that stand for it, as "teen" does for "T (for Teen)"."""
        runs = dict.fromkeys(run for run in runs_in(phrase_of(value)) if len(run) < 3)
        wanted = self.texts.given[value]
        return [
            run
            for run in runs
            if (self._index.having(run) & wanted) - self.texts.spelled[value]
            and self._index.lift(run, wanted) >= _FIELD_LIFT
        ]

    def _value_at(
        self, words: WordRun, place: tuple[int, int], values: Collection[str]
    ) -> str | None:
        start, end = place
        beside = {*words[start - 1 : start], *(words[end + 1 :][:1] * (words[end:][:1] == (":",)))}
        if spelled := beside.intersection(values):  # "no wifi", or "wifi: no"
            return spelled.pop()
        mention = FieldMention.at(words, start, end)
        if self.polarity is None or not self._vocabulary.issuperset(words[:start][-_NEAR:]):
            return None
        return self.polarity.read(mention)

    def _is_claimed(self, words: WordRun, value: str) -> bool:
        runs = (*self._claims.get(value, ()), *self._claims.get(None, ()))
        return any(any(places(run, words)) for run in runs)

    def _is_unspoken(self, value: str) -> bool:
        return value not in self.texts.given or self.found(value) < _DOUBTED

    def _is_credible(self, run: WordRun, value: str | None) -> bool:
        """Whether the corpus leaves the grammar's claim for a phrase standing."""
        wanted = self._present if value is None else self.texts.given.get(value, set())
        having = self._index.having(run)
        return len(having - wanted) < _DOUBTED or self._index.lift(run, wanted) >= _VALUE_LIFT

    def _sure_signals(self) -> dict[WordRun, str]:
        """The signals that claim one value."""
        tried = defaultdict(list, {value: list(runs) for value, runs in self._own.items()})
        for value in self.texts.given:
            if self.texts.is_polar:
                tried[value] += self._shared
            elif value not in self.texts.copied and self.texts.spelled[value]:
                tried[value].append(phrase_of(value))
        return {
            run: value
            for value, runs in tried.items()
            for run in runs
            if self._index.is_sure(run, self.texts.given[value])
        }

    def _names(self, name: str, foreign: Set[str]) -> list[WordRun]:
        """The words of the field's own name with which writers speak of it."""
        index, parts = self._index, name_words(name) - foreign
        joined = "".join(phrase_of(name)) if len(parts) == 1 else ""  # as in hasusbport
        stems = tuple(part[:_STEM] for part in parts if len(part) > _STEM)
        words = [word for word in index.words if word[0].isalpha() and word not in foreign]
        fitting: list[WordRun] = [
            (w,) for w in words if w in parts or (len(w) >= _STEM and w in joined)
        ]
        if len(self._present) < len(index.texts):
            akin = [(word,) for word in words if word.startswith(stems)]  # rated, for rating
            fitting = [
                run
                for run in dict.fromkeys(fitting + akin)
                if index.lift(run, self._present) >= _FIELD_LIFT
                and index.inputs(index.having(run)) > (0 if run[0] in parts else 2)
            ]
            return self._needed(fitting)
        fitting = [run for run in fitting if len(index.having(run)) * 10 >= len(index.texts)]
        # With no text to contrast, "has" fits has_wifi as well as "wifi" does, but tells less.
        if not self.texts.is_polar:
            return []
        return sorted(fitting, key=lambda run: (self._misread(run), -len(run[0])))[:1]

    def _needed(self, runs: Sequence[WordRun]) -> list[WordRun]:
        """Leaves out "available", if texts that have it for available_on_steam have "steam" too."""
        index, kept = self._index, list[WordRun]()
        for run in sorted(runs, key=lambda run: -len(index.having(run) & self._present)):
            if index.having(run) & self._present - self._having(kept):
                kept.append(run)
        return kept

    def _misread(self, run: WordRun) -> float:
        examples = list(self.examples([run]))
        polarity = Polarity(examples)
        return sum(polarity.read(mention) != value for mention, value in examples) / len(examples)

    def _having(self, runs: Sequence[WordRun]) -> set[int]:
        return set[int]().union(*map(self._index.having, runs))


def name_words(name: str) -> frozenset[str]:
    return frozenset(phrase_of(regex.sub(r"(?<=\p{Ll})(?=\p{Lu})|\W", " ", name)))
