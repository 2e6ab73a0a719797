"""Parsing rows for training: each with the rival rules at its choices, on every core if asked."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import cache

from pcru_studio.engine.corpus.groups import by_input
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.garbage_collection import seldom_collected
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.processes import cores
from pcru_studio.engine.progress import Progress, Stages, no_progress
from pcru_studio.engine.treebank.parse import Parse, Summary
from pcru_studio.engine.treebank.pool import MAX_PROCESSES, worker_pool, worker_treebanker
from pcru_studio.engine.treebank.treebanker import Treebanker, inputs_together
from .context.tracing import Tracer

MAX_FAILED = 2_000  # rows with no full derivation, which teach little and parse slowly

_ROWS_PER_PROCESS = 1_000  # fewer do not repay starting one
_BATCH = 100


def parses(
    tracer: Tracer, rows: Sequence[Row], progress: Progress = no_progress
) -> Iterator[tuple[Row, Parse]]:
    """In the order of `inputs_together`."""
    for done, row in enumerate(inputs_together(rows)):
        progress(done, len(rows))
        yield row, tracer.treebanker.parse(row, raw=tracer.raw)


def observe(
    grammar: Grammar,
    rows: Sequence[Row],
    raw: bool,
    progress: Progress,
    known: Sequence[Summary] = (),
    *,
    in_parallel: bool = False,
) -> list[Summary]:
    """The first rows' summaries, with traces. The rows must be in the order of `inputs_together`.

    If the `known` summaries of the rows have traces, nothing is parsed.
    """
    batches: list[list[Row]] = [[]]
    for group in by_input(rows):
        batches += [[]] if len(batches[-1]) >= _BATCH else []
        batches[-1] += group
    summaries, failed = list[Summary](), 0
    processes = min(cores(), MAX_PROCESSES, len(rows) // _ROWS_PER_PROCESS) if in_parallel else 1
    with ExitStack() as stack:
        results: Iterator[list[Summary]]
        if known and all(summary.trace for summary in known):
            each = iter(known)
            results = ([next(each) for _ in batch] for batch in batches)
        elif processes > 1:
            pool = stack.enter_context(worker_pool(grammar, processes))
            results = pool.map(_in_worker, batches, [raw] * len(batches))
        else:
            tracer = Tracer(Treebanker(grammar), raw, keeps_rules=False)
            stages = Stages(progress, len(batches))
            results = (tracer.summaries(batch, stages.next()) for batch in batches)
        for own in results:
            summaries += own
            if processes > 1:
                progress(len(summaries), len(rows))
            if (failed := failed + sum(each.status != "full" for each in own)) >= MAX_FAILED:
                break
    return summaries


@seldom_collected()
def _in_worker(rows: Sequence[Row], raw: bool) -> list[Summary]:
    return _worker_tracer(raw).summaries(rows)


@cache
def _worker_tracer(raw: bool) -> Tracer:
    return Tracer(worker_treebanker(), raw, keeps_rules=False)
