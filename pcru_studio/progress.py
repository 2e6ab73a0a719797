"""The one callback that long functions take, for progress and for cancelling."""

from collections.abc import Callable

Progress = Callable[[int, int], None]
"""Called with the steps done and their total. It stops the work by raising `Cancelled`."""


class Cancelled(Exception):
    """The caller no longer wants the result."""


def unwatched(done: int, total: int) -> None:
    """The default callback."""
