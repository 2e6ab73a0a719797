"""An evaluation's work, cut into trials that any process can run."""

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from math import ceil
from typing import NamedTuple

from pcru_studio.engine.corpus.markup import markup_of, plain_text
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import InputError, PcruError
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.model import training
from pcru_studio.engine.progress import Progress, Stages, no_progress
from pcru_studio.engine.systems.registry import System, system_kind, uses_rules
from pcru_studio.engine.systems.written_markup import written_markup
from pcru_studio.engine.treebank.parse import Summary
from pcru_studio.engine.treebank.pool import summarise
from .cases import Case, cases_of
from .compared_systems import ComparedSystem, Learner
from .splits import Design, Split, make_splits

CURVE_SHARES = (1 / 16, 1 / 8, 1 / 4, 1 / 2)
_STEPS = 100  # of progress in a trial's training, and again in its generating


class Trial(NamedTuple):
    """One training, and the texts of every system that shares it."""

    learner: Learner
    split: int
    share: float = 1.0  # of the split's training cases


@dataclass(frozen=True)
class Experiment:
    grammar: Grammar
    compared_systems: Sequence[ComparedSystem]
    design: Design
    rows: Sequence[Row]  # the corpus's, then the test corpus's
    cases: Sequence[Case]  # likewise
    unpaired: Sequence[int]  # rows with a text and no input, which only ever train
    splits: Sequence[Split]
    summaries: Mapping[bool, Sequence[Summary]]  # of the corpus's rows, by whether they are raw
    tested_from: int | None = None  # the test corpus's first row
    overlap: int = 0  # inputs that the two corpora share

    @property
    def trials(self) -> list[Trial]:
        """Every trial, the slowest first, so that the processes finish together."""
        learners = dict.fromkeys(compared.learner for compared in self.compared_systems)
        shares = (1.0, *reversed(CURVE_SHARES)) if self.design.curve else (1.0,)
        return [
            Trial(learner, at, share)
            for share in shares
            for learner in sorted(learners, key=lambda each: uses_rules(each.system))
            for at, split in enumerate(self.splits)
            if share == 1 or split.seed == self.design.seed
        ]

    def references(self, case: Case) -> list[str]:
        """A case's texts as they are scored: the words, without any markup."""
        markup = markup_of(self.grammar.output)
        return [plain_text(self.rows[row].text, markup) for row in case.rows]

    def training_rows(self, trial: Trial) -> list[int]:
        def part(numbers: Sequence[int]) -> Sequence[int]:
            return numbers[: ceil(len(numbers) * trial.share)]

        cases = (self.cases[case] for case in part(self.splits[trial.split].train))
        return sorted((*(row for case in cases for row in case.rows), *part(self.unpaired)))


@dataclass
class TrialTexts:
    """One system's texts in a trial, by case, without markup. With no text, it is empty."""

    test: dict[int, str] = field(default_factory=dict)
    seen: dict[int, str] = field(default_factory=dict)  # for training cases
    problems: dict[int, str] = field(default_factory=dict)  # of test cases
    seconds: float = 0.0  # of processor time, for all the test cases


@dataclass(frozen=True)
class Outcome:
    trial: Trial
    written: Mapping[str, TrialTexts]
    training_seconds: float = 0.0
    problem: str = ""  # why the learner could not be trained


def prepare(
    grammar: Grammar,
    rows: Sequence[Row],
    compared_systems: Sequence[ComparedSystem],
    design: Design,
    test: Sequence[Row] | None = None,
    progress: Progress = no_progress,
    processes: int | None = 1,
) -> Experiment:
    """Split the rows, and treebank each once for all the folds that can share the result."""
    everything = [*rows, *(test or ())]
    own = cases_of(grammar, everything, range(len(rows)))
    others = cases_of(grammar, everything, range(len(rows), len(everything)))
    if not (own if test is None else others):
        raise InputError(
            f"No row of the {'corpus' if test is None else 'test corpus'} has both an input and a "
            "text, so there is nothing to generate from and compare with."
        )
    splits = list(make_splits(design, len(own), len(others)))
    paired = {row for case in own.values() for row in case.rows}
    raw_settings = sorted(
        {c.learner.settings.raw for c in compared_systems if c.learner.counts_rules}
    )
    stages = Stages(progress, len(raw_settings))
    return Experiment(
        grammar,
        compared_systems,
        design,
        everything,
        [*own.values(), *others.values()],
        [at for at, row in enumerate(rows) if row.text.strip() and at not in paired],
        splits,
        {
            raw: summarise(grammar, rows, raw=raw, progress=stages.next(), processes=processes)
            for raw in raw_settings
        },
        None if test is None else len(rows),
        len(own.keys() & others.keys()),
    )


def run_trial(experiment: Experiment, trial: Trial, progress: Progress = no_progress) -> Outcome:
    started = time.process_time()
    try:
        system = _train(experiment, trial, _scaled(progress, 0))
    except PcruError as error:
        return Outcome(trial, {}, problem=str(error))
    training_time = time.process_time() - started

    split, report = experiment.splits[trial.split], _scaled(progress, _STEPS)
    modes = {c.name: c.mode for c in experiment.compared_systems if c.learner == trial.learner}
    written = {name: TrialTexts() for name in modes}
    cases = [*split.test, *(split.seen if trial.share == 1 else ())]
    for done, case in enumerate(cases):
        report(done, len(cases))
        row = experiment.rows[experiment.cases[case].rows[0]]
        shared = _time_expansion(system, row)
        for name, mode in modes.items():
            text, problem, seconds = _timed_text(system, row, mode, split.seed)
            if done >= len(split.test):
                written[name].seen[case] = text
                continue
            written[name].test[case] = text
            written[name].seconds += shared + seconds
            if problem:
                written[name].problems[case] = problem
    return Outcome(trial, written, training_time)


def _train(experiment: Experiment, trial: Trial, progress: Progress) -> System:
    numbers, settings = experiment.training_rows(trial), trial.learner.settings
    grammar, rows = experiment.grammar, [experiment.rows[number] for number in numbers]
    if not trial.learner.counts_rules:
        return system_kind(trial.learner.system).train(grammar, rows, settings, progress)
    summaries = experiment.summaries[settings.raw]
    return training.train(grammar, rows, settings, progress, [summaries[n] for n in numbers])


def _time_expansion(system: System, row: Row) -> float:
    """Time the expansion that all modes need, or the first of them would pay for the others."""
    started = time.process_time()
    if model := system.rule_model:
        with suppress(PcruError):  # each mode meets the same problem, and reports it
            model.expander.expand(model.form(row))
    return time.process_time() - started


def _timed_text(system: System, row: Row, mode: str, seed: int) -> tuple[str, str, float]:
    started = time.process_time()
    try:
        text, problem = system.generate(row, mode, seed), ""
    except PcruError as error:
        text, problem = "", str(error)
    seconds = time.process_time() - started
    return plain_text(text, written_markup(system)), problem, seconds


def _scaled(progress: Progress, before: int) -> Progress:
    """Give every trial's progress the same total, so that several can be added up."""
    return lambda done, total: progress(before + _STEPS * done // max(total, 1), 2 * _STEPS)
