"""The jobs behind presentations, studies, reports and exports."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.progress import Progress
from pcru_studio.engine.storage import write_text
from pcru_studio.engine.systems.model_file import save_model
from pcru_studio.engine.systems.registry import with_mode
from pcru_studio.evaluation.presentation.form_builder import FormBuilder
from pcru_studio.evaluation.presentation.slides import Slide, SlideSource, hide_sources, make_slide
from pcru_studio.evaluation.presentation.stored import save_approved
from pcru_studio.evaluation.reports.export import ExportSummary, export_summary
from pcru_studio.evaluation.reports.findings import ReportFinding
from pcru_studio.evaluation.studies import tables
from pcru_studio.evaluation.studies.analysis import StudyAnalysis, analyse
from pcru_studio.evaluation.studies.new_study import StudyPlan, make_study
from pcru_studio.evaluation.studies.rater_pages import pages_folder, write_pages
from pcru_studio.evaluation.studies.ratings_file import Receipt, import_into
from pcru_studio.evaluation.studies.study_file import load_study, refuse_to_replace, save_study
from pcru_studio.evaluation.studies.systems import model_hash
from pcru_studio.evaluation.tables import ResultTable
from pcru_studio.project.reports import ReportRequest, make_report
from pcru_studio.project.shipping import readiness
from pcru_studio.project.text_sources import TextSource, TextSources
from .checking import GrammarFiles, load
from .corpora import CorpusTable, ProjectData
from .generation import generator
from .training import ModelFile
from .treebanking import Coverage


def slide(
    files: GrammarFiles,
    sample: Sequence[Row],
    labels: Mapping[str, str],
    text_sources: Sequence[tuple[TextSource, ModelFile | None]],
    row: Row,
    seed: int,
    blind: bool,
) -> Slide:
    """`sample` has the rows whose values the form suggests."""
    sources = [
        SlideSource(
            each.name, each.title, generator(files, file) if each.entry else None, each.mode
        )
        for each, file in text_sources
    ]
    form_builder = FormBuilder(load(files), [*sample, row], labels)
    made = make_slide(form_builder, row, sources, seed)
    return hide_sources([made], seed)[0] if blind else made


def keep_approved(path: Path, rows: Sequence[Row], table: CorpusTable | None) -> None:
    save_approved(path, rows, table.corpus() if table else None)


def new_study(
    path: Path,
    plan: StudyPlan,
    files: GrammarFiles,
    table: CorpusTable,
    available: TextSources,
    systems: Sequence[str],
    labels: Mapping[str, str] | None,
    progress: Progress,
) -> list[str]:
    """Save a study and its pages, and return notes on it. With `labels`, raters see the input."""
    refuse_to_replace(path)
    grammar, corpus = load(files), table.corpus()
    compared = available.study_systems(available.look_up(systems), grammar, corpus)
    builder = None if labels is None else FormBuilder(grammar, labels=labels)
    study, notes = make_study(
        plan,
        grammar,
        corpus.rows,
        compared,
        progress,
        form_builder=builder,
        synthetic=available.synthetic,
    )
    save_study(study, path)
    write_pages(study, pages_folder(path))
    return notes


@dataclass(frozen=True, eq=False)
class Findings:
    analysis: StudyAnalysis
    summary: str
    tables: Sequence[ResultTable]


def findings(path: Path) -> Findings:
    analysis = analyse(study := load_study(path))
    rated = [tables.every_rating(study)] if analysis.findings else []
    shown = [*tables.result_tables(analysis), tables.raters(study), tables.systems(study), *rated]
    return Findings(analysis, tables.summary(study), shown)


def import_ratings(study: Path, files: Sequence[Path]) -> list[Receipt]:
    return import_into(study, files)[1]


def report(
    path: Path,
    request: ReportRequest,
    files: GrammarFiles,
    model: ModelFile | None,
    table: CorpusTable | None,
    coverage: Coverage | None,
    progress: Progress,
) -> None:
    corpus, summaries = table.corpus() if table else None, coverage.summaries() if coverage else ()
    write_text(path, make_report(request, generator(files, model), corpus, summaries, progress))


def check_readiness(
    files: GrammarFiles, model: ModelFile | None, data: ProjectData, mode: str, progress: Progress
) -> list[ReportFinding]:
    rows = data.table.corpus().rows if data.table else ()
    return readiness(generator(files, model), rows, data.others, data.extra, mode, progress)


def export(
    path: Path,
    files: GrammarFiles,
    model: ModelFile | None,
    mode: str,
    rows: Sequence[Row],
    studies: Sequence[Path],
) -> ExportSummary:
    system = generator(files, model)
    save_model(shipped := with_mode(system, mode), path)
    return export_summary(shipped, model_hash(system), path, rows, studies)
