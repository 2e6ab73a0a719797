"""The open project's expectations, tried again after every change to the grammar."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace

from pcru_studio.authoring.expectations import (
    KEY,
    AnyExpectation,
    Expectation,
    dump_expectations,
    read_expectations,
)
from pcru_studio.authoring.guarantees.guarantee import Guarantee
from pcru_studio.authoring.verdict import Verdict
from pcru_studio.engine.errors import FileError
from pcru_studio.evaluation.presentation.form_to_row import editable_input
from .explanation import Explanation, Link, RuleNote, explain_failure
from .jobs.expectations import verdicts
from .runtime.results import Result
from .selection import ExpectationSubject
from .session import Feature, Session
from .status import is_stale


class Expectations(Feature):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.verdicts: Result[Mapping[AnyExpectation, Verdict]] = session.add_result(
            "Trying the expectations", session.long_jobs
        )
        self._stored: object = None
        self._read: tuple[tuple[AnyExpectation, ...], str] = ((), "")

    @property
    def all(self) -> tuple[AnyExpectation, ...]:
        return self._current()[0]

    @property
    def problem(self) -> str:
        """Why the project file's expectations cannot be read. They are then left untouched."""
        return self._current()[1]

    @property
    def failing(self) -> int:
        return sum(1 for each in self.all if (found := self.verdict(each)) and not found.passed)

    @property
    def weak(self) -> int:
        return sum(1 for each in self.all if (found := self.verdict(each)) and found.is_weak)

    def verdict(self, expectation: AnyExpectation) -> Verdict | None:
        return (self.verdicts.value or {}).get(expectation)

    def add(self, expectation: AnyExpectation, instead_of: AnyExpectation | None = None) -> None:
        """Add an expectation, in place of any other about the same input and text."""
        gone = [each for each in self.all if each == instead_of or _same(each, expectation)]
        changed = [expectation if each in gone else each for each in self.all]
        self._store([*changed, expectation])

    def remove(self, expectation: AnyExpectation) -> None:
        self._store(each for each in self.all if each != expectation)

    def refresh(self) -> None:
        grammar, wanted = self.session.grammar, self.all
        needs_data = any(isinstance(each, Guarantee) for each in wanted)
        data = self.session.data if needs_data else None
        if not (grammar and wanted):
            self.verdicts.clear()
        elif needs_data and data is None:
            self.verdicts.mark_stale()
        else:
            stamp = grammar.rules_digest, wanted, data and data.stamp
            self.verdicts.want(stamp, verdicts, grammar.files, wanted, data)

    def _store(self, expectations: Iterable[AnyExpectation]) -> None:
        if self.problem:
            raise FileError(f"Mend the project file first. {self.problem}")
        self.session.set_extra(KEY, dump_expectations(dict.fromkeys(expectations)))
        self.session.refresh()

    def _current(self) -> tuple[tuple[AnyExpectation, ...], str]:
        stored = self.session.files.extra.get(KEY)
        if stored is not self._stored:
            self._stored = stored
            try:
                self._read = read_expectations(self.session.files.extra), ""
            except FileError as error:
                self._read = (), str(error)
        return self._read


def _same(one: AnyExpectation, other: AnyExpectation) -> bool:
    if isinstance(one, Expectation) and isinstance(other, Expectation):
        one = replace(one, must=other.must)
    return replace(one, note=other.note) == other


def explain_expectation(session: Session, subject: ExpectationSubject) -> Explanation | None:
    state, own = session.feature(Expectations), subject.expectation
    if own not in state.all or (verdict := state.verdict(own)) is None:
        return None
    found = _guarantee(own, verdict) if isinstance(own, Guarantee) else _single(own, verdict)
    return replace(found, stale=is_stale(session, state.verdicts))


def _single(own: Expectation, verdict: Verdict) -> Explanation:
    title = f"This expectation {_outcome(verdict)}"
    if verdict.failure:
        found = replace(explain_failure(verdict.failure), title=title)
    else:
        facts = f"{verdict.reason} {own.note}".strip()
        notes = [RuleNote(*step) for step in verdict.steps]
        found = Explanation(title, facts, notes=notes, notes_title="Gives")
    typed = own.input or (json.dumps(dict(own.columns), ensure_ascii=False) if own.columns else "")
    return replace(found, links=[Link("Generate from this input", "input", (typed, own.as_form))])


def _guarantee(own: Guarantee, verdict: Verdict) -> Explanation:
    title = f"This guarantee {_outcome(verdict)}"
    if (example := verdict.counterexample) is None:
        return Explanation(title, f"{verdict.reason} {own.note}".strip())
    links = [Link("Generate from this input", "input", (editable_input(example.row), False))]
    links += [Link("Show the rule", "rule", example.rule)] if example.rule else []
    return Explanation(
        title,
        example.summary,
        links=links,
        notes=[RuleNote(*step) for step in verdict.steps],
        notes_title="Gives" if own.never_says else "",
        preview=f"From {example.row.shown_input or 'the start symbol'}",
    )


def _outcome(verdict: Verdict) -> str:
    return "fails" if not verdict.passed else "proves little" if verdict.is_weak else "holds"
