"""Checking the grammar against the open corpus."""

from collections.abc import Iterator

from pcru_studio.authoring.checks.corpus.check import check_corpus
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import Diagnostic
from pcru_studio.engine.expansion.field_warnings import corpus_warnings
from pcru_studio.engine.progress import Progress, no_progress
from .checking import GrammarFiles, load
from .corpora import CorpusTable


def field_warnings(files: GrammarFiles, table: CorpusTable) -> list[str]:
    grammar = load(files)
    return corpus_warnings(grammar.input, map(table.row, range(len(table))), grammar.lets)


def corpus_problems(
    files: GrammarFiles, table: CorpusTable, progress: Progress = no_progress
) -> list[Diagnostic]:
    def rows() -> Iterator[Row]:
        for number in range(len(table)):
            progress(number, len(table))  # where the next edit stops it
            yield table.row(number)

    return check_corpus(load(files), rows())
