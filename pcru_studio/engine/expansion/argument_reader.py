"""Reading a cell or a computed value by the type of the argument that it fills."""

from decimal import Decimal
from functools import lru_cache

import regex

from pcru_studio.engine.expressions import data
from pcru_studio.engine.expressions.data import DataRecord, DataString, Datum, usable
from pcru_studio.engine.grammar.value_set import NOTHING, NUMBER, ValueSet, only
from pcru_studio.engine.grammar.values import MISSING, Value, string
from pcru_studio.engine.records import json_reader, json_values
from pcru_studio.engine.records.cells import Cell
from pcru_studio.engine.records.numbers import cell_number

_NOTHING_ELSE = NOTHING, only([MISSING])
_GAP = regex.compile(r"[\s-]+")


class ArgumentReader:
    def __init__(self, values: ValueSet) -> None:
        self._values = values
        named = [value for value in values.named() if values.has(value) and value != MISSING]
        self._exact = {v.key: v for v in named if v.is_string}
        self._constants = {_constant_key(v.text): v for v in named if not v.is_string}
        self._constants |= {v.text: v for v in named if not v.is_string}
        self._strings = {v.text.casefold(): v for v in named if v.is_string}
        self._has_numbers = values.has_numbers
        self._only_text = values.has_any_text and not values.has_numbers
        self._only_numbers = values.has_numbers and values.without(NUMBER) in _NOTHING_ELSE
        self._remembered = lru_cache(maxsize=1024)(self._read)

    def read(self, text: str) -> Value:
        return self._read(text) if isinstance(text, Cell) else self._remembered(text)

    def of_datum(self, datum: Datum, language: str) -> Value:
        if not data.is_present(datum):
            return MISSING
        value = self.read(as_cell(datum, language))
        if self._only_numbers and value.is_string:
            raise data.misfit(datum, "a number")
        return value

    def _read(self, text: str) -> Value:
        as_string = string(text if isinstance(text, Cell) and text.moment else str(text))
        if as_string.key in self._exact and text:
            return as_string
        if not usable(text, as_number=self._has_numbers):
            return MISSING
        constants = self._constants
        if constants and (found := constants.get(text) or constants.get(_constant_key(text))):
            return found
        as_number = None if self._only_text else cell_number(text)
        if as_number and (self._values.has(as_number) or not self._values.has_any_text):
            return as_number
        return self._strings.get(text.casefold(), as_string)


def as_cell(datum: Datum, language: str) -> str:
    """A computed value as a cell would hold it, so that a list or a record is still one."""
    if isinstance(datum, DataString):
        return datum.text
    if isinstance(datum, Decimal):
        return Cell.of(data.as_text(datum, language), Decimal(data.plain_digits(datum)))
    if isinstance(datum, DataRecord):
        return json_reader.write([datum.cells])
    if isinstance(datum, list):
        return json_values.as_text([as_cell(item, "en") for item in datum]) if datum else ""
    return data.as_text(datum, language)


@lru_cache(maxsize=4096)
def _constant_key(name: str) -> str:
    return _GAP.sub("_", name.strip()).casefold()
