"""A value that a job computes, together with the stamp of what it was computed from."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from operator import itemgetter
from typing import Any, Generic, NamedTuple, TypeVar

from .workers import Job, Pool

T = TypeVar("T")

MOST_REMEMBERED = 3  # earlier values, so that undoing an edit computes nothing


class _Request(NamedTuple):
    function: Callable[..., Any]
    split: Callable[[], Sequence[tuple[Any, ...]]]
    join: Callable[[list[Any]], Any]
    basis: Any
    remembers: bool


class Result(Generic[T]):
    """A job's latest value. The newest request wins, and the last good value stays until replaced.

    A stamp holds the hashes and settings that decide the value. The value is `current` when its
    stamp is that of the newest request.
    """

    def __init__(
        self, activity: str, pool: Pool, ended: Callable[[], None], advanced: Callable[[], None]
    ) -> None:
        self.activity = activity  # what the status bar says while the job runs
        self.value: T | None = None
        self.error = ""  # why the wanted value could not be had
        self.basis: Any = None  # what the request that gave the value was told to keep with it
        self.pool = pool
        self._ended = ended
        self._advanced = advanced
        self._stamp: Hashable = None
        self._wanted: Hashable = None
        self._request: _Request | None = None
        self._earlier: dict[Hashable, tuple[T, Any]] = {}  # with their bases, the latest last
        self._jobs: list[Job] = []
        self._answers: dict[int, Any] = {}
        self._steps: dict[int, tuple[int, int]] = {}

    @property
    def current(self) -> bool:
        return self.value is not None and self._stamp == self._wanted

    @property
    def current_value(self) -> T | None:
        return self.value if self.current else None

    @property
    def running(self) -> bool:
        return bool(self._jobs)

    @property
    def progress(self) -> tuple[int, int]:
        """Steps done and their total, which is 0 until every part has reported."""
        if len(self._steps.keys() | self._answers.keys()) < len(self._jobs):
            return 0, 0
        done = sum(step[part in self._answers] for part, step in self._steps.items())
        return done, sum(total for _, total in self._steps.values())

    @property
    def halted(self) -> bool:
        """Whether the value is wanted, but its job was cancelled or never started."""
        return self._request is not None and not (self.current or self.running or self.error)

    def want(
        self,
        stamp: Hashable,
        function: Callable[..., T],
        *arguments: Any,
        start: bool = True,
        basis: Any = None,
        remembers: bool = False,
    ) -> None:
        """Ask for `function(*arguments)`, unless a request with this stamp is the latest."""
        self.want_parts(
            stamp,
            function,
            lambda: [arguments],
            itemgetter(0),
            start=start,
            basis=basis,
            remembers=remembers,
        )

    def want_parts(
        self,
        stamp: Hashable,
        function: Callable[..., Any],
        split: Callable[[], Sequence[tuple[Any, ...]]],
        join: Callable[[list[Any]], T],
        *,
        start: bool = True,
        basis: Any = None,
        remembers: bool = False,
    ) -> None:
        """Run a function on several sets of arguments at once. `split` and `join` must be quick.

        If it `remembers`, the value is kept for a while after it is replaced.
        """
        if stamp == self._wanted:
            return
        self.mark_stale()
        self._wanted, self._request = stamp, _Request(function, split, join, basis, remembers)
        if stamp in self._earlier:
            self._take(*self._earlier[stamp])
        if start and not self.current:
            self.start()

    def has(self, stamp: Hashable) -> bool:
        """Whether a request with this stamp would need no job."""
        return (self.value is not None and stamp == self._stamp) or stamp in self._earlier

    def keep(self, stamp: Hashable) -> None:
        """Leave alone a value or a job with this stamp, and start no other."""
        if stamp != self._wanted:
            self.mark_stale()

    def start(self) -> None:
        """Run the latest request, even if it was cancelled, failed or has been answered."""
        if self._request is None:
            return
        self.cancel()
        self.error = ""
        for part, arguments in enumerate(self._request.split()):
            done, progressed = partial(self._done, part), partial(self._progressed, part)
            self._jobs.append(
                Job(self._request.function, arguments, done, self._failed, progressed)
            )
            self.pool.submit(self._jobs[-1])

    def cancel(self) -> None:
        for job in self._jobs:
            job.cancel()
        self._jobs, self._answers, self._steps = [], {}, {}

    def mark_stale(self) -> None:
        """Mark the result stale without recomputing it."""
        self.cancel()
        self._wanted, self._request, self.error = None, None, ""

    def clear(self) -> None:
        self.mark_stale()
        self.value = self._stamp = self.basis = None
        self._earlier.clear()

    def _done(self, part: int, answer: Any) -> None:
        self._answers[part] = answer
        if self._request and len(self._answers) == len(self._jobs):
            answers = [self._answers[part] for part in range(len(self._jobs))]
            self._take(self._request.join(answers), self._request.basis)
            self.cancel()
            self._ended()

    def _take(self, value: T, basis: Any) -> None:
        self.value, self.basis, self._stamp = value, basis, self._wanted
        if self._request and self._request.remembers:
            self._earlier.pop(self._stamp, None)
            self._earlier[self._stamp] = value, basis
            if len(self._earlier) > MOST_REMEMBERED + 1:
                del self._earlier[next(iter(self._earlier))]

    def _failed(self, message: str) -> None:
        self.error = message
        self.cancel()
        self._ended()

    def _progressed(self, part: int, done: int, total: int) -> None:
        self._steps[part] = (done, total)
        self._advanced()
