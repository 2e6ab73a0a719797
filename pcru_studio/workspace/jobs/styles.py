"""Comparing named models."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from pcru_studio.engine.corpus.files import load_corpus
from pcru_studio.engine.corpus.rows import Corpus
from pcru_studio.engine.corpus.subset import select
from pcru_studio.engine.progress import Progress
from pcru_studio.evaluation.styles import Style, Styles, compare_styles
from pcru_studio.project.project_file import CorpusEntry, ModelEntry
from .checking import GrammarFiles, load


@dataclass(frozen=True, eq=False)
class Compared:
    subject: str  # the corpora, in words
    styles: Styles


def compare(
    files: GrammarFiles,
    models: Sequence[tuple[ModelEntry, CorpusEntry]],
    subject: str,
    progress: Progress,
) -> Compared:
    @cache
    def read(entry: CorpusEntry) -> Corpus:
        return load_corpus(entry.path, entry.mapping)

    styles = {
        model.name: Style(select(read(corpus), model.where).rows, model.method)
        for model, corpus in models
    }
    return Compared(subject, compare_styles(load(files), styles, progress=progress))
