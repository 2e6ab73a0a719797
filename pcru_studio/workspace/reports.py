"""Gathering what goes into a report, for the window and the command line alike."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pcru_studio.corpus import subset
from pcru_studio.corpus.rows import Corpus
from pcru_studio.errors import InputError
from pcru_studio.evaluation.judging import Evaluation
from pcru_studio.evaluation.running import evaluate
from pcru_studio.evaluation.splits import Design
from pcru_studio.evaluation.studies.entrants import Entrant
from pcru_studio.evaluation.studies.study import HUMAN
from pcru_studio.evaluation.studies.study_file import load_study
from pcru_studio.grammar.base_generator import Grammar
from pcru_studio.model import training
from pcru_studio.model.generator import Model
from pcru_studio.model.modes import MODES
from pcru_studio.presentation.slides import Speaker
from pcru_studio.presentation.stored import read_examples, read_labels
from pcru_studio.progress import Progress, Stages
from pcru_studio.reporting.report import EXAMPLES, Contents, choose_examples, report_page
from pcru_studio.systems.registry import System
from pcru_studio.treebank.parse import Summary
from pcru_studio.workspace.voices import Cast, Voice


@dataclass(frozen=True)
class Order:
    title: str
    cast: Cast
    extra: Mapping[str, Any]  # of the project
    studies: Sequence[Path] = ()
    examples: int = EXAMPLES  # drawn from the corpus, after the project's saved ones
    scores: bool = True
    seed: int = 0


def speakers(
    voices: Iterable[Voice], entrants: Sequence[Entrant], progress: Progress
) -> list[Speaker]:
    """Trains each voice's model."""
    stages = Stages(progress, len(entrants))
    return [
        Speaker(
            voice.name, voice.title, e.origin.model(stages.next()) if e.origin else None, voice.mode
        )
        for voice, e in zip(voices, entrants, strict=True)
    ]


def make_report(
    order: Order,
    model: System,
    corpus: Corpus | None,
    summaries: Sequence[Summary],
    progress: Progress,
    evaluation: Evaluation | None = None,
    processes: int | None = 1,
) -> str:
    """With no `evaluation`, the model's method is cross-validated."""
    entry, rows = order.cast.models[0], corpus.rows if corpus else ()
    names = MODES if model.system == Model.system else (model.system,)
    voices = order.cast.voices([HUMAN, *names])
    contents = Contents(
        order.title,
        model,
        [Speaker(v.name, v.title, None if v.name == HUMAN else model, v.mode) for v in voices],
        Path(corpus.name).name + " (synthetic)" * order.cast.synthetic if corpus else "",
        order.cast.synthetic,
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
    cast: Cast,
    grammar: Grammar,
    corpus: Corpus | None,
    progress: Progress,
    summaries: Sequence[Summary] = (),
) -> System:
    """The model that the window would show. The rows' `summaries` save parsing them again."""
    entry = cast.models[0]
    if corpus and summaries and entry.system == Model.system and not entry.where:
        return training.train(grammar, corpus.rows, entry.method, progress, summaries)
    [entrant] = cast.entrants([Voice("", "", entry)], grammar, corpus)
    assert entrant.origin
    return entrant.origin.model(progress)
