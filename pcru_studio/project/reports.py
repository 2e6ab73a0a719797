"""Gathering what goes into a report, for the window and the command line alike."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pcru_studio.engine.corpus import subset
from pcru_studio.engine.corpus.rows import Corpus
from pcru_studio.engine.errors import InputError
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.model import training
from pcru_studio.engine.model.modes import MODES
from pcru_studio.engine.progress import Progress, Stages
from pcru_studio.engine.systems.registry import System, text_names, uses_rules
from pcru_studio.engine.treebank.parse import Summary
from pcru_studio.evaluation.presentation.slides import SlideSource
from pcru_studio.evaluation.presentation.stored import read_examples, read_labels
from pcru_studio.evaluation.reports.report import EXAMPLES, Contents, choose_examples, report_page
from pcru_studio.evaluation.scores.figures import Evaluation
from pcru_studio.evaluation.scores.running import evaluate
from pcru_studio.evaluation.scores.splits import Design
from pcru_studio.evaluation.studies.study import HUMAN
from pcru_studio.evaluation.studies.study_file import load_study
from pcru_studio.evaluation.studies.systems import StudySystem
from pcru_studio.project.text_sources import TextSource, TextSources


@dataclass(frozen=True)
class ReportRequest:
    title: str
    available: TextSources
    extra: Mapping[str, Any]  # of the project
    studies: Sequence[Path] = ()
    examples: int = EXAMPLES  # drawn from the corpus, after the project's saved ones
    scores: bool = True
    seed: int = 0


def slide_sources(
    text_sources: Iterable[TextSource], study_systems: Sequence[StudySystem], progress: Progress
) -> list[SlideSource]:
    """Trains each voice's model."""
    stages = Stages(progress, len(study_systems))
    return [
        SlideSource(
            text_source.name,
            text_source.title,
            e.origin.model(stages.next()) if e.origin else None,
            text_source.mode,
        )
        for text_source, e in zip(text_sources, study_systems, strict=True)
    ]


def make_report(
    order: ReportRequest,
    model: System,
    corpus: Corpus | None,
    summaries: Sequence[Summary],
    progress: Progress,
    evaluation: Evaluation | None = None,
    processes: int | None = 1,
) -> str:
    """With no `evaluation`, the model's method is cross-validated."""
    entry, rows = order.available.models[0], corpus.rows if corpus else ()
    names = text_names(model, MODES)
    text_sources = order.available.text_sources([HUMAN, *names])
    contents = Contents(
        order.title,
        model,
        [
            SlideSource(v.name, v.title, None if v.name == HUMAN else model, v.mode)
            for v in text_sources
        ],
        Path(corpus.name).name + " (synthetic)" * order.available.synthetic if corpus else "",
        order.available.synthetic,
        rows,
        summaries,
        [*read_examples(order.extra), *choose_examples(model, rows, order.examples, order.seed)],
        read_labels(order.extra),
        order.seed,
        evaluation,
        studies=[(path.name, load_study(path)) for path in order.studies],
    )
    if order.scores and corpus and not evaluation:
        own, design = subset.select(corpus, entry.where).rows, Design(seed=order.seed)
        try:
            found = evaluate(model.grammar, own, names, entry.method, design, progress, processes)
            contents = replace(contents, evaluation=found)
        except InputError as error:
            contents = replace(contents, unscored=str(error).removesuffix(" Use fewer folds."))
    return report_page(contents)


def first_model(
    available: TextSources,
    grammar: Grammar,
    corpus: Corpus | None,
    progress: Progress,
    summaries: Sequence[Summary] = (),
) -> System:
    """The model that the window would show. The rows' `summaries` save parsing them again."""
    entry = available.models[0]
    if corpus and summaries and uses_rules(entry.system) and not entry.where:
        return training.train(grammar, corpus.rows, entry.method, progress, summaries)
    [study_system] = available.study_systems([TextSource("", "", entry)], grammar, corpus)
    assert study_system.origin
    return study_system.origin.model(progress)
