"""Opening a corpus file: choosing its format, and mapping its columns to inputs and texts."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from pcru_studio.engine import bundled
from pcru_studio.engine.errors import FileError, LimitError
from pcru_studio.engine.libraries import needing_libraries
from pcru_studio.engine.records.cells import Cell
from pcru_studio.engine.records.fields import column_key
from pcru_studio.engine.records.json_values import items
from pcru_studio.engine.records.moments import Order
from pcru_studio.engine.records.numbers import Mark
from .date_orders import has_open_dates, orders_in_use, read_notes, settle_dates
from .decimal_marks import MARKS, ambiguous_cells, marks_in_use, settle
from .formats import delimited, json_lines, text
from .formats.columns import TablePart, with_even_columns
from .formats.table import Table, TableLine, Wanted
from .rows import Corpus, Row

MAX_ROWS = 1_000_000
_BATCH = 20_000  # lines at a time, in looking for the decimal marks and the order of dates

INPUT_NAMES = ("input", "mr", "da", "data")
TEXT_NAMES = ("text", "ref", "reference")

JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
_WORKBOOKS = (".xlsx", ".xlsm")
_UNSUPPORTED = (".xls", ".xlsb", ".ods", ".numbers", ".doc", ".docx", ".pdf", ".zip", ".gz")
SUFFIXES = (".csv", ".tsv", ".tab", ".txt", *_WORKBOOKS, *JSON_SUFFIXES)

_PROSE = re.compile(r"(?:\S*[^\s,;] +){3}\S|[.!?。]$")  # four words that are no list, or a stop
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ColumnMapping:
    """How to read a file. None means "work it out"; a column of "" means "there is none"."""

    input_column: str | None = None
    text_column: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    decimal: str | None = None  # the mark, in columns whose own numbers leave it open


AUTOMATIC = ColumnMapping()


@dataclass(frozen=True)
class FilePreview:
    """The top of a file, and the columns that `load_corpus` would take from it."""

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    input_column: str | None
    text_column: str | None
    sheets: tuple[str, ...]
    notes: tuple[str, ...]
    needs_decimal: bool = False  # whether the user must say which the decimal mark is

    @property
    def likely_text_column(self) -> str:
        """The column that is most likely to hold the texts, if any has cells like sentences."""
        words = [sum(len(row[at].split()) for row in self.rows) for at in range(len(self.header))]
        prose = [any(_PROSE.search(row[at]) for row in self.rows) for at in range(len(self.header))]
        ranked = sorted(zip(prose, words, self.header, strict=True), reverse=True)
        return next((name for ok, _, name in ranked if ok and name != self.input_column), "")


def load_corpus(path: str | Path, mapping: ColumnMapping = AUTOMATIC) -> Corpus:
    """Every row of a file that is not empty. The input or the text column may be absent."""
    corpus = next(corpus_parts(Path(path), mapping, MAX_ROWS + 1))
    if len(corpus.rows) > MAX_ROWS:
        raise LimitError(f"{path}: the corpus is over the limit of {MAX_ROWS:,} rows.")
    columns = corpus.input_column, corpus.text_column
    _log.info("Corpus %s: %d rows, inputs in %r, texts in %r", path, len(corpus.rows), *columns)
    return corpus


def corpus_parts(path: Path, mapping: ColumnMapping, size: int) -> Iterator[Corpus]:
    """Read a file `size` lines at a time, so that its rows need not all be held at once."""
    table = open_table(path, mapping)
    part = None
    for part in _parts(path, mapping, table, size):
        yield as_corpus(path, mapping, table, part, in_json=path.suffix.lower() in JSON_SUFFIXES)
    if part is None:
        named = [name for name in table.header if name] if path.suffix.lower() != ".txt" else []
        below = f" below its header ({_listed(named)})" if named else ""
        raise FileError(f"{path}: the file has no rows{below}.")


def _parts(
    path: Path, mapping: ColumnMapping, table: Table, size: int, *, dates: bool = True
) -> Iterator[TablePart]:
    """A table's parts, with decimal marks and the order of dates settled.

    Each of those may take a pass over the whole file.
    """

    def whole_file() -> Iterator[tuple[list[str], list[TableLine]]]:
        parts: Iterable[TablePart] = [part]
        if count or not part.is_last:
            parts = with_even_columns(path, open_table(path, mapping), _BATCH)
        return ((each.header, each.lines) for each in parts)

    marks = cache(lambda: marks_in_use(whole_file()))
    orders = cache(lambda: orders_in_use(whole_file())) if dates else None
    for count, part in enumerate(with_even_columns(path, table, size)):  # noqa: B007
        settle_part(part, mapping, table.separator, marks, orders)
        yield part


def settle_part(
    part: TablePart,
    mapping: ColumnMapping,
    separator: str,
    marks: Callable[[], Mapping[str, set[Mark]]],
    orders: Callable[[], Mapping[str, set[Order]]] | None,
) -> None:
    """Settle a part's numbers and dates. The marks and orders in use are asked for if needed."""
    text_column = _main_columns(part.header, mapping)[1]
    for at, name in enumerate(part.header):
        if name == text_column:
            continue
        joined = "\n".join([line.cells[at] for line in part.lines])
        if lines := ambiguous_cells(part.lines, at, joined):
            part.notes += settle(lines, at, name, marks(), separator, mapping.decimal)
        if orders and has_open_dates(joined):
            settle_dates(part.lines, at, orders()[name])
        read_notes(part.lines, at, joined)


def as_corpus(
    path: Path, mapping: ColumnMapping, table: Table, part: TablePart, *, in_json: bool
) -> Corpus:
    header = part.header
    input_column, text_column = _main_columns(header, mapping)
    for name, found in (mapping.input_column, input_column), (mapping.text_column, text_column):
        if name and not found:
            raise FileError(f"{path}: there is no column {name!r}. It has: {_listed(header)}.")
        if found and [*map(column_key, table.header)].count(column_key(found)) > 1:
            raise FileError(f"{path}: two columns are called {found!r}. Rename one of them.")
    others = tuple(name for name in header if name not in (input_column, text_column))
    corpus = Corpus((), others, str(path), input_column, text_column, (*table.notes, *part.notes))
    headers = corpus.row_headers

    def rows() -> Iterator[Row]:
        for number, cells in part.lines:
            row = dict(zip(header, cells, strict=True))
            data, texts = row.get(input_column or "", ""), row.get(text_column or "", "")
            for cell in data, texts:
                if isinstance(cell, Cell) and cell.fault and not cell:
                    raise FileError(f"{path}: {cell.fault}")
            columns = {name: row[name] for name in others}
            for each in (items(texts) or [""]) if in_json else [texts]:
                yield Row(each, data, columns, number, headers)

    return replace(corpus, rows=tuple(rows()))


def preview(path: str | Path, mapping: ColumnMapping = AUTOMATIC, rows: int = 20) -> FilePreview:
    """What a column-mapping dialog shows. A mapped column that is absent comes back as None."""
    table = open_table(Path(path), mapping)
    empty = TablePart([*filter(None, table.header)], [])
    part = next(_parts(Path(path), mapping, table, rows, dates=False), empty)
    cells = tuple(tuple(line.cells) for line in part.lines)
    doubts = any(isinstance(cell, Cell) and cell.doubt for line in cells for cell in line)
    notes = (*table.notes, *part.notes)
    return FilePreview(
        tuple(part.header), cells, *_main_columns(part.header, mapping), table.sheets, notes, doubts
    )


def require_texts(corpus: Corpus) -> None:
    """Refuse a corpus that has nothing to parse, train on or score against."""
    if corpus.text_column is None:
        raise _no_column(corpus, "text", TEXT_NAMES)
    if not any(row.text for row in corpus.rows):
        raise FileError(f"{corpus.name}: the column {corpus.text_column!r} is empty in every row.")


def require_inputs(corpus: Corpus) -> None:
    if corpus.input_column is None:
        raise _no_column(corpus, "input", INPUT_NAMES)


def is_bundled(path: str | Path) -> bool:
    """Whether a corpus is one of the bundled ones, which are all synthetic."""
    return Path(path).resolve().is_relative_to(bundled.folder("corpora").resolve())


def open_table(path: Path, mapping: ColumnMapping) -> Table:
    wanted = wanted_columns(mapping)
    if mapping.decimal not in (None, *MARKS):
        raise FileError(f"{path}: the decimal mark is point or comma, not {mapping.decimal!r}.")
    suffix = path.suffix.lower()
    if suffix in _UNSUPPORTED:
        raise FileError(f"{path}: {suffix} files cannot be read. Save the table as CSV or XLSX.")
    if suffix in _WORKBOOKS:
        with needing_libraries(f"{path}: reading a workbook"):
            from .formats import workbook  # openpyxl is slow to import

        return workbook.read(path, mapping.sheet, wanted)
    if suffix in JSON_SUFFIXES:
        return json_lines.read(path, mapping.encoding, wanted)
    if suffix == ".txt":
        return text.read(path, mapping.encoding, wanted)
    return delimited.read(path, mapping.encoding, wanted)


def wanted_columns(mapping: ColumnMapping) -> Wanted:
    inputs = _wanted_names(mapping.input_column, INPUT_NAMES)
    return inputs, _wanted_names(mapping.text_column, TEXT_NAMES)


def _wanted_names(chosen: str | None, usual: Sequence[str]) -> Sequence[str]:
    return usual if chosen is None else [chosen] if chosen else []


def _main_columns(header: Sequence[str], mapping: ColumnMapping) -> tuple[str | None, str | None]:
    spelled = {column_key(name): name for name in header}

    def find(chosen: str | None, usual: Sequence[str], other: str | None) -> str | None:
        free = [name for name in usual if name != column_key(other or "")]
        keys = map(column_key, _wanted_names(chosen, free))
        return next((spelled[key] for key in keys if key in spelled), None)

    return (
        find(mapping.input_column, INPUT_NAMES, mapping.text_column),
        find(mapping.text_column, TEXT_NAMES, mapping.input_column),
    )


def _no_column(corpus: Corpus, role: str, names: Sequence[str]) -> FileError:
    return FileError(
        f"{corpus.name}: there is no {role} column. The header has: {_listed(corpus.header)}. "
        f"Give the file a header with a column called {', '.join(names[:-1])} or {names[-1]}, "
        f"or choose the column (--{role}-column)."
    )


def _listed(names: Sequence[str]) -> str:
    shown = [repr(name if len(name) <= 40 else name[:39] + "…") for name in names[:20]]
    return ", ".join([*shown, "…"] if len(names) > 20 else shown)
