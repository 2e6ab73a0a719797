"""Parsing rows for training: each with the rival rules at its choices, on every core if asked."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import ExitStack

from pcru_studio.engine.corpus.groups import by_input, input_key
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.expansion.data_use import DataUse
from pcru_studio.engine.garbage_collection import seldom_collected
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.processes import cores
from pcru_studio.engine.progress import Progress, Stages, no_progress
from pcru_studio.engine.treebank.parse import Parse, Summary
from pcru_studio.engine.treebank.pool import MAX_PROCESSES, worker_pool, worker_treebanker
from pcru_studio.engine.treebank.treebanker import Treebanker
from .context.observations import Choices, Inputs, Observations, equal_sample
from .context.value_features import ValueFeatures
from .rivals import Rivals

MAX_FAILED = 2_000  # rows with no full derivation, which teach little and parse slowly

_Batch = tuple[list[Summary], Inputs, Choices]

_ROWS_PER_PROCESS = 1_000  # fewer do not repay starting one
_BATCH = 100


def parses(
    treebanker: Treebanker, rows: Sequence[Row], raw: bool, progress: Progress = no_progress
) -> Iterator[tuple[Parse, Rivals]]:
    """In the order of `inputs_together`."""
    done, line = 0, treebanker.grammar.input
    for group in by_input(rows):
        known: dict[Hashable, Rivals] = {}
        for row in group:
            progress(done, len(rows))
            done += 1
            parse = treebanker.parse(row, raw=raw)
            if (key := input_key(row, line)) not in known:
                # The parser has just expanded this input, and the two share that work.
                expander = treebanker.goals.otherwise.expander
                known[key] = Rivals(expander, expander.matcher, row, raw=raw)
            yield parse, known[key]


def observe(
    grammar: Grammar, rows: Sequence[Row], raw: bool, progress: Progress, *, in_parallel: bool
) -> tuple[list[Summary], Observations]:
    """The first rows' summaries and choices. The rows must be in the order of `inputs_together`."""
    batches: list[list[Row]] = [[]]
    for group in by_input(rows):
        batches += [[]] if len(batches[-1]) >= _BATCH else []
        batches[-1] += group
    summaries, observations = list[Summary](), Observations(ValueFeatures(DataUse(grammar)))
    processes = min(cores(), MAX_PROCESSES, len(rows) // _ROWS_PER_PROCESS) if in_parallel else 1
    with ExitStack() as stack:
        if processes > 1:
            pool = stack.enter_context(worker_pool(grammar, processes))
            results = pool.map(_in_worker, batches, [raw] * len(batches))
        else:
            treebanker = Treebanker(grammar)
            stages = Stages(progress, len(batches))
            results = (_observed(treebanker, each, raw, stages.next()) for each in batches)
        for own, inputs, choices in results:
            summaries += own
            observations.extend(inputs, choices)
            if processes > 1:
                progress(len(summaries), len(rows))
            if sum(each.status != "full" for each in summaries) >= MAX_FAILED:
                break
    return summaries, observations


def _observed(
    treebanker: Treebanker, rows: Sequence[Row], raw: bool, progress: Progress = no_progress
) -> _Batch:
    summaries, observations = [], Observations(ValueFeatures(treebanker.matcher.use))
    for parse, rivals in parses(treebanker, rows, raw, progress):
        summaries.append(parse.summary())
        observations.add(parse, rivals, equal_sample(parse))
    return summaries, observations.inputs, observations.choices


@seldom_collected()
def _in_worker(rows: Sequence[Row], raw: bool) -> _Batch:
    return _observed(worker_treebanker(), rows, raw)
