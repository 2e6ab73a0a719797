"""Trying the project's expectations."""

from collections.abc import Mapping, Sequence

from pcru_studio.authoring.expectations import AnyExpectation, try_all
from pcru_studio.authoring.verdict import Verdict
from pcru_studio.engine.progress import Progress
from .checking import GrammarFiles, load
from .corpora import ProjectData


def verdicts(
    files: GrammarFiles,
    expectations: Sequence[AnyExpectation],
    data: ProjectData | None,
    progress: Progress,
) -> Mapping[AnyExpectation, Verdict]:
    """Only guarantees need the `data`."""
    return try_all(load(files), expectations, data.rows() if data else (), progress)
