"""The fields that some data has, with a few of their values."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

import regex

from pcru_studio.engine.corpus.lexicon_file import lexicon_text
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.expressions import data
from pcru_studio.engine.expressions.data import DataRecord, DataString, Datum
from pcru_studio.engine.records.fields import field_syntax
from pcru_studio.engine.records.readers import READERS, NestedName, Reader, Record
from pcru_studio.engine.syntax.expression_lexemes import scan_expression
from .field_paths import DEEPEST, DataPath
from .line_parts import name_key

MOST_ROWS = 1_000
MOST_CELLS = 50_000
MOST_ITEMS = 50  # of one list
MOST_VALUES = 200  # of one field
MOST_FIELDS = 2_000  # of one record
LONGEST_VALUE = 60

_NUMBER = regex.compile(r"-?\d+(?:\.\d+)?")


@dataclass(eq=False)
class FieldSample:
    """A field, or a whole record. That of a list holds the fields and values of its items."""

    name: str = ""  # as a rule writes it
    example: str = ""
    is_list: bool = False
    values: Counter[str] = field(default_factory=Counter)  # as a condition writes them
    fields: dict[str, "FieldSample"] = field(default_factory=dict)  # by key
    from_corpus: bool = False  # and not from one typed input, which may lack many fields
    other_reader: str = ""  # which finds fields in the inputs that the grammar's reader cannot

    def at(self, path: DataPath) -> "FieldSample | None":
        found: FieldSample | None = self
        for key in path:
            found = found.fields.get(key) if found else None
        return found

    def add(self, name: str) -> "FieldSample":
        return self.fields.setdefault(name_key(name), FieldSample(name))

    def walk(self, path: DataPath = ()) -> Iterator[tuple[DataPath, "FieldSample"]]:
        """Each field of the data, at any depth, apart from the tables."""
        for key, inner in self.fields.items():
            if not key.endswith("["):
                yield (*path, key), inner
                yield from inner.walk((*path, key))

    @property
    def detail(self) -> str:
        inner = ", ".join(each.name for each in islice(self.fields.values(), 6))
        if self.is_list:
            return f"a list of {inner}" if inner else f"a list: {self.example}".removesuffix(": ")
        return f"has {inner}" if inner else self.example or "field"


def rule_syntax(name: str, among: Iterable[str] = ()) -> str:
    """How an expression names a field, where a capital would start a variable."""
    written = field_syntax(name, among)
    written = written.lower() if written[0] != written[0].lower() else written
    kinds = [lexeme.kind for lexeme in scan_expression(written, 0, len(written))]
    return written if kinds == ["field"] else f"`{name}`"


def sample_fields(
    reader: str, rows: Sequence[Row], tables: Mapping[str, Path], from_corpus: bool = True
) -> FieldSample:
    """The fields of some rows and tables. With no such reader, the rows suggest one."""
    top, sampler = FieldSample(), _Sampler()
    for row in rows:
        with suppress(PcruError):
            for record in _records(READERS.get(reader), row):
                sampler.record(top, DataRecord(record), 0)
    top.from_corpus = from_corpus and bool(top.fields)
    for name, path in tables.items():
        top.fields[f"{name}["] = table = FieldSample(name)
        with suppress(PcruError):
            lines = csv.DictReader(io.StringIO(lexicon_text(path), newline=""))
            sampler = _Sampler()
            for cells in islice(lines, MOST_ROWS):
                sampler.record(table, DataRecord(cells), 0)
    return top


def _records(reader: Reader | None, row: Row) -> Sequence[Record]:
    """A row's records, with every column that a grammar could name."""
    if reader is None:
        reader = READERS["json" if row.input.lstrip().startswith(("{", "[")) else "columns"]
    if not (reader.uses_cells and row.columns):
        return reader.read(row.input, row.columns)
    if reader.input_from_cells and row.input.lstrip().startswith(("{", "[")):
        return reader.read(row.input, {})
    cells = {**row.columns, **({row.headers[0]: row.input} if row.headers[0] else {})}
    if reader.input_from_cells:
        return reader.read(reader.input_from_cells(cells), {})
    return reader.read("", cells)


class _Sampler:
    def __init__(self) -> None:
        self._left = MOST_CELLS
        self._names: dict[tuple[str, ...], list[str]] = {}

    def record(self, into: FieldSample, record: DataRecord, depth: int) -> None:
        names = tuple(islice(record.cells, MOST_FIELDS))
        if self._left <= 0 or depth > DEEPEST:
            return
        if names not in self._names:
            objects = (n.parents[0] for n in names if isinstance(n, NestedName) and n.parents)
            every = (*names, *dict.fromkeys(objects))
            self._names[names] = [rule_syntax(name, every) for name in every if name]
        for name in self._names[names]:
            if len(into.fields) < MOST_FIELDS:
                with suppress(PcruError):
                    self._value(into.add(name), record.field(name_key(name)), depth)

    def _value(self, into: FieldSample, datum: Datum, depth: int) -> None:
        self._left -= 1
        if (items := data.items_of(datum)) is not None:
            into.is_list = True
            for item in items[:MOST_ITEMS] if depth <= DEEPEST else ():
                self._value(into, item, depth + (data.record_of(item) is None))
        elif record := data.record_of(datum):
            self.record(into, record, depth + 1)
        elif isinstance(datum, DataString):
            into.example = into.example or " ".join(data.shown(datum).split())
            written = _literal(datum.text)
            if written and (written in into.values or len(into.values) < MOST_VALUES):
                into.values[written] += 1


def _literal(text: str) -> str:
    if len(text) > LONGEST_VALUE or not text.isprintable():
        return ""
    if _NUMBER.fullmatch(text):
        return str(text)
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("{{", "{{{{") + '"'
