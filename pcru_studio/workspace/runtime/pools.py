"""The session's processes, kept apart so that no job that is awaited queues behind a long one."""

import sys
from importlib import import_module
from typing import NamedTuple

from pcru_studio.engine.processes import cores
from .workers import Job, Pool, Post

MOST_PROCESSES = 4  # that share one job
_SWITCH_INTERVAL = 0.0005  # seconds, a tenth of the usual
_SPARE = 2  # for the pages that are opened while an evaluation runs


class Pools(NamedTuple):
    """Each gives way to those before it."""

    editing: Pool  # loading the rules, and the texts on show
    reading: Pool  # corpora. Reading cannot be cancelled, so the next has a process of its own
    short_jobs: Pool
    learning: Pool  # treebanking, training and writing every text
    long_jobs: Pool  # that follow every edit: guarantees, lengths and the checks against data
    experiments: Pool  # that the user asks for, which may take minutes

    @classmethod
    def start(cls, post: Post) -> "Pools":
        """A process starts at its first job."""
        # The window gives up the GIL at each call into Qt, and a pool's thread may be pickling.
        sys.setswitchinterval(_SWITCH_INTERVAL)
        size = min(cores(), MOST_PROCESSES)
        return cls(
            editing := Pool(post, niceness=0),
            Pool(post, 2, niceness=0),
            Pool(post, niceness=5, after=editing),
            Pool(post, size, niceness=5, after=editing),
            Pool(post, 3, niceness=12, after=editing),
            Pool(post, size + _SPARE, niceness=12),
        )

    def warm_up(self) -> None:
        """Start the processes that opening a project or a corpus waits for."""
        for pool, module in (self.reading, "corpora"), (self.editing, "generation"):
            pool.submit(Job(_import, (module,), _ignore, _ignore))


def _import(module: str) -> None:
    import_module(f"pcru_studio.workspace.jobs.{module}")


def _ignore(answer: object) -> None:
    pass
