"""The grammar, corpus and systems that `present`, `report`, `export` and `study new` take."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pcru_studio.engine.corpus.files import ColumnMapping
from pcru_studio.engine.corpus.rows import Corpus, Row
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.loading import load_grammar
from pcru_studio.engine.progress import Progress
from pcru_studio.engine.systems.registry import System
from pcru_studio.evaluation.reports.findings import ReportFinding
from pcru_studio.evaluation.studies.systems import StudySystem
from pcru_studio.project.document import is_example
from pcru_studio.project.project_file import SUFFIX, CorpusEntry, ModelEntry, Project
from pcru_studio.project.reports import first_model
from pcru_studio.project.shipping import readiness
from pcru_studio.project.text_sources import TextSource, TextSources
from . import console, options
from .sources import CorpusSource, grammar_path, is_project, open_corpus, open_project, overridden


@dataclass(frozen=True)
class ProjectArguments:
    name: str
    grammar: Grammar
    source: CorpusSource | None
    available: TextSources
    extra: Mapping[str, Any]  # the project file's other keys
    folder: Path  # of the project file

    @property
    def corpus(self) -> Corpus | None:
        return self.source.corpus if self.source else None

    @property
    def rows(self) -> Sequence[Row]:
        return self.source.corpus.rows if self.source else ()

    def text_sources(self, systems: str) -> list[TextSource]:
        with options.checking("--systems"):
            return self.available.look_up(systems.split(","))

    def first_model(self, progress: Progress) -> System:
        return first_model(self.available, self.grammar, self.corpus, progress)

    def readiness(self, model: System, mode: str) -> list[ReportFinding]:
        """Checks over the corpus in use, and the project's others."""
        own = self.source.path.resolve() if self.source else None
        others = [each for each in self.available.corpora if each.path.resolve() != own]
        with console.progress("Checking the texts") as progress:
            return readiness(model, self.rows, others, self.extra, mode, progress)

    def study_systems(self, text_sources: Iterable[TextSource]) -> list[StudySystem]:
        return self.available.study_systems(text_sources, self.grammar, self.corpus)


def open_arguments(
    name: str, corpus: str | None, mapping: ColumnMapping, where: list[str] | None
) -> ProjectArguments:
    """Load a project or a grammar. A bundled grammar stands for its project, as in the window."""
    path = Path(name) if is_project(name) else grammar_path(name)
    if is_example(path) and path.with_suffix(SUFFIX).exists():
        path = path.with_suffix(SUFFIX)
    project = open_project(path) if is_project(path) else Project(path)
    grammar = load_grammar(project.grammar)
    first, *others = project.models or [ModelEntry("default")]
    default = project.corpora[0].path if project.corpora else None
    own, source = first.corpus or default, None
    if corpus is not None:
        source, first = open_corpus(corpus, mapping, where, grammar), replace(first, where=())
    elif own:
        entry = next((each for each in project.corpora if each.path == own), CorpusEntry(own))
        source = open_corpus(str(own), overridden(entry.mapping, mapping), where, grammar)
        source = replace(source, synthetic=source.synthetic or entry.synthetic)
    models = [
        replace(first, corpus=source.path if source else None),
        *(replace(each, corpus=each.corpus or default) for each in others),
    ]
    available = TextSources(models, project.corpora, bool(source and source.synthetic))
    return ProjectArguments(
        path.stem, grammar, source, available, project.extra, path.absolute().parent
    )
