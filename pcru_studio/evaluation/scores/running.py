"""Running an experiment's trials, in this process or in several."""

from collections.abc import Iterable, Sequence
from concurrent.futures import as_completed

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.model.settings import Settings
from pcru_studio.engine.processes import cores
from pcru_studio.engine.progress import Progress, Stages, no_progress
from pcru_studio.engine.systems.registry import uses_rules
from pcru_studio.engine.treebank.pool import MAX_PROCESSES, worker_pool
from .compared_systems import compared_systems
from .experiment import Experiment, Outcome, prepare, run_trial
from .figures import Evaluation, score_trials
from .splits import Design

_LEAST_PARALLEL = 500  # rows over all trials, below which starting processes does not pay


def evaluate(
    grammar: Grammar,
    rows: Sequence[Row],
    names: Iterable[str],
    settings: Settings,
    design: Design,
    progress: Progress = no_progress,
    processes: int | None = 1,
) -> Evaluation:
    """All the steps at once: split, treebank, train, generate and score."""
    chosen, stages = compared_systems(names, settings, grammar), Stages(progress, 3)
    experiment = prepare(grammar, rows, chosen, design, None, stages.next(), processes)
    return score_trials(experiment, run(experiment, stages.next(), processes), stages.next())


def run(
    experiment: Experiment, progress: Progress = no_progress, processes: int | None = None
) -> list[Outcome]:
    """Run the trials. The number of processes, by default as many as help, changes no text."""
    trials = experiment.trials
    quick = all(uses_rules(trial.learner.system) for trial in trials)
    if processes is None and quick and len(experiment.rows) * len(trials) < _LEAST_PARALLEL:
        processes = 1
    processes = min(processes or min(cores(), MAX_PROCESSES), len(trials))
    if processes == 1:
        return [
            run_trial(experiment, t, _trial_progress(progress, at, len(trials)))
            for at, t in enumerate(trials)
        ]
    with worker_pool(experiment.grammar, processes) as pool:
        futures = [pool.submit(run_trial, experiment, trial) for trial in trials]
        for done, _ in enumerate(as_completed(futures), 1):
            progress(done, len(trials))
        return [future.result() for future in futures]


def _trial_progress(progress: Progress, done: int, total: int) -> Progress:
    """Report whole trials, but often enough that a cancellation is seen at once."""
    return lambda *_: progress(done, total)
