"""The evaluation behind the Scores page. It runs when asked, and an edit does not stop it."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any

from pcru_studio.engine.model.modes import ALL_MODES, MODES
from pcru_studio.engine.model.settings import DECISION_MAKERS, ESTIMATORS
from pcru_studio.engine.systems.registry import other_systems_for
from pcru_studio.engine.wording import count_text, counted
from pcru_studio.evaluation.scores.figures import METRICS
from pcru_studio.evaluation.scores.splits import FIVE_FOLDS, HOLD_OUT_REPEATS, Design
from pcru_studio.project.open_files import corpus_title
from pcru_studio.project.project_file import CorpusEntry, ModelEntry
from .explanation import Explanation, Link
from .jobs import scores as jobs
from .jobs.corpora import CorpusTable
from .models import describe
from .runtime.results import Result
from .selection import TextSubject
from .session import Feature, Session

_STEP_BOUNDS = (0, 100, 850, 1000)  # where each step starts and ends on the progress bar


@dataclass(frozen=True)
class ScoresSettings:
    systems: tuple[str, ...] = MODES
    design: Design = FIVE_FOLDS
    test: CorpusEntry | None = None


class ScoresState(Feature):
    """Runs an evaluation with the settings and the rows of the model on show."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        pool = session.pools.experiments
        self._plan: Result[jobs.TrialPlan] = session.add_result("Splitting the corpus", pool)
        self._trials: Result[list[bytes]] = session.add_result("Evaluating", pool)
        self.scored: Result[jobs.Scored] = session.add_result("Scoring", pool)
        self.steps: list[Result[Any]] = [self._plan, self._trials, self.scored]
        self.reset()

    def reset(self) -> None:
        self.options = ScoresSettings()
        self.problem = ""  # why the last run failed
        self._waiting = False  # for the grammar and the corpus
        self._run: tuple[jobs.ScoresRequest, CorpusTable] | None = None

    @property
    def running(self) -> bool:
        return self._waiting or any(step.running for step in self.steps)

    @property
    def progress(self) -> tuple[int, int]:
        """The progress of the whole run, most of which is the trials."""
        step = next((at for at, step in enumerate(self.steps) if step.running), 0)
        start, end = _STEP_BOUNDS[step : step + 2]
        done, total = self.steps[step].progress
        return start + (end - start) * done // max(total, 1), _STEP_BOUNDS[-1]

    @property
    def can_start(self) -> bool:
        return self.session.can_train and bool(self.options.systems) and not self.running

    @property
    def latest(self) -> jobs.Scored | None:
        """The last result, if the grammar, the rows and the training are still as it had them."""
        scored = self.scored.value
        return scored if scored and scored.request.stamp == self._stamp() else None

    @property
    def options_changed(self) -> bool:
        request = self.scored.value.request if self.scored.value else None
        used = request and ScoresSettings(tuple(request.systems), request.design, request.test)
        return used not in (None, self.options)

    @property
    def test_corpora(self) -> list[CorpusEntry]:
        return [entry for entry in self.session.files.corpora if entry != self.session.files.corpus]

    @property
    def offered(self) -> list[list[str]]:
        """The systems to choose from, in groups: modes, modes by another method, and the rest."""
        settings = self.session.files.settings
        other = [name for name in DECISION_MAKERS if name != settings.decision_maker]
        other += [name for name in ESTIMATORS if name != settings.estimator]
        other += [] if settings.raw else ["raw"]
        groups = [
            list(ALL_MODES),
            [f"{mode}+{option}" for mode in ("greedy", "viterbi") for option in other],
            other_systems_for(self.session.reader),
        ]
        listed = {name for group in groups for name in group}
        groups[1] += [name for name in self.options.systems if name not in listed]
        return groups

    def include(self, name: str, on: bool) -> None:
        chosen = {*self.options.systems, name} - (set() if on else {name})
        self.configure(systems=tuple(n for group in self.offered for n in group if n in chosen))

    def use_method(self, folds: int | None, test: CorpusEntry | None = None) -> None:
        """Choose folds, a test corpus or, with neither, the paper's repeated hold-out."""
        repeats = 1 if folds or test else HOLD_OUT_REPEATS
        self.configure(test=test, design=replace(self.options.design, folds=folds, repeats=repeats))

    def configure(self, **options: Any) -> None:
        self.options = replace(self.options, **options)
        self.session.refresh()

    def redesign(self, **design: Any) -> None:
        self.configure(design=replace(self.options.design, **design))

    def start(self) -> None:
        self._waiting = True
        self.problem = ""
        self.session.typing_paused()

    def cancel(self) -> None:
        self._end()
        self.session.refresh()

    def row_of(self, case: int) -> int | None:
        """A case's row in the corpus on show, if that is where it came from."""
        scored, table = self.scored.value, self.session.corpus.value
        return scored.rows[case] if scored and table and table.digest == scored.corpus else None

    def refresh(self) -> None:
        session = self.session
        if self.options.test not in (None, *self.test_corpora):
            design = replace(self.options.design, folds=Design.folds)
            self.options = replace(self.options, test=None, design=design)
        unsettled = session.typing or session.checks.is_running or session.corpus.running
        if self._waiting and not unsettled:
            self._end()
            self._begin()
        if self._run:
            self._advance(*self._run)

    def _begin(self) -> None:
        session, options = self.session, self.options
        grammar, table, files = session.grammar, session.corpus.value, session.files
        if grammar and table and files.corpus and session.can_train:
            titles = [corpus_title(entry) for entry in (files.corpus, options.test) if entry]
            method = describe(replace(files.settings, system=ModelEntry.system))
            subject = "; ".join(filter(None, (", tested on ".join(titles), method)))
            request = jobs.ScoresRequest(
                self._stamp(),
                subject,
                grammar.files,
                files.settings,
                options.systems,
                options.design,
                options.test,
            )
            self._run = request, table

    def _advance(self, request: jobs.ScoresRequest, table: CorpusTable) -> None:
        self._plan.want(request, jobs.plan, request, table)
        if plan := self._plan.current_value:
            size = min(self.session.pools.learning.size, plan.trials)
            parts = [(plan.pickled, slice(first, None, size)) for first in range(size)]
            self._trials.want_parts(request, jobs.run_trials, parts.copy, list)
            if self._trials.current:
                self.scored.want(request, jobs.score, request, plan, self._trials.value)
        # End the run, so that `Session.resume` cannot start it again unasked.
        if self.scored.current or any(step.halted or step.error for step in self.steps):
            self.problem = "".join(step.error for step in self.steps)
            self._end()

    def _end(self) -> None:
        self._waiting, self._run = False, None
        self._plan.clear()
        self._trials.clear()
        self.scored.mark_stale()

    def _stamp(self) -> Hashable:
        grammar, table = self.session.grammar, self.session.corpus.value
        settings = replace(self.session.files.settings, name="", system="", path=None)
        return grammar and grammar.rules_digest, table and table.digest, settings


def explain_text(session: Session, subject: TextSubject) -> Explanation | None:
    scoring, marked = session.feature(ScoresState), subject.marked
    if scoring.scored.value is not subject.scored:
        return None
    tested, row = subject.scored.evaluation.cases[marked.case], scoring.row_of(marked.case)
    facts = [f"{METRICS[metric]} {value:.3f}" for metric, value in marked.scores.items()]
    fields = [
        ("Input", tested.input),
        ("Text", marked.text),
        ("Missing", ", ".join(marked.faults.missing)),
        ("Wrong", ", ".join(marked.faults.wrong)),
        ("Invented", ", ".join(marked.faults.invented)),
        *(("Reference", text) for text in tested.references if marked.scores),
    ]
    return Explanation(
        f"The {subject.system} text for row {count_text(subject.scored.rows[marked.case] + 1)}",
        marked.problem or f"{', '.join([*facts, counted(marked.words, 'word')])}.",
        links=[] if row is None else [Link("Generate from this row", "generation", row)],
        fields=[field for field in fields if field[1]],
        stale=scoring.latest is None,
    )
