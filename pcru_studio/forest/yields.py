"""The different strings of a forest, lazily, shortest first."""

import heapq
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Generic, TypeVar

from pcru_studio.errors import LimitError
from pcru_studio.forest.best import cheapest
from pcru_studio.forest.packed import MAX_TREE, Forest
from pcru_studio.forest.trampoline import Call, run

_Word = TypeVar("_Word", bound=Hashable)
_Candidate = tuple[int, int, tuple[int, ...]]  # a length, an edge, and the rank of each child


def yields(
    forest: Forest, template: Callable[[int], Sequence[_Word | None]]
) -> Iterator[tuple[_Word, ...]]:
    """A label's template is its words, with None for each child. No loop may add nothing.

    This is Huang and Chiang's lazy k-best search, keeping only new strings at each node.
    """
    search = _Search(forest, template)
    for rank in count():
        if not run(search.reach(forest.root, rank)):
            return
        yield search.lists[forest.root].found[rank]


@dataclass
class _List(Generic[_Word]):
    found: list[tuple[_Word, ...]] = field(default_factory=list)
    seen: set[tuple[_Word, ...]] = field(default_factory=set)
    queue: list[_Candidate] = field(default_factory=list)
    taken: _Candidate | None = None  # its successors are not in the queue yet


class _Search(Generic[_Word]):
    def __init__(self, forest: Forest, template: Callable[[int], Sequence[_Word | None]]) -> None:
        self.lists: dict[int, _List[_Word]] = {}
        self._forest = forest
        self._template = template
        self._shortest, _ = cheapest(forest, self._own_length)

    def reach(self, node: int, rank: int) -> Call[bool]:
        """Find the node's string at a rank, if it has that many."""
        own = self.lists.get(node) or self._begin(node)
        edges = self._forest.edges[node]
        while len(own.found) <= rank:
            if own.taken:
                (length, index, ranks), own.taken = own.taken, None
                for position, tail in reversed(list(enumerate(edges[index][1]))):
                    at = ranks[position]
                    if (yield self.reach(tail, at + 1)):
                        strings = self.lists[tail].found
                        longer = length + len(strings[at + 1]) - len(strings[at])
                        moved = (*ranks[:position], at + 1, *ranks[position + 1 :])
                        heapq.heappush(own.queue, (longer, index, moved))
                    if at:  # so that each set of ranks has one predecessor
                        break
            if not own.queue:
                return False
            candidate = heapq.heappop(own.queue)
            length, index, ranks = candidate
            if length > MAX_TREE:
                raise LimitError(f"The text is over the limit of {MAX_TREE:,} words.")
            label, tails = edges[index]
            for tail, at in zip(tails, ranks, strict=True):
                if not at:
                    yield self.reach(tail, 0)
            below = (self.lists[tail].found[at] for tail, at in zip(tails, ranks, strict=True))
            words: list[_Word] = []
            for word in self._template(label):
                words += next(below) if word is None else (word,)
            if (string := tuple(words)) not in own.seen:
                own.seen.add(string)
                own.found.append(string)
            own.taken = candidate
        return True

    def _begin(self, node: int) -> _List[_Word]:
        own = self.lists[node] = _List()
        for index, (label, tails) in enumerate(self._forest.edges[node]):
            length = self._own_length(label) + sum(self._shortest[tail] for tail in tails)
            own.queue.append((int(min(length, MAX_TREE + 1)), index, (0,) * len(tails)))
        heapq.heapify(own.queue)
        return own

    def _own_length(self, label: int) -> int:
        return sum(word is not None for word in self._template(label))
