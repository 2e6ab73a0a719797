"""The data's fields: their values, and whether those are numbers or lists."""

from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property

import regex

from pcru_studio.authoring.editing.data_samples import rule_syntax
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.expressions.data import DataString, moment_of
from pcru_studio.engine.expressions.dates import Moment
from pcru_studio.engine.grammar.values import escape, spell
from pcru_studio.engine.records import json_values
from pcru_studio.engine.records.cells import Cell
from pcru_studio.engine.records.numbers import cell_number
from pcru_studio.engine.records.readers import SEQUENCE_FIELDS
from .examples import Examples

FEW_VALUES = 25  # a field with no more may have a wording for each

_SEPARATORS = (";", "|", ",")
_SAMPLE = 300


@dataclass
class DataField:
    name: str
    syntax: str  # how a rule names it
    separator: str = ""  # between the items of a cell
    is_numeric: bool = False  # every value is a number
    is_dated: bool = False  # every value names a day
    is_list: bool = False  # some value has several items
    is_constant: bool = False  # most records have it, and always with the same value
    is_nested: bool = False  # some value has fields of its own, and cannot be printed
    values: Counter[str] = field(default_factory=Counter)  # by key
    cells: dict[str, str] = field(default_factory=dict)  # one spelling of each key

    def key(self, cell: str) -> str:
        """What a value is known by, whatever its case, its spacing or its number's spelling."""
        if self.is_numeric and (amount := amount_in(cell)) is not None:
            return spell(amount)
        return " ".join(cell.split()).casefold()

    def items(self, cell: str) -> list[str]:
        found = json_values.items(cell) if cell[0] == "[" else [cell]
        if self.separator:
            found = [piece.strip() for each in found for piece in each.split(self.separator)]
        return [each for each in found if each]

    def constant(self, key: str) -> str:
        """A value as a condition writes it."""
        if self.is_numeric:
            return key
        items = [f'"{escape(item)}"' for item in self.items(self.cells[key])]
        return items[0] if len(items) == 1 else f"[{', '.join(items)}]"

    @cached_property
    def has_few_values(self) -> bool:
        return len(self.values) <= FEW_VALUES and self.values.total() >= 2 * len(self.values)

    @property
    def split_line(self) -> str:
        return f'let {self.syntax} = split({self.syntax}, "{self.separator}")'

    @property
    def label(self) -> str:
        """`priceRange` and `price_range` give "price range"."""
        spaced = regex.sub(r"(?<=\p{Ll})(?=\p{Lu})|_", " ", self.name)
        return " ".join(word if word.isupper() else word.lower() for word in spaced.split())


def amount_in(cell: str) -> Decimal | None:
    if isinstance(cell, Cell) and (cell.fault or cell.doubt):
        return None
    value = cell_number(cell)
    return None if value is None or isinstance(value.key, str) else Decimal(value.key)


def moment_in(cell: str, language: str) -> Moment | None:
    try:
        return moment_of(DataString(cell), language) if any(map(str.isdigit, cell)) else None
    except PcruError:
        return None


def data_fields(examples: Examples, language: str) -> dict[str, DataField]:
    fields, records = {}, sum(len(row.records) for row in examples.rows)
    for name in examples.names:
        given = [(r[name], row.text) for row in examples.rows for r in row.records if name in r]
        is_hidden = examples.in_sequence and name.casefold() in SEQUENCE_FIELDS
        syntax = f"own_{name.casefold()}" if is_hidden else rule_syntax(name, examples.names)
        own = fields[name] = DataField(name, syntax)
        distinct = dict.fromkeys(cell for cell, _ in given)
        own.is_numeric = all(amount_in(cell) is not None for cell in distinct)
        moments = (moment_in(cell, language) for cell in distinct)
        own.is_dated = not own.is_numeric and all(each and each.has_day for each in moments)
        own.separator = "" if own.is_numeric or own.is_dated else _separator(given)
        own.is_list = any(len(own.items(cell)) > 1 for cell in distinct)
        own.is_nested = any(item[0] in "[{" for cell in distinct for item in own.items(cell))
        for cell, _ in given:
            own.values[key := own.key(cell)] += 1
            own.cells.setdefault(key, cell)
        own.is_constant = len(own.values) == 1 and len(given) >= max(0.8 * records, 10)
    return fields


def _separator(given: list[tuple[str, str]]) -> str:
    """The mark between a cell's items, if texts have the items more often than the whole cell."""
    for mark in _SEPARATORS:
        parted = [(c, text.casefold()) for c, text in given if mark in c and c[0] not in "[{"]
        parted = [(c.casefold(), text) for c, text in parted[:_SAMPLE] if amount_in(c) is None]
        whole = sum(cell in text for cell, text in parted)
        by_item = sum(all(p.strip() in text for p in cell.split(mark)) for cell, text in parted)
        with_no_texts = parted and mark != "," and not any(text for _, text in parted)
        if by_item - whole > max(0.3 * whole, 0.1 * len(parted)) or with_no_texts:
            return mark
    return ""
