"""An evaluation in three steps, so that its trials can share the processes.

What passes between the steps stays pickled, since the window only hands it on.
"""

import pickle
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass

from pcru_studio.engine.corpus.files import load_corpus
from pcru_studio.engine.progress import Progress, Stages
from pcru_studio.evaluation.scores import summary
from pcru_studio.evaluation.scores.compared_systems import compared_systems
from pcru_studio.evaluation.scores.experiment import Experiment, prepare, run_trial
from pcru_studio.evaluation.scores.figures import Evaluation, score_trials
from pcru_studio.evaluation.scores.splits import Design
from pcru_studio.evaluation.tables import ResultTable
from pcru_studio.project.project_file import CorpusEntry, ModelEntry
from .checking import GrammarFiles, load
from .corpora import CorpusTable
from .training import chosen_rows


@dataclass(frozen=True, eq=False)
class ScoresRequest:
    stamp: Hashable
    subject: str  # what is evaluated, in words
    files: GrammarFiles
    settings: ModelEntry
    systems: Sequence[str]
    design: Design
    test: CorpusEntry | None


@dataclass(frozen=True, eq=False)
class TrialPlan:
    pickled: bytes
    trials: int
    corpus: str  # the digest of the table whose rows are tested; empty for a test corpus
    rows: Sequence[int]  # the table's numbers for the experiment's rows


@dataclass(frozen=True, eq=False)
class Scored:
    request: ScoresRequest
    evaluation: Evaluation
    tables: Mapping[str, ResultTable]
    corpus: str  # as in `TrialPlan`
    rows: Mapping[int, int]  # each tested case's row in that table, or in the test corpus


def plan(request: ScoresRequest, table: CorpusTable, progress: Progress) -> TrialPlan:
    grammar, corpus, test = load(request.files), table.corpus(), request.test
    numbers = chosen_rows(corpus, request.settings.where)
    experiment = prepare(
        grammar,
        [corpus.rows[number] for number in numbers],
        compared_systems(request.systems, request.settings.method, grammar),
        request.design,
        load_corpus(test.path, test.mapping).rows if test else None,
        progress,
    )
    digest, rows = ("", range(len(experiment.rows))) if test else (table.digest, numbers)
    return TrialPlan(pickle.dumps(experiment), len(experiment.trials), digest, rows)


def run_trials(pickled: bytes, part: slice, progress: Progress) -> bytes:
    experiment: Experiment = pickle.loads(pickled)
    own = experiment.trials[part]
    stages = Stages(progress, len(own))
    return pickle.dumps([run_trial(experiment, trial, stages.next()) for trial in own])


def score(
    request: ScoresRequest, planned: TrialPlan, parts: Sequence[bytes], progress: Progress
) -> Scored:
    outcomes = [outcome for part in parts for outcome in pickle.loads(part)]
    evaluation = score_trials(pickle.loads(planned.pickled), outcomes, progress)
    rows = {case: planned.rows[tested.row] for case, tested in evaluation.cases.items()}
    return Scored(
        request, evaluation, summary.tables(evaluation, request.subject), planned.corpus, rows
    )
