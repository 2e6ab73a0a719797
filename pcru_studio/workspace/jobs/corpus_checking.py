"""Checking the grammar against the open corpus."""

from pcru_studio.authoring.checks.corpus.check import check_corpus
from pcru_studio.engine.errors import Diagnostic
from pcru_studio.engine.expansion.field_warnings import corpus_warnings
from .checking import GrammarFiles, load
from .corpora import CorpusTable


def field_warnings(files: GrammarFiles, table: CorpusTable) -> list[str]:
    grammar = load(files)
    return corpus_warnings(grammar.input, map(table.row, range(len(table))), grammar.lets)


def corpus_problems(files: GrammarFiles, table: CorpusTable) -> list[Diagnostic]:
    return check_corpus(load(files), map(table.row, range(len(table))))
