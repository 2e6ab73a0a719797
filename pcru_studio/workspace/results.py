"""A value that a job computes, together with the stamp of what it was computed from."""

from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

from pcru_studio.workspace.workers import Job, Pool

T = TypeVar("T")


class Result(Generic[T]):
    """The newest request wins, and the last good value stays until another replaces it.

    A stamp holds the hashes and settings that decide the value. The value is `current` when its
    stamp is the wanted one.
    """

    def __init__(
        self, activity: str, pool: Pool, ended: Callable[[], None], advanced: Callable[[], None]
    ) -> None:
        self.activity = activity  # what the status bar says while the job runs
        self.value: T | None = None
        self.error = ""  # why the wanted value could not be had
        self.progress = (0, 0)
        self._pool = pool
        self._ended = ended
        self._advanced = advanced
        self._stamp: Hashable = None
        self._wanted: Hashable = None
        self._request: tuple[Callable[..., T], tuple[Any, ...]] | None = None
        self._job: Job | None = None

    @property
    def current(self) -> bool:
        return self.value is not None and self._stamp == self._wanted

    @property
    def running(self) -> bool:
        return self._job is not None

    @property
    def halted(self) -> bool:
        """Wanted, but cancelled or never started."""
        return self._request is not None and not (self.current or self.running or self.error)

    def want(
        self, stamp: Hashable, function: Callable[..., T], *arguments: Any, start: bool = True
    ) -> None:
        """Ask for `function(*arguments)`, unless a request with this stamp is the latest."""
        if stamp == self._wanted:
            return
        self.outdate()
        self._wanted, self._request = stamp, (function, arguments)
        if start and not self.current:
            self.start()

    def start(self) -> None:
        """Run the latest request, even if it was cancelled, failed or has been answered."""
        if self._request is not None:
            self.cancel()
            self.error, self.progress = "", (0, 0)
            self._job = Job(*self._request, self._done, self._failed, self._progressed)
            self._pool.submit(self._job)

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
            self._job = None

    def outdate(self) -> None:
        """What the value rests on has changed, and its successor cannot be asked for yet."""
        self.cancel()
        self._wanted, self._request, self.error = None, None, ""

    def clear(self) -> None:
        self.outdate()
        self.value = self._stamp = None

    def _done(self, value: T) -> None:
        self.value, self._stamp, self._job = value, self._wanted, None
        self._ended()

    def _failed(self, message: str) -> None:
        self.error, self._job = message, None
        self._ended()

    def _progressed(self, done: int, total: int) -> None:
        self.progress = (done, total)
        self._advanced()
