"""Treebanking a large corpus on every core."""

import multiprocessing
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import LimitError
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.processes import begin_worker, cores
from pcru_studio.engine.progress import Progress, no_progress
from pcru_studio.engine.records.readers import Reader, reader_of, register
from .parse import Summary
from .treebanker import Treebanker, inputs_together

ROWS_PER_PROCESS = 2_500  # fewer do not repay starting one
MAX_PROCESSES = 8  # each keeps its own automaton, so memory grows with them
_BATCH = 250

_treebanker: Treebanker  # of this worker


def summarise(
    grammar: Grammar,
    rows: Sequence[Row],
    *,
    raw: bool = False,
    progress: Progress = no_progress,
    processes: int | None = None,
) -> list[Summary]:
    """As `Treebanker.summaries`, in parallel. By default the rows and cores set `processes`."""
    treebanker = Treebanker(grammar)
    keys = [treebanker.identity(row, raw) for row in rows]
    distinct = {treebanker.identity(row, raw): row for row in inputs_together(rows)}
    processes = processes or min(cores(), MAX_PROCESSES, len(distinct) // ROWS_PER_PROCESS)
    if processes < 2:
        return treebanker.summaries(rows, raw=raw, progress=progress)

    work = list(distinct.values())
    batches = [work[at : at + _BATCH] for at in range(0, len(work), _BATCH)]
    summaries: list[Summary] = []
    with worker_pool(grammar, processes) as pool:
        for batch in pool.map(_summarise, batches, [raw] * len(batches)):
            summaries += batch
            progress(len(summaries), len(work))
    known = dict(zip(distinct, summaries, strict=True))
    return [known[key] for key in keys]


@contextmanager
def worker_pool(grammar: Grammar, processes: int) -> Iterator[ProcessPoolExecutor]:
    """Processes that know the grammar's reader, and never outlive this one."""
    reader = reader_of(grammar.input)
    context = multiprocessing.get_context("spawn")
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(processes, context, _begin, (grammar, reader))
    try:
        yield pool
    except BrokenProcessPool:
        raise LimitError("A process stopped at its work, perhaps for lack of memory.") from None
    except BaseException:
        # Shutting down would wait for the tasks under way, which may take minutes.
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def worker_treebanker() -> Treebanker:
    """That of this process, if it is one of a `worker_pool`."""
    return _treebanker


def _begin(grammar: Grammar, reader: Reader | None) -> None:
    global _treebanker
    begin_worker()
    if reader:
        register(reader)
    _treebanker = Treebanker(grammar)


def _summarise(rows: Sequence[Row], raw: bool) -> list[Summary]:
    return _treebanker.summaries(rows, raw=raw)
