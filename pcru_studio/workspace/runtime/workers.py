"""Worker processes. Python work on a thread would stall the window, so every job runs in one.

A job is a module-level function of plain data. A parameter `progress` gets a `Progress` callback.
"""

import io
import logging
import math
import multiprocessing
import os
import pickle
import sys
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from inspect import signature
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.garbage_collection import seldom_collected
from pcru_studio.engine.processes import begin_worker
from pcru_studio.engine.progress import Cancelled, Progress, no_progress
from .faults import log_fault
from .garbage import collect_if_idle

Post = Callable[[Callable[[], None]], None]
"""Called on any thread; runs its argument, soon, on the thread that owns the session."""

POLL_INTERVAL = 0.05  # seconds between reports of progress, and checks for a cancellation
GRACE_PERIOD = 1.0  # seconds that a cancelled job has to stop before its process is ended
MOST_WAIT = 0.2  # seconds that a job gives way for
BETWEEN_JOBS = 0.03  # seconds in which one job's answer may lead to the next
DIED = "The background process stopped unexpectedly, perhaps for lack of memory."

_log = logging.getLogger(__name__)


@dataclass(eq=False)
class Job:
    """A call to run. Exactly one of `done` and `failed` is called, unless it is cancelled first."""

    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    done: Callable[[Any], None]
    failed: Callable[[str], None]
    progress: Progress = no_progress
    cancelled: bool = field(default=False, init=False)

    def __str__(self) -> str:
        return f"{self.function.__module__}.{getattr(self.function, '__name__', 'job')}"

    def cancel(self) -> None:
        self.cancelled = True


class Pool:
    """Runs jobs in order of arrival on up to `size` processes, which stay warm between jobs."""

    def __init__(
        self, post: Post, size: int = 1, niceness: int = 10, after: "Pool | None" = None
    ) -> None:
        """`niceness` is how readily its processes give way to the window.

        A job waits a moment for those of the pool that it comes `after`, to leave them the cores.
        """
        self._after = after
        self._busy_until = 0.0
        self.size = size
        self._post = post
        self._idle = set(range(size))
        self._waiting: list[Job] = []
        self._closed = False
        self._wake = threading.Condition()
        self._workers = [_Worker(niceness) for _ in range(size)]
        self._threads = [
            threading.Thread(target=self._drive, args=(number,), daemon=True)
            for number in range(size)
        ]
        for thread in self._threads:
            thread.start()

    def submit(self, job: Job) -> None:
        with self._wake:
            self._waiting = [other for other in self._waiting if not other.cancelled]
            self._waiting.append(job)
            self._busy_until = math.inf
            self._wake.notify_all()

    def close(self) -> None:
        """End every process, whatever it is doing. No callback follows."""
        with self._wake:
            self._closed = True
            self._wake.notify_all()
        for worker in self._workers:
            if process := worker.process:
                process.kill()
        for thread in self._threads:
            thread.join()

    def _drive(self, number: int) -> None:
        worker = self._workers[number]
        while job := self._next(number):
            self._give_way()
            if not job.cancelled:
                self._attempt(worker, job)
        worker.stop()

    def _give_way(self) -> None:
        deadline = time.monotonic() + MOST_WAIT
        while self._after and time.monotonic() < min(deadline, self._after._busy_until):
            time.sleep(0.005)

    def _next(self, number: int) -> Job | None:
        """Wait for a job. The first idle worker takes each, so no process starts needlessly."""
        with self._wake:
            self._idle.add(number)
            if not self._waiting and len(self._idle) == self.size:
                self._busy_until = time.monotonic() + BETWEEN_JOBS
            self._wake.wait_for(
                lambda: self._closed or (self._waiting and number == min(self._idle))
            )
            self._idle.remove(number)
            self._wake.notify_all()
            return None if self._closed else self._waiting.pop(0)

    def _attempt(self, worker: "_Worker", job: Job) -> None:
        # A process may die through no fault of the job, so the job gets one more try in a new one.
        for _ in range(2):
            try:
                return self._run(worker, job)
            except (EOFError, OSError):
                worker.stop()
                if job.cancelled or self._closed:
                    return None
            except Exception as error:  # this thread must live on, for the jobs that follow
                worker.stop()
                return self._fail(job, *_describe(error))
        return self._fail(job, DIED, "")

    def _run(self, worker: "_Worker", job: Job) -> None:
        request = _Frames()
        try:
            pickle.dump((job.function, job.arguments), request)
        except Exception as error:
            return self._fail(job, *_describe(error))
        pipe = worker.start()
        pipe.send_bytes(b"%d" % len(request))
        while request:
            pipe.send_bytes(request.popleft())
        started, deadline = time.monotonic(), None
        while not self._closed:
            if pipe.poll(POLL_INTERVAL):
                kind, *content = _read_answer(pipe.recv_bytes())
                if kind == "failed":
                    self._fail(job, *content)
                elif kind != "cancelled":
                    self._call_back(job, getattr(job, kind), *content)
                if kind != "progress":
                    _log.info("%s: %s after %.2f s", job, kind, time.monotonic() - started)
                    return
            if job.cancelled and deadline is None:
                deadline = time.monotonic() + GRACE_PERIOD
                pipe.send_bytes(b"")
            elif deadline is not None and time.monotonic() > deadline:
                break
        worker.stop()

    def _fail(self, job: Job, message: str, trace: str) -> None:
        where = log_fault(trace) if trace else ""
        self._call_back(job, job.failed, f"{message} {where}".rstrip())

    def _call_back(self, job: Job, callback: Callable[..., None], *content: Any) -> None:
        def deliver() -> None:
            if not (job.cancelled or self._closed):
                callback(*content)

        self._post(deliver)


class _Frames(deque[bytes]):
    """A pickle in its pieces. Pickling holds the GIL, and so would copying them into one.

    Calling Python for each piece lets other threads run.
    """

    def write(self, frame: bytes, /) -> None:
        self.append(frame)


class _YieldingBuffer(io.BytesIO):
    """Lets other threads run between the frames that are unpickled."""

    def read(self, size: int | None = -1, /) -> bytes:
        return super().read(size)


class _Worker:
    """One process and the pipe to it."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self.process: BaseProcess | None = None
        self._pipe: Connection | None = None

    def start(self) -> Connection:
        if self._pipe is None:
            context = multiprocessing.get_context("spawn")
            self._pipe, far_end = context.Pipe()
            with far_end:
                process = context.Process(
                    target=_serve, args=(far_end, self._niceness), daemon=True
                )
                process.start()
            self.process = process
            self._pipe.recv()  # wait for "ready", so that a slow start is not taken for a stuck job
        return self._pipe

    def stop(self) -> None:
        process, pipe = self.process, self._pipe
        self.process = self._pipe = None
        if process:
            process.kill()
            process.join()
        if pipe:
            pipe.close()


@seldom_collected()
def _serve(pipe: Connection, niceness: int) -> None:
    """The main loop of a worker process. An empty message cancels the running job."""
    begin_worker()
    if sys.platform != "win32":
        os.nice(niceness)
    try:
        pipe.send("ready")
        while True:
            if frames := pipe.recv_bytes():
                pieces = (pipe.recv_bytes() for _ in range(int(frames)))
                pipe.send_bytes(_answer(b"".join(pieces), pipe))
            collect_if_idle(pipe.poll)
    except (EOFError, OSError):
        return


def _answer(request: bytes, pipe: Connection) -> bytes:
    """Run a job and pickle its answer. An error in either goes back as text, which pickles."""
    last = time.monotonic()

    def progress(done: int, total: int) -> None:
        nonlocal last
        if (now := time.monotonic()) - last >= POLL_INTERVAL:
            last = now
            if pipe.poll():
                raise Cancelled
            pipe.send(("progress", done, total))

    try:
        function, arguments = pickle.loads(request)
        reports = {"progress": progress} if "progress" in signature(function).parameters else {}
        return pickle.dumps(("done", function(*arguments, **reports)))
    except Cancelled:
        return pickle.dumps(("cancelled",))
    except Exception as error:
        return pickle.dumps(("failed", *_describe(error)))


def _read_answer(message: bytes) -> tuple[Any, ...]:
    try:
        return tuple(pickle.load(_YieldingBuffer(message)))
    except Exception as error:
        return "failed", *_describe(error)


def _describe(error: Exception) -> tuple[str, str]:
    """What to tell the user and, for a fault of the studio's own, the traceback to log."""
    if isinstance(error, PcruError):
        return str(error), ""
    message = f"pCRU Studio met a fault of its own ({type(error).__name__}: {error})."
    return message, "".join(traceback.format_exception(error))
