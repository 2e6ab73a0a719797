"""Saving generated texts: in a table beside the cells that they came from, or by themselves."""

import io
import json
import pickle
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from itertools import chain, count, zip_longest
from pathlib import Path
from typing import IO

from pcru_studio.engine import storage
from pcru_studio.engine.errors import FileError
from pcru_studio.engine.libraries import needing_libraries
from pcru_studio.engine.protected_files import refuse_protected
from pcru_studio.engine.records.fields import column_key
from .export import write_table
from .files import AUTOMATIC, ColumnMapping
from .markup import Markup
from .output_documents import write_lines, write_page
from .output_workbook import check_row, write_workbook
from .own_cells import OwnCell, OwnCells
from .rows import Row

TABLES = (".csv", ".tsv", ".xlsx", ".jsonl")
SUFFIXES = (*TABLES, ".txt", ".md", ".html")

_Saved = tuple[list[OwnCell], list[str], str]  # a row's own cells, its texts and its problem


@contextmanager
def saving_texts(
    path: Path,
    modes: Sequence[str],
    markup: Markup = "",
    corpus: Path | None = None,
    mapping: ColumnMapping = AUTOMATIC,
) -> Iterator["TextsFile"]:
    """Give a file to `add` rows to. It is written when the block ends, and not if that raises.

    `corpus` is the file that the rows come from, in order, and `mapping` how it was read.
    """
    if (suffix := path.suffix.lower()) not in SUFFIXES:
        raise FileError(f"{path}: the name must end in {' or '.join(SUFFIXES)}.")
    if len(modes) > 1 and suffix not in TABLES:
        raise FileError(f"{path}: several modes need a column each. Use {' or '.join(TABLES)}.")
    if suffix == ".xlsx":
        with needing_libraries(f"{path}: saving a workbook"):
            import_module("openpyxl")  # now, and not after all the work
    refuse_protected(path)
    if storage.is_read_only(path):
        raise FileError(f"{path}: the file is read-only. Save under another name.")
    # A .txt file has no columns, and a pipe cannot be read twice.
    has_cells = corpus and corpus.is_file() and corpus.suffix.lower() != ".txt"
    # The columns are known only at the end, so the rows wait on disk.
    with _writing(path):
        waiting = tempfile.TemporaryFile(dir=path.resolve().parent)  # noqa: SIM115
    try:
        own = OwnCells(corpus, mapping) if corpus and has_cells and suffix in TABLES else None
        yield (file := TextsFile(path, modes, markup, own, waiting))
        with _writing(path):
            storage.write_bytes(path, file.content())
    finally:
        with suppress(OSError):  # a full disk has been reported
            waiting.close()


class TextsFile:
    def __init__(
        self,
        path: Path,
        modes: Sequence[str],
        markup: Markup,
        own: OwnCells | None,
        waiting: IO[bytes],
    ) -> None:
        self._path, self._suffix, self.modes = path, path.suffix.lower(), modes
        self._markup, self._own, self._waiting = markup, own, waiting
        self._header = list(own.header) if own else []
        self._widths: dict[int, int] = {}  # of the own columns that have a cell
        self._last: tuple[Row, _Saved] | None = None
        self._count = self._longest = 0
        self._failed = self._has_breaks = False

    def add(self, row: Row, texts: Mapping[str, str], problem: str = "") -> None:
        """Add a row with its text in each mode, which is empty where that mode failed."""
        written = [texts[mode] for mode in self.modes]
        if self._own and self._last and self._last[0].columns is row.columns:
            # One JSON object with a list of texts is read as several rows.
            if self._last[1][1:] == (written, problem):
                return
            cells = self._last[1][0]
        else:
            cells = self._cells(row) if self._suffix in TABLES else []
        self._last = row, (cells, written, problem)
        self._count += 1
        if self._suffix == ".xlsx":
            own = zip_longest(self._header, (cell.text for cell in cells), fillvalue="")
            added = zip(self._added(problem=True), [*written, problem], strict=True)
            place = f"the row of line {row.line}" if row.line else "the row"
            check_row(self._path, self._count, place, chain(own, added))
        for at, cell in enumerate(cells):
            if cell.text:
                self._widths[at] = max(self._widths.get(at, 0), len(cell.text))
        self._failed |= bool(problem)
        self._has_breaks |= len(written[0].splitlines()) > 1
        self._longest = max(self._longest, *map(len, written))
        with _writing(self._path):
            pickle.dump(self._last[1], self._waiting)

    def content(self) -> bytes:
        data = io.BytesIO()
        kept = sorted({*self._widths, *(at for at, name in enumerate(self._header) if name)})
        own = [self._header[at] if at < len(self._header) else "" for at in kept]
        header, rows = own + self._added(problem=self._failed), self._table(kept)
        if self._suffix == ".xlsx":
            check_row(self._path, 0, "the header", zip(header, header, strict=True))
            widths = [max(self._widths.get(at, 0), len(n)) for at, n in zip(kept, own, strict=True)]
            widths += [self._longest] * len(self.modes) + [60] * self._failed
            write_workbook(data, header, rows, widths)
            return data.getvalue()
        file = io.TextIOWrapper(data, "utf-8", "replace", newline="")
        texts = (written[0] for _, written, _ in self._saved())
        if self._suffix == ".jsonl":
            _write_json_lines(file, header, rows)
        elif self._suffix in TABLES:
            self._write_delimited(file, header, rows)
        elif self._suffix == ".html":
            write_page(file, self._path.stem, texts, self._markup, self._count)
        else:
            write_lines(file, texts, spaced=self._has_breaks or self._suffix == ".md")
        file.flush()
        return data.getvalue()

    def _cells(self, row: Row) -> list[OwnCell]:
        if self._own:
            return self._own.of(row)
        input_column, text_column = row.headers
        cells = {input_column or "input": row.input} if row.input or input_column else {}
        if row.text or (text_column and not cells.get("input")):
            cells[text_column or "text"] = row.text
        cells.update(row.columns)
        self._header += [name for name in cells if name not in self._header]
        return [OwnCell(str(cells.get(name, ""))) for name in self._header]

    def _added(self, *, problem: bool) -> list[str]:
        """The names of the new columns, which are never those of the file's own."""
        taken = set(map(column_key, self._header))
        first = "generated" if "text" in taken else "text"
        names = [*(self.modes if len(self.modes) > 1 else [first]), *["problem"] * problem]
        return [_free_name(name, taken) for name in names]

    def _saved(self) -> Iterator[_Saved]:
        self._waiting.seek(0)
        return (pickle.load(self._waiting) for _ in range(self._count))

    def _table(self, kept: Sequence[int]) -> Iterator[list[OwnCell]]:
        for cells, written, problem in self._saved():
            own = (cells[at] if at < len(cells) else OwnCell() for at in kept)
            yield [*own, *map(OwnCell, written), *[OwnCell(problem)] * self._failed]

    def _write_delimited(
        self, file: IO[str], header: Sequence[str], rows: Iterable[Sequence[OwnCell]]
    ) -> None:
        """Semicolons stay, since they go with decimal commas. Excel needs the byte-order mark."""
        before = self._own.separator if self._own else ""
        separator = "\t" if self._suffix == ".tsv" else ";" if before == ";" else ","
        alike = separator == before
        file.write("\ufeff")
        lines = ([c.text if alike else c.plain or c.text for c in cells] for cells in rows)
        write_table(file, header, lines, separator)


def _write_json_lines(
    file: IO[str], header: Sequence[str], rows: Iterable[Sequence[OwnCell]]
) -> None:
    def quoted(text: str) -> str:
        return json.dumps(text, ensure_ascii=False)

    taken = set[str]()
    keys = [quoted(_free_name(n or f"column {at}", taken)) for at, n in enumerate(header, 1)]
    for cells in rows:
        values = (quoted(c.plain or c.text) if c.json is None else c.json for c in cells)
        pairs = (f"{key}: {value}" for key, value in zip(keys, values, strict=True) if value)
        file.write("{" + ", ".join(pairs) + "}\n")


def _free_name(name: str, taken: set[str]) -> str:
    """The name, with a number if it is taken. It is taken from then on."""
    names = chain([name], (f"{name} {number}" for number in count(2)))
    free = next(each for each in names if column_key(each) not in taken)
    taken.add(column_key(free))
    return free


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileError(f"{path}: cannot be written: {error.strerror}.") from None
