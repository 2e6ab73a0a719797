"""The jobs behind the Coverage, Suggestions and Changes pages."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pcru_studio.authoring import coverage, versions
from pcru_studio.authoring.coverage import Group
from pcru_studio.authoring.suggestions import ranking
from pcru_studio.authoring.suggestions.suggestion import Suggestions
from pcru_studio.engine.errors import InputError
from pcru_studio.engine.loading import load_text
from pcru_studio.engine.model.settings import Settings
from pcru_studio.engine.progress import Progress
from .checking import EditorText, GrammarFiles, load
from .corpora import CorpusTable
from .treebanking import Coverage, treebanker


@dataclass(frozen=True, eq=False)
class CoverageBreakdown:
    by_length: Sequence[Group]
    by_column: Mapping[str, Sequence[Group]]
    by_ambiguity: Sequence[Group]
    by_cause: Sequence[Group]
    unused: Sequence[str]


def break_down(
    files: GrammarFiles, table: CorpusTable, found: Coverage, progress: Progress
) -> CoverageBreakdown:
    corpus, summaries = table.corpus(), found.summaries()
    causes = coverage.causes(treebanker(files), corpus.rows, summaries, found.raw, progress)
    return CoverageBreakdown(
        coverage.by_length(summaries),
        {name: coverage.by_column(corpus, summaries, name) for name in table.subsets},
        coverage.by_ambiguity(summaries),
        coverage.by_cause(causes, summaries),
        coverage.unused_rules(load(files), summaries),
    )


def suggest(
    files: GrammarFiles, table: CorpusTable, found: Coverage, field: str, progress: Progress
) -> Suggestions:
    rows, summaries = table.corpus().rows, found.summaries()
    return ranking.suggest(
        load(files), rows, summaries, raw=found.raw, field=field, progress=progress
    )


def compare(
    files: GrammarFiles,
    table: CorpusTable,
    found: Coverage,
    older: EditorText,
    settings: Settings,
    progress: Progress,
) -> versions.VersionComparison:
    old = load_text(older.main, older.path, dict(older.texts)).grammar
    if old is None:
        raise InputError("That version has errors, so nothing can be compared with it.")
    rows = table.corpus().rows
    return versions.compare(old, load(files), rows, settings, progress, found.summaries())
