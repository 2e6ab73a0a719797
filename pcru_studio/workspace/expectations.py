"""The open project's expectations, tried again after every change to the grammar."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace

from pcru_studio.authoring.expectations import (
    KEY,
    Expectation,
    Verdict,
    dump_expectations,
    read_expectations,
)
from pcru_studio.engine.errors import FileError
from .explanation import Explanation, Link, RuleNote, explain_failure
from .jobs.expectations import verdicts
from .runtime.results import Result
from .selection import ExpectationSubject
from .session import Feature, Session
from .status import is_stale


class Expectations(Feature):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.verdicts: Result[Mapping[Expectation, Verdict]] = session.add_result(
            "Trying the expectations", session.long_jobs
        )
        self._stored: object = None
        self._read: tuple[tuple[Expectation, ...], str] = ((), "")

    @property
    def all(self) -> tuple[Expectation, ...]:
        return self._current()[0]

    @property
    def problem(self) -> str:
        """Why the project file's expectations cannot be read. They are then left untouched."""
        return self._current()[1]

    @property
    def failing(self) -> int:
        return sum(1 for each in self.all if (found := self.verdict(each)) and not found.passed)

    def verdict(self, expectation: Expectation) -> Verdict | None:
        return (self.verdicts.value or {}).get(expectation)

    def add(self, expectation: Expectation, instead_of: Expectation | None = None) -> None:
        """Add an expectation, in place of any other about the same input and text."""
        gone = [each for each in self.all if each == instead_of or _same(each, expectation)]
        changed = [expectation if each in gone else each for each in self.all]
        self._store([*changed, expectation])

    def remove(self, expectation: Expectation) -> None:
        self._store(each for each in self.all if each != expectation)

    def refresh(self) -> None:
        grammar, wanted = self.session.grammar, self.all
        if grammar and wanted:
            self.verdicts.want((grammar.rules_digest, wanted), verdicts, grammar.files, wanted)
        else:
            self.verdicts.clear()

    def _store(self, expectations: Iterable[Expectation]) -> None:
        if self.problem:
            raise FileError(f"Mend the project file first. {self.problem}")
        self.session.set_extra(KEY, dump_expectations(dict.fromkeys(expectations)))
        self.session.refresh()

    def _current(self) -> tuple[tuple[Expectation, ...], str]:
        stored = self.session.files.extra.get(KEY)
        if stored is not self._stored:
            self._stored = stored
            try:
                self._read = read_expectations(self.session.files.extra), ""
            except FileError as error:
                self._read = (), str(error)
        return self._read


def _same(one: Expectation, other: Expectation) -> bool:
    return replace(one, must=other.must, note=other.note) == other


def explain_expectation(session: Session, subject: ExpectationSubject) -> Explanation | None:
    state, own = session.feature(Expectations), subject.expectation
    if own not in state.all or (verdict := state.verdict(own)) is None:
        return None
    title = f"This expectation {'holds' if verdict.passed else 'fails'}"
    if verdict.failure:
        found = replace(explain_failure(verdict.failure), title=title)
    else:
        facts = f"{verdict.reason} {own.note}".strip()
        notes = [RuleNote(*step) for step in verdict.steps]
        found = Explanation(title, facts, notes=notes, notes_title="Gives")
    typed = own.input or (json.dumps(dict(own.columns), ensure_ascii=False) if own.columns else "")
    links = [Link("Generate from this input", "input", (typed, own.as_form))]
    return replace(found, links=links, stale=is_stale(session, state.verdicts))
