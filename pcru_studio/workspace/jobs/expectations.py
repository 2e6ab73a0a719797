"""Trying the project's expectations."""

from collections.abc import Mapping, Sequence

from pcru_studio.authoring.expectations import Expectation, ExpectationChecker, Verdict
from pcru_studio.engine.progress import Progress
from pcru_studio.workspace.jobs.checking import GrammarFiles, load


def judge(
    files: GrammarFiles, expectations: Sequence[Expectation], progress: Progress
) -> Mapping[Expectation, Verdict]:
    verdicts, verdict = {}, ExpectationChecker(load(files)).verdict
    for done, expectation in enumerate(expectations):
        progress(done, len(expectations))
        verdicts[expectation] = verdict(expectation)
    return verdicts
