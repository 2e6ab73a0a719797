"""Treebanking a corpus, in parts."""

import pickle
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from pcru_studio.engine.model.context.tracing import Tracer
from pcru_studio.engine.progress import Progress
from pcru_studio.engine.systems.registry import uses_rules
from pcru_studio.engine.treebank.parse import STATUS_NAMES, Summary
from pcru_studio.engine.treebank.refresh import Keeper
from pcru_studio.engine.treebank.treebanker import Treebanker
from pcru_studio.project.project_file import ModelEntry
from pcru_studio.workspace.runtime.garbage import collected_later
from .checking import GrammarFiles, load
from .corpora import CorpusTable

FEWEST_PART_ROWS = 400  # a smaller part is not worth a process of its own
MOST_PART_ROWS = 10_000  # so that no process holds much of a large corpus
MOST_KEPT_ROWS = 50_000  # of a larger corpus, only the summaries are kept


class Kept(NamedTuple):
    """What is kept of each row beside its summary."""

    rules: bool = False
    traces: bool = False

    @classmethod
    def of(cls, table: CorpusTable, settings: ModelEntry) -> "Kept":
        fits = len(table) <= MOST_KEPT_ROWS
        in_context = settings.decision_maker == "context" and settings.estimator == "equal"
        return cls(fits, fits and in_context and uses_rules(settings.system))

    def keeper(self, parser: Treebanker, raw: bool) -> Keeper:
        return (Tracer if self.traces else Keeper)(parser, raw, keeps_rules=self.rules)


@dataclass(eq=False)
class RuleRows(Mapping[str, Sequence[int]]):
    """The rows that use each rule. To join every rule's at once would block the window."""

    parts: list[dict[str, "array[int]"]] = field(default_factory=list)

    def __getitem__(self, rule: str) -> Sequence[int]:
        if not (found := [part[rule] for part in self.parts if rule in part]):
            raise KeyError(rule)
        return array("I", b"".join(found))

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys(rule for part in self.parts for rule in part))

    def __len__(self) -> int:
        return sum(1 for _ in self)


@dataclass(eq=False)
class Coverage:
    files: GrammarFiles
    raw: bool
    statuses: list[str] = field(default_factory=list)
    derivations: list[int] = field(default_factory=list)
    rows: dict[str, "array[int]"] = field(default_factory=dict)  # by status
    uses: RuleRows = field(default_factory=RuleRows)
    pickled: list[bytes] = field(default_factory=list)  # summaries, which only jobs unpickle

    @property
    def share(self) -> float:
        return len(self.rows["full"]) / len(self.statuses)

    def summaries(self) -> list[Summary]:
        return [summary for part in self.pickled for summary in pickle.loads(part)]


def part_bounds(rows: int, processes: int) -> list[tuple[int, int]]:
    """Where each job's share of some rows starts and stops."""
    parts = max(min(processes, rows // FEWEST_PART_ROWS), ceil(rows / MOST_PART_ROWS), 1)
    return list(pairwise(rows * part // parts for part in range(parts + 1)))


def split(
    files: GrammarFiles,
    table: CorpusTable,
    raw: bool,
    processes: int,
    last: Coverage | None,
    kept: Kept,
) -> list[tuple[GrammarFiles, CorpusTable, int, Coverage, Kept]]:
    """The arguments of each `treebank_part`. `last` is this corpus's coverage before an edit."""
    cuts = part_bounds(len(table), processes)
    before = [Coverage(files, raw)] * len(cuts)
    if last and last.raw == raw:
        before = [Coverage(last.files, raw, pickled=[part]) for part in last.pickled]
    return [
        (files, table.part(start, stop), start, known, kept)
        for (start, stop), known in zip(cuts, before, strict=True)
    ]


def treebank_part(
    files: GrammarFiles,
    table: CorpusTable,
    first: int,
    before: Coverage,
    kept: Kept,
    progress: Progress,
) -> Coverage:
    """Treebank part of a corpus, whose rows are numbered from `first`."""
    parser, rows, raw = treebanker(files), table.corpus().rows, before.raw
    keeper = kept.keeper(parser, raw)
    # A large corpus has many parts in a row, whose garbage would pile up.
    with collected_later() if kept.rules else nullcontext():
        if known := before.summaries():
            summaries = keeper.refresh(load(before.files), rows, known, progress)
        else:
            summaries = keeper.summaries(rows, progress)
    uses: defaultdict[str, array[int]] = defaultdict(lambda: array("I"))
    rules = parser.grammar.rules
    for row, summary in enumerate(summaries, first):
        for text in {rules[rule].text for rule in summary.counts}:
            uses[text].append(row)
    return Coverage(
        files,
        raw,
        [summary.status for summary in summaries],
        [summary.derivations for summary in summaries],
        by_status(enumerate(summaries, first)),
        RuleRows([dict(uses)]),
        [pickle.dumps(summaries)],
    )


def join(parts: Sequence[Coverage]) -> Coverage:
    whole = Coverage(parts[0].files, parts[0].raw)
    for part in parts:
        whole.statuses += part.statuses
        whole.derivations += part.derivations
        whole.pickled += part.pickled
        for status, rows in part.rows.items():
            whole.rows.setdefault(status, array("I")).extend(rows)
        whole.uses.parts += part.uses.parts
    return whole


def by_status(summaries: Iterable[tuple[int, Summary]]) -> dict[str, "array[int]"]:
    found = {status: array("I") for status in STATUS_NAMES}
    for row, summary in summaries:
        found[summary.status].append(row)
    return found


@lru_cache(maxsize=1)
def treebanker(files: GrammarFiles) -> Treebanker:
    return Treebanker(load(files))
