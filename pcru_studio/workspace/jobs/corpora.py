"""Reading a corpus for the window."""

import hashlib
import json
from array import array
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pcru_studio.engine import storage
from pcru_studio.engine.corpus import files, subset
from pcru_studio.engine.corpus.decimal_marks import comma_columns
from pcru_studio.engine.corpus.rows import Corpus, Row
from pcru_studio.engine.records.cells import Cell
from pcru_studio.evaluation.presentation.stored import EXAMPLES
from pcru_studio.project.inputs import project_rows
from pcru_studio.project.project_file import CorpusEntry
from .text_column import TextColumn

MOST_SUBSET_VALUES = 200  # a column with more is a list of names or measurements, not of subsets


@dataclass(frozen=True, eq=False)
class CorpusTable:
    """A corpus by columns, which cross between processes many times faster than rows do."""

    digest: str
    metadata: Corpus  # the corpus without its rows
    inputs: TextColumn
    texts: TextColumn
    lines: Sequence[int]
    others: Mapping[str, TextColumn]  # the other columns, by name
    subsets: Mapping[str, Mapping[str, int]]  # for a column, its values and their numbers of rows
    decimal_commas: frozenset[str] = frozenset()  # the keys of the columns that have them

    def __len__(self) -> int:
        return len(self.texts)

    def row(self, number: int) -> Row:
        columns = {name: values[number] for name, values in self.others.items()}
        line, headers = self.lines[number], self.metadata.row_headers
        return Row(self.texts[number], self.inputs[number], columns, line, headers)

    def part(self, start: int, stop: int) -> "CorpusTable":
        others = {name: values.part(start, stop) for name, values in self.others.items()}
        inputs, texts = self.inputs.part(start, stop), self.texts.part(start, stop)
        return CorpusTable("", self.metadata, inputs, texts, self.lines[start:stop], others, {})

    def corpus(self) -> Corpus:
        return replace(self.metadata, rows=tuple(map(self.row, range(len(self)))))


@dataclass(frozen=True, eq=False)
class ProjectData:
    """Every input of a project: the corpus on show, the other files, and the saved examples."""

    table: CorpusTable | None
    others: Sequence[CorpusEntry]
    extra: Mapping[str, Any]

    @property
    def stamp(self) -> Hashable:
        files = tuple((entry, storage.stamp(entry.path)) for entry in self.others)
        return self.table and self.table.digest, files, repr(self.extra.get(EXAMPLES))

    def rows(self) -> list[Row]:
        own = self.table.corpus().rows if self.table else ()
        return [*own, *project_rows(self.others, self.extra)]


def read(path: Path, mapping: files.ColumnMapping) -> CorpusTable:
    table = tabulate(files.load_corpus(path, mapping))
    return replace(table, decimal_commas=comma_columns(table.others, mapping.decimal))


def preview(path: Path, mapping: files.ColumnMapping) -> files.FilePreview:
    top = files.preview(path, mapping)
    if not top.rows:
        files.load_corpus(path, mapping)  # which refuses the file, and says why
    return top


def tabulate(corpus: Corpus) -> CorpusTable:
    inputs, texts = [row.input for row in corpus.rows], [row.text for row in corpus.rows]
    others = {name: [row.columns[name] for row in corpus.rows] for name in corpus.columns}
    subsets = {name: subset.values(corpus, name) for name in corpus.columns}
    # Cells that are spelled alike may stand for other numbers, under another decimal mark.
    known = [vars(cell) for cells in others.values() for cell in cells if type(cell) is Cell]
    content = json.dumps([corpus.row_headers, inputs, texts, others, known], default=str)
    return CorpusTable(
        hashlib.sha256(content.encode()).hexdigest(),
        replace(corpus, rows=()),
        TextColumn(inputs),
        TextColumn(texts),
        array("I", (row.line for row in corpus.rows)),
        {name: TextColumn(cells) for name, cells in others.items()},
        {name: values for name, values in subsets.items() if len(values) <= MOST_SUBSET_VALUES},
    )
