"""Turning a user's input into a sentential form."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from pcru_studio.engine.corpus.inputs import as_read
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import InputError
from pcru_studio.engine.expressions.scope import RecordScope, scopes_of
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.terms import Item
from pcru_studio.engine.records import python_values
from pcru_studio.engine.records.cells import Cell
from pcru_studio.engine.records.readers import READERS, Record, numbered, reads_cells
from pcru_studio.engine.syntax.items import FormParser
from .data_use import DataUse
from .example_input import example_input
from .line_filler import LineFiller, PreparedLine, prepared


@dataclass(frozen=True)
class Form:
    """What generation starts from, with the data that it was made of."""

    items: tuple[Item, ...]
    records: tuple[Record, ...] = ()
    owners: tuple[int, ...] = ()  # the record of each nonterminal, if there are records
    # Only for a grammar with expressions:
    scopes: tuple[RecordScope, ...] = ()  # the current record of each nonterminal
    tops: tuple[RecordScope, ...] = ()  # one for each record
    said: tuple[int | None, ...] = ()  # by the input line, for each record; None for a field twice

    def __str__(self) -> str:
        return " ".join(map(str, self.items))

    @property
    def stands_alone(self) -> bool:
        """Whether each record has one nonterminal, so that no choice comes before that one's."""
        return self.owners == tuple(range(len(self.tops)))

    @property
    def identity(self) -> str:
        """A text that differs between inputs that may have different texts."""
        # An empty field is as missing as an absent one, and a file gives its rows every column.
        filled = tuple({name: cell for name, cell in each.items() if cell} for each in self.records)
        return " ".join([str(self), *(scopes_of(filled)[0].key.hex() for _ in self.tops[:1])])


class FormReader:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._use = DataUse(grammar)
        self._latest: tuple[object, Form] | None = None  # rows of one input tend to come together

    def read(self, data: str, columns: Mapping[str, str] | None = None) -> Form:
        """Read an input with the grammar's reader if it has one, and else as rule syntax."""
        line = self._grammar.input
        if line is None:
            return self.parse(data)
        return self.of_records(READERS[line.reader].records(data, columns or {}))

    def of_python(self, data: object) -> Form:
        """Read a dict of fields, or a list of them, if the reader lets data name its fields."""
        line = self._grammar.input
        if line is None or READERS[line.reader].fields is not None:
            example = example_input(self._grammar)
            raise InputError(f"This grammar's input is a string, such as {example}.")
        return self.of_records(numbered(python_values.records(data, READERS[line.reader])))

    def of_records(self, records: tuple[Record, ...]) -> Form:
        """Fill the grammar's `input` line."""
        filling = self.filled(records)
        return Form(
            tuple(filling.items),
            records,
            tuple(filling.owners),
            tuple(filling.scopes),
            tuple(filling.tops),
            tuple(filling.said),
        )

    def filled(self, records: Sequence[Record]) -> LineFiller:
        filling = LineFiller(self._use, records)
        filling.fill(self._line)
        return filling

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
            if reads_cells(self._grammar.input):
                return self.read(row.input, row.columns)
            latest, key = self._latest, (row.input, dict(row.columns))
            if latest is None or latest[0] != key:
                latest = self._latest = key, self.read(row.input, row.columns)
            return latest[1]
        if self._grammar.input:
            raise InputError("The row has no input.")
        return Form(self._grammar.start)

    @cached_property
    def _line(self) -> PreparedLine:
        return prepared(self._use, self._grammar.input.items if self._grammar.input else ())

    @cached_property
    def _parser(self) -> FormParser:
        return FormParser(self._grammar)
