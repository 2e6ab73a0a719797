"""Keeping Python's cycle collector out of work that makes many objects and no cycles."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def uncollected() -> Iterator[None]:
    """Pause the collector. With a large grammar, it would take longer than the parsing does."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@contextmanager
def collected_once() -> Iterator[None]:
    """As `uncollected`, for work whose results stay, so that many are searched once, not twice."""
    may_collect = gc.isenabled()
    with uncollected():
        yield
        youngest, middle, _ = gc.get_threshold()
        if may_collect and gc.get_count()[0] > youngest * middle > 0:
            gc.collect(1)  # as the collector would have by now


@contextmanager
def seldom_collected() -> Iterator[None]:
    """Collect less often. Forests are many small objects, and only discarded goals have cycles."""
    before = gc.get_threshold()
    gc.set_threshold(200_000, 50, 100)
    try:
        yield
    finally:
        gc.set_threshold(*before)
