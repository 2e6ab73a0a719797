"""Collecting a worker's garbage while it is idle, so that no answer waits for that."""

import gc
import multiprocessing
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from pcru_studio.engine.garbage_collection import uncollected

PAUSE, IDLE = 0.05, 1.0  # seconds without a job, before collecting new objects and all of them
MOST_PUT_OFF = 3  # jobs whose garbage may wait at once
_MANY = 30_000  # new objects
_MOST_ROUNDS = 10  # of collecting only new objects

_put_off = _rounds = 0


@contextmanager
def collected_later() -> Iterator[None]:
    """For a job that makes too many objects to go through at a pause."""
    global _put_off
    with uncollected():
        try:
            yield
        finally:
            if multiprocessing.parent_process():
                gc.freeze()
                _put_off += 1


def collect_if_idle(job_comes: Callable[[float], bool]) -> None:
    """`job_comes` waits some seconds for the next job."""
    global _put_off, _rounds
    if gc.get_count()[0] > _MANY and not job_comes(PAUSE):
        gc.collect(0)
        _rounds += 1
    is_due = _put_off or _rounds >= _MOST_ROUNDS
    is_overdue = _put_off >= MOST_PUT_OFF or _rounds >= 3 * _MOST_ROUNDS
    if is_overdue or (is_due and not job_comes(IDLE)):
        gc.unfreeze()
        gc.collect()
        _put_off = _rounds = 0
