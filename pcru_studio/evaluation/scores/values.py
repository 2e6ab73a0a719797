"""Values that a text leaves out or makes up, which BLEU cannot see.

Nothing here knows a domain. The corpus shows which values its writers put into words as they
stand, or as the grammar formats them, and only those are held against a text.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from pcru_studio.engine.corpus.tokens import match_keys
from pcru_studio.engine.expansion.forms import Form
from pcru_studio.engine.grammar.terms import Nonterminal
from pcru_studio.engine.grammar.values import MISSING, Value, number
from pcru_studio.engine.treebank.parse import searchable
from pcru_studio.evaluation.record_values import single_values
from .printed_values import PrintedValue

RELIABLE = 0.8  # how often a habit must hold in the corpus before a text is held to it
_PRIOR = 2  # texts' worth of belief that a value behaves as its field does
_COMPUTED = ""  # the field of a value that the grammar works out, which no text has to state
_INNER_BREAK = re.compile(r"_|(?<=\d)(?=[^\W\d])")  # as in city_centre and 10mg

WordRun = tuple[str, ...]


class DataValue(NamedTuple):
    record: int
    field: str
    value: str
    formatted: tuple[str, ...] = ()  # other ways in which the grammar writes it

    @property
    def phrases(self) -> list[WordRun]:
        return [phrase for text in (self.value, *self.formatted) if (phrase := _phrase(text))]

    def is_in(self, words: str) -> bool:
        return any(searchable(phrase) in words for phrase in self.phrases)


class Faults(NamedTuple):
    missing: tuple[str, ...] = ()
    invented: tuple[str, ...] = ()


def data_of(form: Form, printed: Sequence[PrintedValue] = ()) -> tuple[DataValue, ...]:
    """An input's values, and those that the grammar's expressions make of them."""
    formatted = defaultdict(list)
    for text, cell in printed:
        formatted[cell].append(text)
    given, said = _given(form), {text for each in printed for text in each}
    items = Counter(each[:2] for each in given)
    own = []
    for at, field, value, _ in given:
        # Whether writers state the items that a `where` or a `first` leaves out is learned apart.
        is_left_out = printed and items[at, field] > 1 and value not in said
        field += " (unprinted)" if is_left_out else ""
        own.append(DataValue(at, field, value, (*formatted.get(value, ()),)))
    return (*own, *(DataValue(0, _COMPUTED, text) for text, _ in printed))


def _given(form: Form) -> tuple[DataValue, ...]:
    """The fields of an input's records or, with no reader, the arguments of its nonterminals."""
    if form.records:
        return tuple(
            DataValue(at, field, value)
            for at, record in enumerate(form.records)
            for name, cell in record.items()
            for field, value in single_values(name, cell)
        )
    return tuple(
        DataValue(at, f"argument {position} of {item.relation}", value.text)
        for at, item in enumerate(form.items)
        if isinstance(item, Nonterminal)
        for position, value in enumerate(item.arguments, 1)
        if isinstance(value, Value) and value != MISSING
    )


class ValueCheck:
    """Finds missing and invented values. It learns from inputs' data and their human texts."""

    def __init__(self, pairs: Sequence[tuple[Sequence[DataValue], str]]) -> None:
        self._given: Counter[tuple[str, str]] = Counter()
        self._said: Counter[tuple[str, str]] = Counter()
        phrases: dict[tuple[str, str], list[WordRun]] = {}
        for data, text in pairs:
            words = searchable(_phrase(text))
            values = {(d.field, d.value): d for d in data if d.field != _COMPUTED and d.phrases}
            self._given.update(values.keys())
            self._said.update(key for key, datum in values.items() if datum.is_in(words))
            phrases |= {key: datum.phrases for key, datum in values.items()}
        given, said = (Counter(f for f, _ in c.elements()) for c in (self._given, self._said))
        self._rates = {field: said[field] / given[field] for field in given}  # of being said

        verbatim = [each for each in self._given if self._is_verbatim(*each)]
        self.fields = [field for field, rate in self._rates.items() if rate >= RELIABLE]
        self._known: defaultdict[str, list[WordRun]] = defaultdict(list)  # by their first words
        for phrase in sorted(
            {p for each in verbatim for p in phrases[each]}, key=lambda p: (-len(p), p)
        ):
            self._known[phrase[0]].append(phrase)
        self._supported: Counter[WordRun] = Counter()
        self._unsupported: Counter[WordRun] = Counter()
        for data, text in pairs:
            mentions = set(self._mentions(data, text))
            self._supported.update(phrase for phrase, supported in mentions if supported)
            self._unsupported.update(phrase for phrase, supported in mentions if not supported)

    def faults(self, data: Sequence[DataValue], text: str) -> Faults:
        words = searchable(_phrase(text))
        absent = [
            (datum.record, datum.value, searchable(_phrase(datum.value)))
            for datum in data
            if not datum.is_in(words) and self._is_verbatim(datum.field, datum.value)
        ]
        # A reader may give one value whole and in parts, and that is one omission.
        missing = {
            phrase: value
            for record, value, phrase in absent
            if not any(at == record and phrase in whole != phrase for at, _, whole in absent)
        }
        invented = (
            " ".join(phrase)
            for phrase, supported in self._mentions(data, text)
            if not supported and self._needs_support(phrase)
        )
        return Faults(tuple(missing.values()), tuple(dict.fromkeys(invented)))

    def _is_verbatim(self, field: str, value: str) -> bool:
        """Whether writers who are given this value nearly always write it."""
        said = self._said[field, value] + _PRIOR * self._rates.get(field, 0)
        return bool(_phrase(value)) and said >= RELIABLE * (self._given[field, value] + _PRIOR)

    def _needs_support(self, phrase: WordRun) -> bool:
        """Whether writers hardly ever write this unless the input has it."""
        supported = self._supported[phrase] + _PRIOR
        return supported >= RELIABLE * (supported + self._unsupported[phrase])

    def _mentions(self, data: Sequence[DataValue], text: str) -> Iterator[tuple[WordRun, bool]]:
        """The values and numbers in a text, the longest first, with whether the input has each."""
        own = {phrase for datum in data if (phrase := _phrase(datum.value))}
        own |= {(word,) for phrase in own for word in phrase if _is_number(word)}
        words, at = _phrase(text), 0
        starts = {phrase[0] for phrase in own}
        while at < len(words):
            word = words[at]
            candidates = [*(own if word in starts else ()), *self._known.get(word, ())]
            phrase = _longest(words, at, candidates) or ((word,) if _is_number(word) else ())
            if phrase:
                yield phrase, phrase in own
            at += len(phrase) or 1


def _longest(words: WordRun, at: int, phrases: Collection[WordRun]) -> WordRun:
    return max((p for p in phrases if words[at : at + len(p)] == p), key=len, default=())


@lru_cache(maxsize=1 << 16)
def _phrase(text: str) -> WordRun:
    return match_keys(_INNER_BREAK.sub(" ", text))


@lru_cache(maxsize=1 << 14)
def _is_number(word: str) -> bool:
    return number(word) is not None
