"""Values that a text leaves out, gets wrong or makes up, which BLEU cannot see.

Nothing here knows a domain or a language. The corpus shows which values its writers copy, and
with which words they put the others. A field for which it shows neither is named as unchecked.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.records.fields import field_key
from pcru_studio.engine.records.readers import SEQUENCE_FIELDS, reader_of
from pcru_studio.engine.treebank.parse import searchable
from pcru_studio.evaluation.record_values import read_fields
from .claimed_phrases import claimed_phrases
from .copied_values import PRIOR, RELIABLE, CopiedValues
from .data_values import COMPUTED, UNPRINTED, DataValue, WordRun, phrase_of
from .field_wording import FieldTexts, FieldWording, name_words
from .listed_values import itemised, listed_fields
from .polarity import Polarity
from .signals import MASK, SignalIndex, places, runs_in

_USUAL = 0.6  # the share of human texts in which a value must be found, for its absence to count
_MOST_POLAR_VALUES = 6  # yes, no, and a few such as "don't care"
_SELDOM = 0.2
_FEW_INPUTS = 10


class ValueFault(str):
    """A value or some words, with the field that they belong to if that is known."""

    field = ""

    @classmethod
    def of(cls, field: str, shown: str) -> "ValueFault":
        fault = cls(shown)
        fault.field = field.removesuffix(UNPRINTED)
        return fault


class Faults(NamedTuple):
    missing: tuple[ValueFault, ...] = ()
    invented: tuple[ValueFault, ...] = ()
    wrong: tuple[ValueFault, ...] = ()  # the input's values, where the text gives the field another


class CheckedField(NamedTuple):
    """How far a field is checked."""

    field: str
    unchecked: str = ""  # why no omission of it can be seen
    is_copied: bool = False
    signals: tuple[str, ...] = ()
    exempt: tuple[str, ...] = ()  # values whose omission cannot be seen, though others' can
    tells_values: bool = False  # whether a wrong or invented value can be seen


class ValueCheck:
    """Finds a text's faults. It learns from inputs' data and their human texts."""

    def __init__(
        self, pairs: Sequence[tuple[Sequence[DataValue], str]], grammar: Grammar | None = None
    ) -> None:
        self._listed = listed_fields(pairs)
        pairs = [(itemised(data, self._listed), text) for data, text in pairs if data]
        self._recurring = {datum.field for data, _ in pairs for datum in data if datum.record}
        self._copied = CopiedValues(pairs)
        self._texts = self._by_field(pairs)
        numbers: dict[tuple[DataValue, ...], int] = {}
        self._index = SignalIndex(
            [self._masked(data, text) for data, text in pairs],
            [numbers.setdefault(tuple(data), len(numbers)) for data, _ in pairs],
            [
                {(d.field, v) for d in data if d.field for v in (d.value.casefold(), None)}
                for data, _ in pairs
            ],
        )
        self._aside: dict[str, str] = {}  # the fields that texts are not about, and why
        self._wordings = dict(self._learn_wordings(grammar))
        self._learn_polarities()
        self._held: dict[tuple[str, str | None], bool] = {}  # None is for a value not yet seen
        self.fields = [
            self._field_check(field) for field in self._texts if not field.endswith(UNPRINTED)
        ]

    def faults(self, data: Sequence[DataValue], text: str) -> Faults:
        data = itemised(data, self._listed)
        plain, words = searchable(phrase_of(text)), self._masked(data, text)
        runs = set(runs_in(words))
        absent = [datum for datum in data if not self._is_spelled(datum, plain)]
        invented = [ValueFault.of(f, " ".join(run)) for f, run in self._copied.invented(data, text)]
        in_data = "".join(searchable(phrase_of(datum.value)) for datum in data)
        wrong = []
        for field, wording in self._wordings.items():
            own = {datum.value.casefold(): datum for datum in data if datum.field == field}
            stated, claimed, mention = wording.read(words, runs, own)
            others = [run for value, run in claimed.items() if value not in own]
            if others and len(own) == 1 and field not in self._listed:
                wrong += [_named(datum) for datum in own.values()]
                stated = set(own)
            else:
                shown = others or ([mention] if mention and not own else [])
                # A value may itself name a field, as in request[has_wifi].
                unfounded = [run for run in shown if searchable(run) not in in_data]
                invented += (ValueFault.of(field, " ".join(run)) for run in unfounded[:1])
            absent = [d for d in absent if d.field != field or d.value.casefold() not in stated]
        return Faults(self._missing(absent), tuple(dict.fromkeys(invented)), tuple(wrong))

    def _missing(self, absent: Sequence[DataValue]) -> tuple[ValueFault, ...]:
        copied = {d: searchable(phrase_of(d.value)) for d in absent if self._is_copied(d)}
        # A reader may give one value whole and in parts, and that is one omission.
        whole = {
            phrase: ValueFault.of(datum.field, datum.value)
            for datum, phrase in copied.items()
            if not any(
                d.record == datum.record and phrase in p != phrase for d, p in copied.items()
            )
        }
        worded = (_named(d) for d in absent if d not in copied and self._is_held(d))
        return (*whole.values(), *dict.fromkeys(worded))

    def _is_held(self, datum: DataValue) -> bool:
        unseen = self._held.get((datum.field, None), False)
        return self._held.get((datum.field, datum.value.casefold()), unseen)

    def _is_polar(self, field: str) -> bool:
        return field in self._texts and self._texts[field].is_polar

    def _is_copied(self, datum: DataValue) -> bool:
        return self._copied.has(datum.field, datum.value) and not self._is_polar(datum.field)

    def _is_spelled(self, datum: DataValue, words: str) -> bool:
        if self._is_polar(datum.field):  # a "no" in the text may be about anything
            others = set(datum.phrases) - {phrase_of(datum.value)}
            return any(searchable(phrase) in words for phrase in others)
        return datum.is_in(words)

    def _masked(self, data: Sequence[DataValue], text: str) -> WordRun:
        words = phrase_of(text)
        phrases = {phrase for datum in data if self._is_copied(datum) for phrase in datum.phrases}
        for phrase in sorted(phrases, key=lambda each: (-len(each), each)):
            while place := next(places(phrase, words), None) if MASK not in phrase else None:
                words = (*words[: place[0]], MASK, *words[place[1] :])
        return words

    def _by_field(self, pairs: Sequence[tuple[Sequence[DataValue], str]]) -> dict[str, FieldTexts]:
        given: defaultdict[str, defaultdict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
        spelled, copied = defaultdict[tuple[str, str], set[int]](set), defaultdict(set)
        for at, (data, text) in enumerate(pairs):
            words = searchable(phrase_of(text))
            for datum in (d for d in data if d.field not in (COMPUTED, *SEQUENCE_FIELDS)):
                given[datum.field][value := datum.value.casefold()].add(at)
                if datum.is_in(words):
                    spelled[datum.field, value].add(at)
                if self._copied.has(datum.field, datum.value):
                    copied[datum.field].add(value)
        found = {}
        for field, values in given.items():
            own = {value: spelled[field, value] for value in values}
            texts = set[int]().union(*values.values())
            is_single = len(texts) >= RELIABLE * sum(map(len, values.values()))  # as a rule
            is_few = is_single and 1 < len(values) <= _MOST_POLAR_VALUES and UNPRINTED not in field
            if is_few and sum(len(own[v]) >= _SELDOM * len(each) for v, each in values.items()) < 2:
                found[field] = FieldTexts(dict(values), {v: set() for v in values}, (), True)
            else:
                found[field] = FieldTexts(dict(values), own, copied[field], False)
        return found

    def _learn_wordings(self, grammar: Grammar | None) -> Iterator[tuple[str, FieldWording]]:
        reader = reader_of(grammar.input) if grammar else None
        claims = claimed_phrases(grammar) if grammar else {}
        for field, texts in self._texts.items():
            if reader and field == reader.act_field:
                self._aside[field] = "it names the kind of text, and is not itself said"
            elif not field.endswith(UNPRINTED):  # those are held only to being copied
                foreign = {w for other in self._texts if other != field for w in name_words(other)}
                own = {v: runs for (key, v), runs in claims.items() if key == field_key(field)}
                for value in self._unshared(field) if texts.is_polar else ():
                    own[value] = [*own.get(value, ()), phrase_of(value)]
                wording = FieldWording(field, texts, self._index, foreign, own)
                # An author's column also goes with certain words, yet no text is about it.
                is_cell = grammar and reader and reader.uses_cells and "." not in field
                is_unread = grammar and is_cell and not read_fields({field: ""}, grammar)
                if is_unread and not wording.names and self._copied.rates.get(field, 0) < _SELDOM:
                    self._aside[field] = "no rule reads it, and texts have neither it nor its name"
                else:
                    yield field, wording

    def _unshared(self, field: str) -> list[str]:
        """The values that no other field has, so that to spell one is to state it."""
        others = [texts.given for name, texts in self._texts.items() if name != field]
        values = (value for value in self._texts[field].given if phrase_of(value))
        return [value for value in values if not any(value in each for each in others)]

    def _learn_polarities(self) -> None:
        """Fields with the same values are denied with the same words, so they learn together."""
        alike = defaultdict(list)
        for wording in self._wordings.values():
            if wording.texts.is_polar:
                alike[frozenset(wording.texts.given)].append(wording)
        for wordings in alike.values():
            polarity = Polarity([example for each in wordings for example in each.examples()])
            for wording in wordings:
                wording.polarity = polarity

    def _field_check(self, field: str) -> CheckedField:
        texts, wording = self._texts[field], self._wordings.get(field)
        found = {v: wording.found(v) if wording else len(texts.spelled[v]) for v in texts.given}
        rate = sum(found.values()) / sum(map(len, texts.given.values()))
        if wording:
            # Where several records have a field, the check's errors add up in each text.
            usual = RELIABLE if field in self._recurring else _USUAL
            self._held[field, None] = rate >= usual
            for value, given in texts.given.items():
                least = usual * (len(given) + PRIOR)
                self._held[field, value] = found[value] + PRIOR * rate >= least
        exempt = [
            v for v in texts.given if v not in texts.copied and not self._held.get((field, v))
        ]
        tells_values = bool(texts.copied or (wording and wording.tells_values()))
        signals = tuple(map(" ".join, wording.signals if wording else ()))
        held = sum(len(given) for value, given in texts.given.items() if value not in exempt)
        if held < _SELDOM * sum(map(len, texts.given.values())):
            return CheckedField(field, self._reason(field, rate), False, signals, (), tells_values)
        is_copied = not texts.is_polar and self._copied.rates.get(field, 0) >= RELIABLE
        return CheckedField(field, "", is_copied, signals, tuple(exempt), tells_values)

    def _reason(self, field: str, rate: float) -> str:
        given = self._texts[field].given
        texts = set[int]().union(*given.values())
        inputs = self._index.inputs(texts)
        if field in self._aside:
            return self._aside[field]
        if rate >= _SELDOM:
            return f"it is found in only {rate:.0%} of the human texts"
        if inputs < _FEW_INPUTS:
            return "too few inputs have it to learn its words"
        if len(given) == 1 and len(texts) == len(self._index.texts):
            return "it is the same in every input, so its words cannot be told from others"
        if len(given) * 3 > inputs:
            return "its values are seldom copied, and recur too seldom to learn their words"
        return "no words go with it in the human texts"


def _named(datum: DataValue) -> ValueFault:
    return ValueFault.of(datum.field, f"{datum.field} = {datum.value}")
