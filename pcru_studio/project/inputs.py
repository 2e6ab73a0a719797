"""Every input that a project holds."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pcru_studio.engine.corpus.files import load_corpus
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.evaluation.presentation.stored import read_examples
from .project_file import CorpusEntry, Project


def corpora_of(project: Project) -> list[CorpusEntry]:
    """The listed corpora, and any other that a model names."""
    named = filter(None, map(project.corpus_of, project.models))
    return list(dict.fromkeys([*project.corpora, *named]))


def project_rows(corpora: Iterable[CorpusEntry], extra: Mapping[str, Any]) -> list[Row]:
    """The rows of some corpora, and then the saved examples."""
    rows = [row for entry in corpora for row in load_corpus(entry.path, entry.mapping).rows]
    return [*rows, *read_examples(extra)]


def rows_to_proofread(grammar: Grammar, rows: Sequence[Row], extra: Mapping[str, Any]) -> list[Row]:
    """Some rows or, with none, the saved examples or the start symbol."""
    return [*rows] or read_examples(extra) or ([] if grammar.input else [Row()])
