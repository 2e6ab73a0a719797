"""The values that an expression computes with, and reading one as a number, a list or a record."""

from collections.abc import Mapping
from contextlib import suppress
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import cached_property
from typing import TypeGuard

import regex

from pcru_studio.engine.errors import InputError, LimitError
from pcru_studio.engine.grammar.lexicon import text_key
from pcru_studio.engine.grammar.values import MISSING, Value
from pcru_studio.engine.records import json_reader, json_values
from pcru_studio.engine.records.cells import Cell, trimmed
from pcru_studio.engine.records.fields import field_key, names_by_key
from pcru_studio.engine.records.numbers import amounts, cell_number
from pcru_studio.engine.records.readers import NestedName, Record, SpacedName
from .dates import Moment, read_moment
from .formats import decimal_mark, write_list

MAX_DIGITS = 100  # on each side of the decimal point
MAX_TEXT = 1_000_000

ARITHMETIC = Context(prec=2 * MAX_DIGITS + 40, rounding=ROUND_HALF_UP, traps=[])
_SETTLED = Context(prec=2 * MAX_DIGITS + 10, rounding=ROUND_HALF_UP)  # so that 1 / 3 * 3 is 1
_SHOWN_DIGITS = 15  # of a quotient that never ends, as in a spreadsheet
_LONGEST_QUOTED = 60
_LONG_NUMBER = regex.compile(r"[-+]?[\d.,]{100,}|[-+]?[\d.]+[eE][-+]?\d+")
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


class DataString:
    """A string: a cell with the name of its column, or else one that a rule spelled or made."""

    _key: str | None = None

    def __init__(self, text: str, column: str = "", *, verbatim: bool = False) -> None:
        self.text, self.column, self.verbatim = text, column, verbatim
        if not column or not text.startswith(("[", "{")):
            self.items = self.record = None  # which is quicker than asking

    @cached_property
    def amount(self) -> Decimal | None:
        if isinstance(self.text, Cell) and self.text.amount is not None and not self.column:
            return self.text.amount  # with the places that a format gave it, for the plural
        found = cell_number(self.text)
        return None if found is None or isinstance(found.key, str) else Decimal(found.key)

    @property
    def key(self) -> str:
        """The form in which it is compared with other strings."""
        if self._key is None:
            self._key = text_key(self.text)
        return self._key

    @cached_property
    def items(self) -> "list[Datum] | None":
        """The items that are not empty, if the cell holds a JSON list."""
        texts = json_values.items(self.text) if self.column and self.text[0] == "[" else [self.text]
        if texts == [self.text]:
            return None
        named = ((text, f"{self.column}[{at}]") for at, text in enumerate(with_one_mark(texts), 1))
        return [DataString(*each) for each in named if each[0] not in ("", "[]", "{}")]

    @cached_property
    def record(self) -> "DataRecord | None":
        if self.column and self.text[0] == "{":
            with suppress(InputError):  # a text may well start with a brace
                return DataRecord(json_reader.read(self.text, {})[0], self.column)
        return None


class DataRecord:
    """Named cells: a record of the input, an object inside one, or a row of a table."""

    def __init__(self, cells: Record, column: str = "", *, is_row: bool = False) -> None:
        self.cells, self.column, self.is_row = cells, column, is_row
        self.names: Mapping[str, str] = names_by_key(tuple(cells))
        self._read: dict[str, Datum] = {}

    def field(self, key: str) -> "Datum":
        if key not in self._read:
            if (name := self.names.get(key)) is None:
                self._read[key] = self.part(key) if key in self.objects else None
            elif (text := usable(trimmed(self.cells[name]))) and text != "{}":
                shown = self._spaced.get(name, name) if "_" in name else name
                column = f"{self.column}.{shown}".removeprefix(".")
                self._read[key] = DataString(text, column)
            else:
                self._read[key] = None
        return self._read[key]

    def part(self, key: str) -> "DataRecord | None":
        """The object `home`, whose fields the reader has named `home_goals` and so on."""
        cells, prefix = {}, f"{key}_"
        for name, cell in self.cells.items():
            if field_key(name).startswith(prefix):
                parents = map(field_key, name.parents if isinstance(name, NestedName) else ())
                inner = [parent.removeprefix(prefix) for parent in parents if parent != key]
                cells[NestedName.of(field_key(name).removeprefix(prefix), inner)] = cell
        column = f"{self.column}.{key}".removeprefix(".")
        return DataRecord(cells, column, is_row=self.is_row) if any(cells.values()) else None

    @cached_property
    def _spaced(self) -> dict[str, str]:
        return {name: name.written for name in self.cells if isinstance(name, SpacedName)}

    @cached_property
    def objects(self) -> set[str]:
        nested = (name for name in self.cells if isinstance(name, NestedName))
        return {field_key(parent) for name in nested for parent in name.parents}


Datum = bool | Decimal | DataString | DataRecord | list["Datum"] | None
"""None is the missing value."""


def usable(text: str, *, as_number: bool = False) -> str:
    """Return a cell's text, or raise if the file showed that its value is broken or ambiguous."""
    if isinstance(text, Cell) and (problem := text.fault or (text.doubt if as_number else "")):
        raise InputError(problem[0].upper() + problem[1:])
    return text


def with_one_mark(texts: list[str]) -> list[str]:
    """A list's items, where a 2,5 shows that a 1,250 beside it has a decimal comma too."""
    read = [amounts(text) for text in texts] if any("," in text for text in texts) else []
    marks = {mark for each in read if len(each) == 1 for mark in each}
    if marks != {"comma"}:
        return texts
    return [Cell.of(t, each["comma"]) if each else t for t, each in zip(texts, read, strict=True)]


def of_value(value: Value, name: str) -> Datum:
    """An argument's value, which has the name of its variable."""
    if value == MISSING or not value.text:
        return None
    if isinstance(value.key, str):
        return DataString(value.text, name)
    return DataString(Cell.of(value.text, Decimal(value.key)), name)


def checked(amount: Decimal) -> Decimal:
    """A computed number, which is refused past the limit, and is 0 below it."""
    if amount and amount.adjusted() >= MAX_DIGITS:
        raise LimitError(f"A computed number is over the limit of {MAX_DIGITS} digits.")
    return amount if amount and amount.adjusted() >= -MAX_DIGITS else Decimal(0)


def settled(amount: Decimal) -> Decimal:
    return _SETTLED.plus(amount)


def is_endless(amount: Decimal) -> bool:
    """Whether a number is a quotient whose digits never end."""
    return len(amount.normalize(_SETTLED).as_tuple().digits) > 2 * MAX_DIGITS


def amount_of(datum: Datum) -> Decimal | None:
    """The number that a value is, if it is one."""
    if isinstance(datum, DataString):
        usable(datum.text, as_number=True)
        return datum.amount
    return datum if isinstance(datum, Decimal) else None


def as_number(datum: Datum) -> Decimal:
    if (amount := amount_of(datum)) is not None:
        return amount
    if isinstance(datum, DataString) and _LONG_NUMBER.fullmatch(datum.text):
        raise LimitError(
            f"{_named(datum)} is {shown(datum)}, which is over the limit of {MAX_DIGITS} digits."
        )
    raise misfit(datum, "a number")


def moment_of(datum: Datum, language: str, order: str = "") -> Moment | None:
    """The date or time that a value is, if it is one."""
    if not isinstance(datum, DataString):
        return None
    try:
        return read_moment(datum.text, language, order)
    except InputError as error:
        raise InputError(f"{_named(datum)}: {error}") from None


def as_moment(datum: Datum, language: str, order: str = "") -> Moment:
    if moment := moment_of(datum, language, order):
        return moment
    raise misfit(datum, "a date or a time")


def as_truth(datum: Datum) -> bool:
    if datum is None or isinstance(datum, bool):
        return bool(datum)
    if isinstance(datum, DataString) and datum.text.casefold() in _TRUTHS:
        return _TRUTHS[datum.text.casefold()]
    raise misfit(datum, "true or false")


def items_of(datum: Datum) -> list[Datum] | None:
    """The items of a value, if it is a list."""
    if isinstance(datum, DataString):
        return datum.items
    return datum if isinstance(datum, list) else None


def as_list(datum: Datum) -> list[Datum]:
    """A list's items. Any other value is its own only item, as a slot that stands once is."""
    items = items_of(datum)
    return items if items is not None else [] if datum is None else [datum]


def record_of(datum: Datum) -> DataRecord | None:
    if isinstance(datum, DataString):
        return datum.record
    return datum if isinstance(datum, DataRecord) else None


def is_string(datum: Datum) -> TypeGuard[DataString]:
    """Whether a value is a string that holds neither a list nor a record."""
    return isinstance(datum, DataString) and datum.items is None and datum.record is None


def is_present(datum: Datum) -> bool:
    return datum is not None and items_of(datum) != []


def as_text(datum: Datum, language: str, conjunction: str = "and") -> str:
    """A value as it prints, or "" for the missing value. A list is joined."""
    if is_string(datum):
        return datum.text
    if (items := items_of(datum)) is not None:
        texts = [text for item in items if (text := as_text(item, language, conjunction))]
        if sum(map(len, texts)) > MAX_TEXT:
            raise LimitError(f"A joined list is over the limit of {MAX_TEXT:,} characters.")
        return write_list(texts, conjunction, language) if texts[1:] else "".join(texts)
    if record := record_of(datum):
        name, first = record.column or "The record", next(iter(record.cells), "name")
        raise InputError(
            f"{name} has fields of its own, and cannot be printed whole. Name one, such as {first}."
        )
    if isinstance(datum, Decimal):
        digits = plain_digits(datum)
        return digits.replace(".", decimal_mark(language)) if "." in digits else digits
    return "" if datum is None else str(datum).lower()


def plain_digits(amount: Decimal, most: int = _SHOWN_DIGITS) -> str:
    if is_endless(amount):
        amount = Context(max(most, amount.adjusted() + 1), ROUND_HALF_UP).plus(amount)
    return f"{amount.normalize(_SETTLED):f}" if amount else "0"


def shown(datum: Datum) -> str:
    """A value for a message or a hover, cut short if it is long."""
    if (items := items_of(datum)) is not None:
        text = f"[{', '.join(map(shown, items[:_LONGEST_QUOTED]))}]"
    elif record := record_of(datum):
        text = f"({', '.join(f'{name}: {cell}' for name, cell in record.cells.items() if cell)})"
    elif isinstance(datum, DataString):
        text = datum.text if datum.column and datum.amount is not None else f'"{datum.text}"'
    elif isinstance(datum, Decimal):
        text = plain_digits(datum, 6)
    else:
        text = "missing" if datum is None else str(datum).lower()
    return text if len(text) <= _LONGEST_QUOTED else f"{text[: _LONGEST_QUOTED - 2]}…{text[-1]}"


def misfit(datum: Datum, wanted: str) -> InputError:
    return InputError(f"{_named(datum)} must be {wanted}, but it is {shown(datum)}.")


def _named(datum: Datum) -> str:
    column = datum.column if isinstance(datum, DataString | DataRecord) else ""
    return column or "The value"
