"""The one callback that long functions take, for progress and for cancelling."""

from collections.abc import Callable

Progress = Callable[[int, int], None]
"""Called with the steps done and their total. It stops the work by raising `Cancelled`."""


class Cancelled(Exception):
    """The caller no longer wants the result."""


def no_progress(done: int, total: int) -> None:
    """The default callback."""


class Stages:
    """Shares one callback evenly among the stages of a job."""

    def __init__(self, progress: Progress, stages: int) -> None:
        self._progress = progress
        self._stages = stages
        self._begun = 0

    def next(self) -> Progress:
        before, stages = self._begun, self._stages
        self._begun += 1
        return lambda done, total: self._progress(before * total + done, stages * total)
