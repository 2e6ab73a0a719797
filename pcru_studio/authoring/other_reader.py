"""A corpus whose inputs need another reader than the one in the `input` line."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from pcru_studio.engine.corpus.rows import Corpus, Row
from pcru_studio.engine.errors import Edit, Fix, Span
from .drafting.examples import guess_reader
from .editing.data_samples import FieldSample, sample_fields
from .editing.grammar_lines import GrammarLines


def sample_corpus(
    reader: str, rows: Sequence[Row], tables: Mapping[str, Path], used: Collection[str]
) -> FieldSample:
    """A corpus's fields, with another reader's if none of those that are `used` is found."""
    own = sample_fields(reader, rows, tables)
    if not reader or any(key in used for key in own.fields):
        return own
    inputs = tuple(Row(input=row.input) for row in rows)
    if (name := guess_reader(Corpus(inputs))) != reader:
        other = sample_fields(name, inputs, {})
        if other.fields and other.fields.keys().isdisjoint(own.fields):
            own.fields, own.other_reader = other.fields | own.fields, name
    return own


def reader_fix(texts: Mapping[str, str], reader: str) -> Fix:
    """The edit that puts a reader in the `input` line."""
    lines, edits = GrammarLines(texts), []
    if old := lines.declared_reader:
        line = lines.line(old.file, old.number)
        at = line.index(old.name, line.index("input") + len("input")) + 1
        edits.append(Edit(Span(old.file, old.number, at, old.number, at + len(old.name)), reader))
    return Fix(f"Use input {reader}", tuple(edits))
