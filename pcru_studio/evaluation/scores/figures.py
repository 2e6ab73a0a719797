"""From the texts that the trials wrote to each system's figures."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from pcru_studio.engine.corpus.length import count_words
from pcru_studio.engine.errors import InputError
from pcru_studio.engine.garbage_collection import uncollected
from pcru_studio.engine.progress import Progress, no_progress
from pcru_studio.engine.systems.registry import system_kind
from pcru_studio.evaluation import statistics
from pcru_studio.evaluation.metrics import Scorer
from .compared_systems import ComparedSystem
from .experiment import Experiment, Outcome
from .splits import Design
from .values import CheckedField, Faults, ValueCheck

METRICS = {"bleu": "BLEU-4", "nist": "NIST-5"}
_MOST_CHECK_TEXTS = 10_000  # human texts from which the check of values learns

_Texts = Mapping[int, str]  # by case


class Score(NamedTuple):
    """A corpus-level score: the mean over the repeats, each of which pools its splits."""

    value: float
    variation: float | None  # the mean deviation of the splits' own scores, if there are several


class ScoredText(NamedTuple):
    """A text for a test case, with its scores and faults."""

    case: int
    text: str
    scores: Mapping[str, float]  # by metric; none for a human text
    words: int
    faults: Faults
    problem: str = ""


class Point(NamedTuple):
    rows: int  # trained on, as a mean over the splits
    bleu: Score


class FieldTally(NamedTuple):
    """Shares of the texts that have to do with a field. None is for what cannot be seen."""

    missing: float | None
    untrue: float | None  # wrong or invented


@dataclass(frozen=True)
class Tally:
    """What a set of texts is like, apart from its scores. Rates are shares of the texts."""

    lengths: Mapping[int, int]  # how many texts have each number of words
    missing: float
    invented: float
    wrong: float
    untrue: float  # wrong or invented
    faulty: float  # with any of those
    fields: Mapping[str, FieldTally]

    @property
    def mean_words(self) -> float:
        return fmean(self.lengths, list(self.lengths.values()))


@dataclass(frozen=True)
class SystemResult:
    name: str
    by_hand: str
    test: Mapping[str, Score]  # by metric
    training: Mapping[str, Score]  # empty if no training row has an input
    texts: Sequence[ScoredText]  # of every repeat
    tally: Tally
    seconds: float  # for each text
    training_seconds: float
    curve: Sequence[Point]

    @property
    def no_text(self) -> float:
        return fmean(bool(marked.problem) for marked in self.texts)

    def by_case(self, metric: str) -> list[float]:
        """Each case's score. One that several repeats tested is still one observation."""
        found = defaultdict(list)
        for marked in self.texts:
            found[marked.case].append(marked.scores[metric])
        return list(map(fmean, found.values()))


@dataclass(frozen=True)
class SystemComparison:
    """The systems compared on the scores of single texts, the best first."""

    means: Mapping[str, statistics.Estimate]
    subsets: Mapping[str, str]
    anova: statistics.Anova | None


class Tested(NamedTuple):
    row: int  # the first with this input, in its own corpus
    line: int
    input: str
    references: Sequence[str]


@dataclass(frozen=True, eq=False)
class Evaluation:
    design: Design
    separate: bool  # whether there was a test corpus
    systems: Sequence[SystemResult]
    untrained: Mapping[str, str]  # the systems that could not be trained, and why
    comparisons: Mapping[str, SystemComparison]  # by metric
    cases: Mapping[int, Tested]
    corpus: Tally  # of the references
    faulty_references: Sequence[ScoredText]  # those with a fault in a value
    fields: Sequence[CheckedField]


@uncollected()
def score_trials(
    experiment: Experiment, outcomes: Sequence[Outcome], progress: Progress = no_progress
) -> Evaluation:
    """Score the trials. A system that could not be trained is left out, unless none could be."""
    problems = {o.trial.learner: o.problem for o in outcomes if o.problem and o.trial.share == 1}
    entered = experiment.compared_systems
    untrained = {c.name: problems[c.learner] for c in entered if c.learner in problems}
    if len(untrained) == len(entered):
        raise InputError(next(iter(untrained.values())))
    marker, systems = _Marker(experiment), []
    for done, compared in enumerate(entered):
        progress(done, len(entered))
        if compared.name not in untrained:
            systems.append(marker.result(compared, outcomes))
    tested = sorted({case for split in experiment.splits for case in split.test})
    human = marker.human_texts(tested)
    return Evaluation(
        experiment.design,
        experiment.tested_from is not None,
        systems,
        untrained,
        {metric: _compare(systems, metric) for metric in METRICS},
        {case: marker.tested(case) for case in tested},
        marker.tally(human),
        [marked for marked in human if any(marked.faults)],
        marker.check.fields,
    )


class _Marker:
    def __init__(self, experiment: Experiment) -> None:
        self._experiment, self._cases = experiment, experiment.cases
        self._references = list(map(experiment.references, self._cases))
        self._scorer = Scorer(self._references, experiment.design.mteval)
        written = zip(self._cases, self._references, strict=True)
        pairs = [(case.data, text) for case, texts in written for text in texts]
        self.check = ValueCheck(pairs[:: 1 + len(pairs) // _MOST_CHECK_TEXTS], experiment.grammar)
        self._faults: dict[tuple[int, str], Faults] = {}

    def result(self, compared: ComparedSystem, outcomes: Sequence[Outcome]) -> SystemResult:
        own = [outcome for outcome in outcomes if compared.name in outcome.written]
        whole = [outcome for outcome in own if outcome.trial.share == 1]
        repeats = [[o.written[compared.name] for o in each] for each in self._repeats(whole)]
        texts: list[ScoredText] = []
        for repeat in repeats:
            problems = _pooled(written.problems for written in repeat)
            texts += self._marked(_pooled(written.test for written in repeat), problems)
        seen = [[written.seen for written in repeat] for repeat in repeats]
        curve = self._experiment.design.curve
        return SystemResult(
            compared.name,
            system_kind(compared.learner.system).by_hand,
            self._scores([[written.test for written in repeat] for repeat in repeats]),
            self._scores(seen) if seen[0][0] else {},
            texts,
            self.tally(texts),
            sum(written.seconds for repeat in repeats for written in repeat) / len(texts),
            fmean(outcome.training_seconds for outcome in whole),
            self._curve(compared.name, self._repeats(own)[0]) if curve else [],
        )

    def tested(self, case: int) -> Tested:
        number = self._cases[case].rows[0]
        row = self._experiment.rows[number]
        offset = self._experiment.tested_from or 0
        return Tested(number - offset, row.line, row.shown_input, self._references[case])

    def human_texts(self, cases: Iterable[int]) -> list[ScoredText]:
        return [self._mark(case, text, {}) for case in cases for text in self._references[case]]

    def tally(self, texts: Sequence[ScoredText]) -> Tally:
        return Tally(
            dict(sorted(Counter(marked.words for marked in texts).items())),
            fmean(bool(marked.faults.missing) for marked in texts),
            fmean(bool(marked.faults.invented) for marked in texts),
            fmean(bool(marked.faults.wrong) for marked in texts),
            fmean(bool(marked.faults.wrong or marked.faults.invented) for marked in texts),
            fmean(any(marked.faults) for marked in texts),
            self._by_field(texts),
        )

    def _by_field(self, texts: Sequence[ScoredText]) -> dict[str, FieldTally]:
        given, concerned, missing, untrue = (Counter[str]() for _ in range(4))
        for marked in texts:
            own, faults = {datum.field for datum in self._cases[marked.case].data}, marked.faults
            false = {fault.field for fault in (*faults.wrong, *faults.invented)}
            given.update(own)
            concerned.update(own | false)
            missing.update({fault.field for fault in faults.missing})
            untrue.update(false)

        def share(part: int, whole: int, is_seen: bool) -> float | None:
            return part / whole if part or (whole and is_seen) else None

        return {
            each.field: FieldTally(
                share(missing[each.field], given[each.field], not each.unchecked),
                share(untrue[each.field], concerned[each.field], each.tells_values),
            )
            for each in self.check.fields
        }

    def _repeats(self, outcomes: Iterable[Outcome]) -> list[list[Outcome]]:
        by_seed = defaultdict(list)
        for outcome in outcomes:
            by_seed[self._experiment.splits[outcome.trial.split].seed].append(outcome)
        return [by_seed[seed] for seed in sorted(by_seed)]

    def _scores(self, repeats: Sequence[Sequence[_Texts]]) -> dict[str, Score]:
        pooled = [self._scorer.corpus(_pooled(repeat)) for repeat in repeats]
        apart = [self._scorer.corpus(texts) for repeat in repeats for texts in repeat]
        return {
            metric: Score(
                fmean(scores[at] for scores in pooled),
                statistics.mean_deviation([each[at] for each in apart]) if apart[1:] else None,
            )
            for at, metric in enumerate(METRICS)
        }

    def _marked(self, texts: _Texts, problems: _Texts) -> Iterable[ScoredText]:
        for (case, text), scores in zip(texts.items(), self._scorer.each(texts), strict=True):
            by_metric = dict(zip(METRICS, scores, strict=True))
            yield self._mark(case, text, by_metric, problems.get(case, ""))

    def _mark(
        self, case: int, text: str, scores: Mapping[str, float], problem: str = ""
    ) -> ScoredText:
        if (case, text) not in self._faults:
            data = self._cases[case].data
            self._faults[case, text] = self.check.faults(data, text) if data else Faults()
        return ScoredText(case, text, scores, count_words(text), self._faults[case, text], problem)

    def _curve(self, name: str, outcomes: Sequence[Outcome]) -> list[Point]:
        points = []
        for share in sorted({o.trial.share for o in outcomes}):
            same = [outcome for outcome in outcomes if outcome.trial.share == share]
            rows = fmean(len(self._experiment.training_rows(outcome.trial)) for outcome in same)
            scores = self._scores([[outcome.written[name].test for outcome in same]])
            points.append(Point(round(rows), scores["bleu"]))
        return points


def _pooled(parts: Iterable[_Texts]) -> dict[int, str]:
    return dict(sorted(placed for part in parts for placed in part.items()))


def _compare(systems: Sequence[SystemResult], metric: str) -> SystemComparison:
    groups = {system.name: system.by_case(metric) for system in systems}
    subsets = statistics.homogeneous_subsets(groups)
    means = {name: mean for name in subsets if (mean := statistics.estimate(groups[name]))}
    return SystemComparison(means, subsets, statistics.anova(groups))
