"""Trying the project's expectations."""

from collections.abc import Mapping, Sequence

from pcru_studio.authoring.expectations import Expectation, Judge, Verdict
from pcru_studio.progress import Progress
from pcru_studio.workspace.jobs.checking import GrammarFiles, load


def judge(
    files: GrammarFiles, expectations: Sequence[Expectation], progress: Progress
) -> Mapping[Expectation, Verdict]:
    verdicts, verdict = {}, Judge(load(files)).verdict
    for done, expectation in enumerate(expectations):
        progress(done, len(expectations))
        verdicts[expectation] = verdict(expectation)
    return verdicts
