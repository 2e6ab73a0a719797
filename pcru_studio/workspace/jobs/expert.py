"""The jobs behind presentations, studies, reports and exports."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pcru_studio.corpus.rows import Row
from pcru_studio.evaluation.studies import tables
from pcru_studio.evaluation.studies.analysis import Analysis, analyse
from pcru_studio.evaluation.studies.making import Plan, make_study
from pcru_studio.evaluation.studies.pages import pages_folder, write_pages
from pcru_studio.evaluation.studies.results import Receipt, import_into
from pcru_studio.evaluation.studies.study_file import load_study, refuse_to_replace, save_study
from pcru_studio.evaluation.tables import ResultTable
from pcru_studio.presentation import slides
from pcru_studio.presentation.questions import Sheets
from pcru_studio.presentation.slides import Slide, Speaker, hide_sources, make_slide
from pcru_studio.presentation.stored import save_approved
from pcru_studio.progress import Progress
from pcru_studio.reporting.shipping import Shipment, shipment
from pcru_studio.storage import write_text
from pcru_studio.workspace.jobs.checking import GrammarFiles, load
from pcru_studio.workspace.jobs.corpora import CorpusTable
from pcru_studio.workspace.jobs.generation import generator
from pcru_studio.workspace.jobs.training import ModelFile
from pcru_studio.workspace.jobs.treebanking import Coverage
from pcru_studio.workspace.reports import Order, make_report
from pcru_studio.workspace.voices import Cast, Voice


class Staging(NamedTuple):
    """What a form is made from."""

    files: GrammarFiles
    sample: Sequence[Row]
    labels: Mapping[str, str]


def slide(
    staging: Staging,
    voices: Sequence[tuple[Voice, ModelFile | None]],
    row: Row,
    seed: int,
    blind: bool,
    progress: Progress,
) -> Slide:
    files = staging.files
    speakers = [
        Speaker(v.name, v.title, generator(files, file) if v.entry else None, v.mode)
        for v, file in voices
    ]
    sheets = Sheets(load(files), [*staging.sample, row], staging.labels)
    made = make_slide(sheets, row, speakers, seed)
    return hide_sources([made], seed)[0] if blind else made


def keep_approved(
    path: Path, rows: Sequence[Row], table: CorpusTable | None, progress: Progress
) -> None:
    save_approved(path, rows, table.corpus() if table else None)


def new_study(
    path: Path,
    plan: Plan,
    files: GrammarFiles,
    table: CorpusTable,
    cast: Cast,
    systems: Sequence[str],
    labels: Mapping[str, str] | None,
    progress: Progress,
) -> list[str]:
    """With `labels`, raters see the input. Gives the notes for the author."""
    refuse_to_replace(path)
    grammar, corpus = load(files), table.corpus()
    entrants = cast.entrants(cast.voices(systems), grammar, corpus)
    facts = None if labels is None else partial(slides.facts, Sheets(grammar, labels=labels))
    study, notes = make_study(
        plan, grammar, corpus.rows, entrants, progress, facts=facts, synthetic=cast.synthetic
    )
    save_study(study, path)
    write_pages(study, pages_folder(path))
    return notes


@dataclass(frozen=True, eq=False)
class Findings:
    analysis: Analysis
    summary: str
    tables: Sequence[ResultTable]


def findings(path: Path, progress: Progress) -> Findings:
    analysis = analyse(study := load_study(path))
    rated = [tables.every_rating(study)] * bool(analysis.findings)
    shown = [*tables.result_tables(analysis), tables.raters(study), tables.systems(study), *rated]
    return Findings(analysis, tables.summary(study), shown)


def take_in(study: Path, files: Sequence[Path], progress: Progress) -> list[Receipt]:
    return import_into(study, files)[1]


def report(
    path: Path,
    order: Order,
    files: GrammarFiles,
    model: ModelFile | None,
    table: CorpusTable | None,
    coverage: Coverage | None,
    progress: Progress,
) -> None:
    corpus, summaries = table.corpus() if table else None, coverage.summaries() if coverage else ()
    write_text(path, make_report(order, generator(files, model), corpus, summaries, progress))


def ship(
    path: Path,
    files: GrammarFiles,
    model: ModelFile,
    rows: Sequence[Row],
    studies: Sequence[Path],
    progress: Progress,
) -> Shipment:
    write_text(path, model.text)
    return shipment(generator(files, model), model.digest, path, rows, studies)
