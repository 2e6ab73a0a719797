"""Turning a user's input into a sentential form."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import count

import regex

from pcru_studio.engine.corpus.inputs import as_read
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import InputError, LimitError
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.input_line import (
    ITEM,
    Difference,
    Each,
    Field,
    InputLine,
    InputPart,
    Template,
    Wording,
)
from pcru_studio.engine.grammar.terms import DataText, Item, Nonterminal, Terminal
from pcru_studio.engine.grammar.value_set import ValueSet
from pcru_studio.engine.grammar.values import MISSING, Number, Value, spell, string
from pcru_studio.engine.records import json_reader, json_values, python_values
from pcru_studio.engine.records.cells import Cell, trimmed
from pcru_studio.engine.records.fields import key_of, keyed
from pcru_studio.engine.records.numbers import cell_number
from pcru_studio.engine.records.readers import READERS, Record, numbered, reads_cells
from pcru_studio.engine.syntax.items import FormParser

MAX_PARTS = 200_000


@dataclass(frozen=True)
class Form:
    """What generation starts from, with the data that it was made of."""

    items: tuple[Item, ...]
    records: tuple[Record, ...] = ()
    owners: tuple[int, ...] = ()  # the record of each nonterminal, if there are records

    def __str__(self) -> str:
        return " ".join(map(str, self.items))


class FormReader:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._argument = cache(lambda *place: _ArgumentReader(grammar.argument_type(*place)))

    def read(self, data: str, columns: Mapping[str, str] | None = None) -> Form:
        """Read an input with the grammar's reader if it has one, and else as rule syntax."""
        line = self._grammar.input
        if line is None:
            return self.parse(data)
        return self._of_records(line, READERS[line.reader].records(data, columns or {}))

    def of_python(self, data: object) -> Form:
        """Read a dict of fields, or a list of them, if the reader lets data name its fields."""
        line = self._grammar.input
        if line is None or READERS[line.reader].fields is not None:
            example = example_input(self._grammar)
            raise InputError(f"This grammar's input is a string, such as {example}.")
        return self._of_records(line, numbered(python_values.records(data, READERS[line.reader])))

    def _of_records(self, line: InputLine, records: tuple[Record, ...]) -> Form:
        fields = [keyed(record) for record in records]
        items: list[Item] = []
        owners = []
        steps = count(1)
        for index in range(len(records)):
            for item in self._items(line.items, fields, index, steps):
                items.append(item)
                if isinstance(item, Nonterminal):
                    owners.append(index)
        return Form(tuple(items), records, tuple(owners))

    def parse(self, text: str) -> Form:
        """Read rule syntax, whatever the grammar's reader. An empty text stands for `start`."""
        return Form(self._parser.parse(text) if text.strip() else self._grammar.start)

    def has_input(self, row: Row) -> bool:
        """Whether a row has an input, which some readers find in its other columns."""
        return self._has_input(as_read(row, self._grammar.input))

    def _has_input(self, row: Row) -> bool:
        if reads_cells(self._grammar.input) and row.columns:
            return any(cell.strip() or isinstance(cell, Cell) for cell in row.columns.values())
        return bool(row.input.strip())

    def of_row(self, row: Row) -> Form:
        if self._has_input(row := as_read(row, self._grammar.input)):
            return self.read(row.input, row.columns)
        if self._grammar.input:
            raise InputError("The row has no input.")
        return Form(self._grammar.start)

    @cached_property
    def _parser(self) -> FormParser:
        return FormParser(self._grammar)

    def _items(
        self,
        parts: Sequence[InputPart],
        records: Sequence[Record],
        index: int,
        steps: Iterator[int],
    ) -> Iterator[Item]:
        for part in parts:
            if next(steps) > MAX_PARTS:
                raise LimitError(f"The input is over the limit of {MAX_PARTS:,} parts.")
            if isinstance(part, Template):
                yield self._fill(part, records, index)
            elif isinstance(part, Wording):
                yield _terminal(part, records, index)
            else:
                inner = _item_records(part, records, index)
                for place in range(len(inner)):
                    yield from self._items(part.items, inner, place, steps)

    def _fill(self, template: Template, records: Sequence[Record], index: int) -> Nonterminal:
        values = []
        for position, source in enumerate(template.arguments):
            read = self._argument(template.relation, position).read
            if isinstance(source, Field):
                values.append(read(_cell(source, records, index)))
            elif isinstance(source, Difference):
                values.append(read(_difference(source, records, index)))
            else:
                values.append(source)
        return Nonterminal(template.relation, tuple(values))


class _ArgumentReader:
    """Reads a cell by the type of the argument that it fills."""

    def __init__(self, values: ValueSet) -> None:
        self._values = values
        named = [value for value in values.named() if values.has(value) and value != MISSING]
        self._exact = {v.key: v for v in named if v.is_string}
        self._constants = {_constant_key(v.text): v for v in named if not v.is_string}
        self._constants |= {v.text: v for v in named if not v.is_string}
        self._strings = {v.text.casefold(): v for v in named if v.is_string}
        self._remembered = lru_cache(maxsize=4096)(self._read)

    def read(self, text: str) -> Value:
        return self._read(text) if isinstance(text, Cell) else self._remembered(text)

    def _read(self, text: str) -> Value:
        as_string = string(str(text))
        if as_string.key in self._exact and text:
            return as_string
        if not _usable(text, as_number=self._values.has_numbers):
            return MISSING
        as_number = cell_number(text)
        if found := self._constants.get(text) or self._constants.get(_constant_key(text)):
            return found
        if as_number and (self._values.has(as_number) or not self._values.has_any_text):
            return as_number
        return self._strings.get(text.casefold(), as_string)


def _usable(text: str, *, as_number: bool = False) -> str:
    """Return a cell's text, or raise if the file showed that its value is broken or ambiguous."""
    if isinstance(text, Cell) and (problem := text.fault or (text.doubt if as_number else "")):
        raise InputError(problem[0].upper() + problem[1:])
    return text


@lru_cache(maxsize=4096)
def _constant_key(name: str) -> str:
    return regex.sub(r"[\s-]+", "_", name.strip()).casefold()


def _terminal(wording: Wording, records: Sequence[Record], index: int) -> Terminal:
    parts: list[str] = []
    for part in wording.parts:
        if isinstance(part, str):
            parts.append(part)
        elif cell := _usable(_cell(field := part.content, records, index)):
            parts.append(DataText(part.format.write(string(cell))))
        else:
            raise InputError(f"The input has no {field}, which the grammar's input line prints.")
    return Terminal(tuple(parts), wording.quoted or any(isinstance(p, DataText) for p in parts))


def _item_records(each: Each, records: Sequence[Record], index: int) -> list[Record]:
    """A record for each item. A field that any item has hides the outer one from all of them."""
    texts = [*filter(None, json_values.items(_usable(_cell(each.field, records, index))))]
    if each.separator:
        texts = [p.strip() for text in texts for p in text.split(each.separator) if p.strip()]
    own = [keyed(record) for record in numbered([_item_record(text) for text in texts])]
    hidden = {name for record in own for name in record}
    outer = {name: text for name, text in records[index].items() if name not in hidden}
    return [{**outer, **record} for record in own]


def _item_record(text: str) -> Record:
    if text.startswith("{"):
        with suppress(InputError):  # a text may well start with a brace
            return {ITEM: text, **json_reader.read(text, {})[0]}
    return {ITEM: text}


def _cell(field: Field, records: Sequence[Record], index: int) -> str:
    index += field.offset
    return trimmed(records[index].get(key_of(field), "")) if 0 <= index < len(records) else ""


def _difference(source: Difference, records: Sequence[Record], index: int) -> str:
    amounts: list[Number] = []
    for field in (source.first, source.second):
        if not (text := _usable(_cell(field, records, index), as_number=True)):
            return ""
        value = cell_number(text)
        if value is None or isinstance(value.key, str):
            raise InputError(f'{field} must be a number to take a difference, but it is "{text}".')
        amounts.append(value.key)
    return spell(amounts[0] - amounts[1])


def example_input(grammar: Grammar) -> str:
    """An input to show a user who has not typed one yet."""
    if grammar.input:
        return READERS[grammar.input.reader].example
    return " ".join(map(str, grammar.start))
