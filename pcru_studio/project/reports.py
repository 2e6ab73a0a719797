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
from .shipping import readiness, shipped_mode
from .text_sources import TextSource, TextSources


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
    sources: Iterable[TextSource], systems: Sequence[StudySystem], progress: Progress
) -> list[SlideSource]:
    """The sources of a slide's texts, with their models trained."""
    stages = Stages(progress, len(systems))
    models = (each.origin.model(stages.next()) if each.origin else None for each in systems)
    return [SlideSource(s.name, s.title, m, s.mode) for s, m in zip(sources, models, strict=True)]


def make_report(
    request: ReportRequest,
    model: System,
    corpus: Corpus | None,
    summaries: Sequence[Summary],
    progress: Progress,
    evaluation: Evaluation | None = None,
    processes: int | None = 1,
) -> str:
    """The report's HTML. With no `evaluation`, the model's method is cross-validated."""
    available, rows = request.available, corpus.rows if corpus else ()
    entry, names = available.models[0], text_names(model, MODES)
    sources = available.look_up([HUMAN, *names])
    drawn = choose_examples(model, rows, request.examples, request.seed)
    suffix = " (synthetic)" if available.synthetic else ""
    contents = Contents(
        request.title,
        model,
        [SlideSource(s.name, s.title, None if s.name == HUMAN else model, s.mode) for s in sources],
        Path(corpus.name).name + suffix if corpus else "",
        available.synthetic,
        rows,
        summaries,
        [*read_examples(request.extra), *drawn],
        read_labels(request.extra),
        request.seed,
        evaluation,
        studies=[(path.name, load_study(path)) for path in request.studies],
    )
    mode, stages = shipped_mode(request.extra), Stages(progress, 2)
    others = [each for each in available.corpora if each.path != entry.corpus]
    checks = readiness(model, rows, others, request.extra, mode, stages.next())
    contents, progress = replace(contents, findings=checks, mode=mode), stages.next()
    if request.scores and corpus and not evaluation:
        own, design = subset.select(corpus, entry.where).rows, Design(seed=request.seed)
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
    [system] = available.study_systems([TextSource("", "", entry)], grammar, corpus)
    assert system.origin
    return system.origin.model(progress)
