"""Treebanking a corpus, and drawing one derivation of one row."""

import pickle
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from pcru_studio.corpus.rows import Row
from pcru_studio.errors import PcruError
from pcru_studio.grammar.base_generator import Grammar
from pcru_studio.progress import Progress
from pcru_studio.treebank.parse import Parse, Summary
from pcru_studio.treebank.treebanker import Treebanker
from pcru_studio.workspace.jobs.checking import GrammarFiles, load
from pcru_studio.workspace.jobs.corpora import CorpusTable

Stretch = tuple[int, int]  # of characters
STATUS_NAMES = {"full": "Full", "partial": "Partial", "none": "Failed"}
LEAST_PART = 400  # rows that repay a process of their own


@dataclass(eq=False)
class Coverage:
    statuses: list[str] = field(default_factory=list)
    derivations: list[int] = field(default_factory=list)
    rows: dict[str, list[int]] = field(default_factory=dict)  # by status
    uses: dict[str, "array[int]"] = field(default_factory=dict)  # the rows that use each rule
    packed: list[bytes] = field(default_factory=list)  # summaries, which only another job unpacks

    @property
    def share(self) -> float:
        return len(self.rows["full"]) / len(self.statuses)

    def summaries(self) -> list[Summary]:
        return [summary for part in self.packed for summary in pickle.loads(part)]


@dataclass(frozen=True)
class Node:
    """A constituent or a word. Nodes come in preorder, and the parent of a root is -1."""

    kind: Literal["symbol", "word", "uncovered"]
    name: str
    label: str  # with its arguments
    parent: int
    stretch: Stretch | None  # None for a constituent that has no words
    rule: str | None = None

    @property
    def arguments(self) -> str:
        return self.label[self.label.find("(") :] if self.rule and "(" in self.label else ""


@dataclass(frozen=True)
class Sentence:
    """A row with one of its derivations, full or partial."""

    text: str
    status: str
    trees: int
    rank: int
    problem: str
    form: str  # what it was parsed against; empty for raw text
    nodes: tuple[Node, ...]

    @property
    def words(self) -> list[Node]:
        return [node for node in self.nodes if node.kind != "symbol"]

    @property
    def tokens(self) -> list[Stretch]:
        return [word.stretch for word in self.words if word.stretch]

    @property
    def covered(self) -> list[bool]:
        return [word.kind == "word" for word in self.words]

    def node_over(self, word: int) -> int:
        """The constituent whose rule gave a word or, with none, the word's own node."""
        return self.constituent([n for n, node in enumerate(self.nodes) if not node.rule][word])

    def constituent(self, number: int) -> int:
        node = self.nodes[number]
        return number if node.rule or node.parent < 0 else node.parent


def split(
    files: GrammarFiles, table: CorpusTable, raw: bool, most: int
) -> list[tuple[GrammarFiles, CorpusTable, int, bool]]:
    """The arguments of `cover` for up to `most` processes."""
    parts = max(1, min(most, len(table) // LEAST_PART))
    cuts = pairwise(len(table) * part // parts for part in range(parts + 1))
    return [(files, table.part(start, stop), start, raw) for start, stop in cuts]


def cover(
    files: GrammarFiles, table: CorpusTable, first: int, raw: bool, progress: Progress
) -> Coverage:
    """Treebank part of a corpus, whose rows are numbered from `first`."""
    treebanker = _treebanker(files)
    summaries = treebanker.summaries(table.corpus().rows, raw=raw, progress=progress)
    uses: defaultdict[str, array[int]] = defaultdict(lambda: array("I"))
    rules = treebanker.grammar.rules
    for row, summary in enumerate(summaries, first):
        for text in {rules[rule].text for rule in summary.counts}:
            uses[text].append(row)
    return Coverage(
        [summary.status for summary in summaries],
        [summary.derivations for summary in summaries],
        by_status(enumerate(summaries, first)),
        dict(uses),
        [pickle.dumps(summaries)],
    )


def join(parts: Sequence[Coverage]) -> Coverage:
    whole = Coverage()
    for part in parts:
        whole.statuses += part.statuses
        whole.derivations += part.derivations
        whole.packed += part.packed
        for status, rows in part.rows.items():
            whole.rows.setdefault(status, []).extend(rows)
        for rule, users in part.uses.items():
            whole.uses.setdefault(rule, array("I")).extend(users)
    return whole


def by_status(summaries: Iterable[tuple[int, Summary]]) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {status: [] for status in STATUS_NAMES}
    for row, summary in summaries:
        found[summary.status].append(row)
    return found


def parse(files: GrammarFiles, row: Row, raw: bool, rank: int, progress: Progress) -> Sentence:
    treebanker = _treebanker(files)
    parsed = treebanker.parse(row, raw=raw)
    rank = max(0, min(rank, parsed.trees - 1))
    form = ""
    if not raw and treebanker.forms.has_input(row):
        with suppress(PcruError):  # the parse has the same problem, and reports it
            form = str(treebanker.forms.of_row(row))
    nodes = tuple(_nodes(treebanker.grammar, parsed, rank))
    return Sentence(row.text, parsed.status, parsed.trees, rank, parsed.problem, form, nodes)


@lru_cache(maxsize=1)
def _treebanker(files: GrammarFiles) -> Treebanker:
    return Treebanker(load(files))


def _nodes(grammar: Grammar, parsed: Parse, rank: int) -> list[Node]:
    """The constituents, with each word put in its place under the one whose rule gave it."""
    tokens, tree = parsed.tokens, parsed.tree(rank) if parsed.trees else []
    nodes: list[Node] = []
    places: dict[int | None, int] = {None: -1}
    done = 0

    def add_words(parent: int | None, end: int) -> None:
        nonlocal done
        loose = parent is None and parsed.status != "full"
        for start, stop, text in tokens[done:end]:
            nodes.append(
                Node("uncovered" if loose else "word", text, text, places[parent], (start, stop))
            )
        done = max(done, end)

    unfinished: list[int] = []
    for number, part in enumerate(tree):
        while unfinished and unfinished[-1] != part.parent:
            add_words(unfinished[-1], tree[unfinished.pop()].end)
        add_words(part.parent, part.start)
        worded = part.start < part.end
        stretch = (tokens[part.start].start, tokens[part.end - 1].end) if worded else None
        rule = grammar.rules[part.rule].text
        places[number] = len(nodes)
        nodes.append(Node("symbol", part.relation, part.symbol, places[part.parent], stretch, rule))
        unfinished.append(number)
    for number in reversed(unfinished):
        add_words(number, tree[number].end)
    add_words(None, len(tokens))
    return nodes
