"""The rows that `pcru generate` writes texts for, from a file or from standard input."""

import sys
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pcru_studio.engine.corpus.files import ColumnMapping, require_inputs
from pcru_studio.engine.corpus.groups import input_key
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.corpus.stream import STREAM, BadRow, stream_rows
from pcru_studio.engine.corpus.subset import meeting
from pcru_studio.engine.errors import FileError
from pcru_studio.engine.expansion.forms import FormReader
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.protected_files import protect
from pcru_studio.engine.records.readers import reads_cells
from . import console
from .sources import CorpusSource, DataWarnings, open_corpus, stream_corpus

_NO_INPUTS = "with no input column, each text is from the start symbol."
_MOST_NOTES = 5  # a stream's notes quote its cells, so they may have no end
_CHECKED_TOGETHER = 100  # rows


class InputRow(NamedTuple):
    row: Row
    path: Path | None = None  # None for an input that was typed
    synthetic: bool = False
    unread: str = ""  # why its line could not be read, with the place


def file_rows(
    name: str, mapping: ColumnMapping, where: Sequence[str] | None, grammar: Grammar
) -> Iterator[InputRow]:
    parts = (
        [open_corpus(name, mapping, where, grammar)]
        if where
        else stream_corpus(name, mapping, grammar)
    )
    return _rows_of_parts(parts, grammar)


def _rows_of_parts(parts: Iterable[CorpusSource], grammar: Grammar) -> Iterator[InputRow]:
    for at, source in enumerate(parts):
        rows = source.corpus.rows
        if source.corpus.input_column is None:
            if grammar.input and source.path.suffix.lower() == ".txt":
                rows = tuple(replace(row, input=row.text, text="") for row in rows)
            elif not at and not grammar.input:
                console.note(f"{source.path}: {_NO_INPUTS}")
            elif not (
                at or reads_cells(grammar.input) or any(map(FormReader(grammar).has_input, rows))
            ):
                require_inputs(source.corpus)
        yield from (InputRow(row, source.path, source.synthetic) for row in rows)


def piped_rows(
    mapping: ColumnMapping, where: Sequence[str] | None, grammar: Grammar, format: str | None
) -> Iterator[InputRow]:
    protect(Path("/dev/stdin"))  # it may be a file, as in `-o rows.csv < rows.csv`
    return _piped_rows(mapping, where or (), grammar, format)


def _piped_rows(
    mapping: ColumnMapping, where: Sequence[str], grammar: Grammar, format: str | None
) -> Iterator[InputRow]:
    check, unchecked, noted, has_rows = DataWarnings(grammar), list[Row](), set[str](), False
    for part in stream_rows(sys.stdin.buffer, mapping, grammar.input, format):
        if isinstance(part, BadRow):
            has_rows = True
            yield InputRow(Row(line=part.line), STREAM, unread=part.problem)
            continue
        for note in (*part.notes, *[_NO_INPUTS] * (not (grammar.input or part.input_column))):
            if note not in noted and len(noted) < _MOST_NOTES:
                noted.add(note)
                console.note(f"{STREAM}: {note}")
        for row in meeting(part, where):
            has_rows = True
            yield InputRow(row, STREAM)
            unchecked.append(row)
        if len(unchecked) >= _CHECKED_TOGETHER:
            check.see(unchecked, unchecked)
            unchecked.clear()
    if not has_rows:
        wanted = f" with {' and '.join(where)}" if where else ""
        raise FileError(f"{STREAM}: there are no rows{wanted}.")
    check.see(unchecked, unchecked)
    console.note(*(f"{STREAM}: {warning}" for warning in check.warnings()))


def distinct_rows(rows: Iterable[InputRow], grammar: Grammar) -> Iterator[InputRow]:
    """The first row of each input."""
    seen: set[Hashable] = set()
    for each in rows:
        row = each.row
        if each.path == STREAM:  # its later rows may have more columns
            row = replace(row, columns={name: cell for name, cell in row.columns.items() if cell})
        key = input_key(row, grammar.input)
        if not (key and key in seen):
            seen.add(key)
            yield each
