"""An input as the single values that a text may state."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from pcru_studio.engine.corpus.tokens import match_keys
from pcru_studio.engine.expansion.forms import Form
from pcru_studio.engine.grammar.terms import Nonterminal
from pcru_studio.engine.grammar.values import MISSING, Value
from pcru_studio.engine.treebank.parse import searchable
from pcru_studio.evaluation.record_values import single_values
from .printed_values import PrintedValue

COMPUTED = ""  # the field of a value that the grammar works out, which no text has to state
UNPRINTED = " (unprinted)"  # after the field of an item that the grammar leaves out
_INNER_BREAK = re.compile(r"_|(?<=\d)(?=[^\W\d])")  # as in city_centre and 10mg

WordRun = tuple[str, ...]


class DataValue(NamedTuple):
    record: int
    field: str
    value: str
    formatted: tuple[str, ...] = ()  # other ways in which the grammar writes it

    @property
    def phrases(self) -> list[WordRun]:
        return [phrase for text in (self.value, *self.formatted) if (phrase := phrase_of(text))]

    def is_in(self, words: str) -> bool:
        return any(searchable(phrase) in words for phrase in self.phrases)


def data_of(form: Form, printed: Sequence[PrintedValue] = ()) -> tuple[DataValue, ...]:
    """An input's values, and those that the grammar's expressions make of them."""
    formatted = defaultdict(list)
    for text, cell in printed:
        formatted[cell].append(text)
    given, said = _given(form), {text for each in printed for text in each}
    in_print = {each[:2] for each in given if each.value in said}
    own = []
    for at, field, value, _ in given:
        # Whether writers state the items that a `where` or a `first` leaves out is learned apart.
        is_left_out = (at, field) in in_print and value not in said
        field += UNPRINTED if is_left_out else ""
        own.append(DataValue(at, field, value, (*formatted.get(value, ()),)))
    return (*own, *(DataValue(0, COMPUTED, text) for text, _ in printed))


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


@lru_cache(maxsize=1 << 16)
def phrase_of(text: str) -> WordRun:
    return match_keys(_INNER_BREAK.sub(" ", text))
