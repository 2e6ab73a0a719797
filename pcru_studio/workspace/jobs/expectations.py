"""Trying the project's expectations."""

from collections.abc import Mapping, Sequence

from pcru_studio.authoring.expectations import Expectation, ExpectationChecker, Verdict
from pcru_studio.engine.progress import Progress
from .checking import GrammarFiles, load


def verdicts(
    files: GrammarFiles, expectations: Sequence[Expectation], progress: Progress
) -> Mapping[Expectation, Verdict]:
    checker, found = ExpectationChecker(load(files)), {}
    for done, expectation in enumerate(expectations):
        progress(done, len(expectations))
        found[expectation] = checker.verdict(expectation)
    return found
