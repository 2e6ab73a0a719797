"""Leaving a job's garbage until its worker is idle, so that the answer does not wait for it."""

import gc
import multiprocessing
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from pcru_studio.engine.garbage_collection import uncollected

IDLE = 0.5  # seconds without a job
MOST_JOBS = 3  # whose garbage may wait at once

_waiting = 0


@contextmanager
def collected_later() -> Iterator[None]:
    global _waiting
    with uncollected():
        try:
            yield
        finally:
            if multiprocessing.parent_process():
                gc.freeze()
                _waiting += 1


def collect_if_due(job_comes: Callable[[float], bool]) -> None:
    """`job_comes` waits some seconds for the next job."""
    global _waiting
    if _waiting >= MOST_JOBS or (_waiting and not job_comes(IDLE)):
        gc.unfreeze()
        gc.collect()
        _waiting = 0
