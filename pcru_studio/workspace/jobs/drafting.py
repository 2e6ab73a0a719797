"""Drafting a grammar, and chunking a corpus."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from pcru_studio.authoring.drafting.choices import Choices
from pcru_studio.engine.corpus.files import load_corpus
from pcru_studio.engine.progress import Progress
from pcru_studio.project.open_files import GRAMMAR_SUFFIX, ProjectFiles
from pcru_studio.project.project_file import CorpusEntry

if TYPE_CHECKING:
    from pcru_studio.authoring.drafting.draft import Draft

MOST_CHUNKED = 5_000  # texts, spread over the corpus, so that the preview stays live


def draft(entry: CorpusEntry, choices: Choices, progress: Progress) -> "Draft":
    from pcru_studio.authoring.drafting.draft import draft_grammar  # slow to import

    return draft_grammar(load_corpus(entry.path, entry.mapping), choices, progress)


def drafted_project(entry: CorpusEntry, text: str) -> ProjectFiles:
    """An unsaved project for a drafted grammar, which needs the context decision-maker."""
    files = ProjectFiles.unsaved_grammar(entry.path.stem + GRAMMAR_SUFFIX, text)
    files.use_corpus(entry)
    files.settings = replace(files.settings, decision_maker="context")
    return files


def sample_texts(texts: Sequence[str]) -> Sequence[str]:
    return texts[:: len(texts) // (MOST_CHUNKED + 1) + 1]
