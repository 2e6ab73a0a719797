"""A corpus that comes down a pipe: each row is read as soon as its line has arrived."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import BinaryIO, NamedTuple

from pcru_studio.engine.errors import FileError, PcruError
from pcru_studio.engine.grammar.input_line import InputLine
from pcru_studio.engine.records.fields import column_key
from pcru_studio.engine.records.moments import Order
from pcru_studio.engine.records.numbers import Mark
from pcru_studio.engine.stream_lines import BadLine, stream_lines
from .date_orders import orders_in_use
from .decimal_marks import marks_in_use
from .files import ColumnMapping, as_corpus, settle_part, wanted_columns
from .formats import delimited, json_lines
from .formats.columns import with_even_columns
from .formats.table import Table
from .inputs import is_field
from .rows import Corpus, Row

STREAM = Path("standard input")  # its name in messages
STREAM_FORMATS = ("jsonl", "csv", "tsv", "txt")

# A tab comes first, since with one column it leaves the commas and quotes of an input alone.
_SEPARATORS = {None: "\t,;|", "csv": ",;|", "tsv": "\t"}
_PART_OF_INPUT = re.compile(r"[=\[\]{}]")


class BadRow(NamedTuple):
    """A row that cannot be read. The rows after it still can."""

    line: int
    problem: str  # a whole message, with the place


_Lines = Iterator[tuple[int, str]]
_Tables = Iterator[Table | BadRow]  # each of one row


def stream_rows(
    file: BinaryIO, mapping: ColumnMapping, line: InputLine | None, format: str | None = None
) -> Iterator[Corpus | BadRow]:
    """A corpus for each row. With no `format`, the first line that is not empty shows it."""
    lines: _Lines = enumerate(stream_lines(file, mapping.encoding or "UTF-8"), 1)
    if not (first := next((each for each in lines if each[1].strip()), None)):
        return
    lines, top = chain([first], lines), first[1].strip()
    if format == "jsonl" or (not format and (top.startswith("{") or top == "[")):
        yield from _corpora(_json_tables(lines), mapping, in_json=True)
    elif format != "txt" and (separator := _separator(top, mapping, line, format)):
        yield from _corpora(_delimited_tables(lines, separator), mapping, in_json=False)
    else:
        yield from _inputs(lines)


def _separator(top: str, mapping: ColumnMapping, line: InputLine | None, format: str | None) -> str:
    """The separator by which a line names the most known columns. It is empty for no header."""
    known = {column_key(name) for names in wanted_columns(mapping) for name in names}

    def is_name(cell: str) -> bool:
        return column_key(cell) in known or (
            not _PART_OF_INPUT.search(cell) and is_field(cell, line)
        )

    def fit(separator: str) -> tuple[int, int]:
        cells = [c for row in delimited.split([(1, top)], separator) for c in row.line.cells]
        return sum(map(is_name, cells)), len(cells)

    best = max(_SEPARATORS[format], key=fit)
    is_table = format or mapping.input_column or mapping.text_column
    return best if is_table or (fit(best)[0] and not top.startswith("[")) else ""


def _inputs(lines: _Lines) -> Iterator[Corpus | BadRow]:
    for number, text in lines:
        if isinstance(text, BadLine):
            yield _bad_line(number, text)
        elif text.strip():
            row = Row(input=text.strip(), line=number, headers=("input", ""))
            yield Corpus((row,), name=str(STREAM), input_column="input")


def _json_tables(lines: _Lines) -> _Tables:
    header: dict[str, str] = {}  # every key so far, as a file has every key of all its rows
    for number, text in lines:
        if isinstance(text, BadLine):
            yield _bad_line(number, text)
            continue
        try:
            table = json_lines.read_line(STREAM, number, text, header)
        except PcruError as error:
            yield BadRow(number, str(error))
        else:
            header = {column_key(name): name for name in table.header}
            yield table


def _delimited_tables(lines: _Lines, separator: str) -> _Tables:
    if not (top := next(delimited.split(lines, separator), None)):
        return
    if bad := _first_bad(top):
        raise FileError(bad.problem)
    header = top.line.cells
    for row in delimited.split(lines, separator, len(header)):
        try:
            yield _first_bad(row) or delimited.as_table(
                header, [delimited.checked(STREAM, row, separator, len(header))], separator
            )
        except FileError as error:
            yield BadRow(row.line.number, str(error))


def _first_bad(row: delimited.SplitRow) -> BadRow | None:
    lines = enumerate(row.source, row.line.number)
    return next((_bad_line(at, text) for at, text in lines if isinstance(text, BadLine)), None)


def _bad_line(number: int, text: BadLine) -> BadRow:
    return BadRow(number, f"{STREAM}: line {number} {text.problem}.")


def _corpora(
    tables: _Tables, mapping: ColumnMapping, *, in_json: bool
) -> Iterator[Corpus | BadRow]:
    """Decimal marks and the order of dates are settled by the rows so far."""
    marks, orders = defaultdict[str, set[Mark]](set), defaultdict[str, set[Order]](set)
    for table in tables:
        if isinstance(table, BadRow):
            yield table
            continue
        for part in with_even_columns(STREAM, table, 1):
            for name, found in marks_in_use([(part.header, part.lines)]).items():
                marks[name] |= found
            for name, seen in orders_in_use([(part.header, part.lines)]).items():
                orders[name] |= seen
            settle_part(part, mapping, table.separator, lambda: marks, lambda: orders)
            yield as_corpus(STREAM, mapping, table, part, in_json=in_json)
