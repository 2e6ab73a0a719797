"""The different strings of a forest, lazily, cheapest first."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import count
from typing import TypeVar

from pcru_studio.engine.errors import LimitError
from .kbest import KBest
from .packed import MAX_TREE, Edge, Forest

_Word = TypeVar("_Word", bound=Hashable)


def yields(
    forest: Forest,
    template: Callable[[int], Sequence[_Word | None]],
    cost: Callable[[int], float] | None = None,
) -> Iterator[tuple[_Word, ...]]:
    """The strings of a forest whose loops all cost something. Templates have None for each child.

    Without `cost`, a label costs the number of its words.
    """

    def length(label: int) -> int:
        return sum(word is not None for word in template(label))

    def spell(edge: Edge, children: Sequence[tuple[_Word, ...]]) -> tuple[_Word, ...]:
        below = iter(children)
        words: list[_Word] = []
        for word in template(edge[0]):
            words += next(below) if word is None else (word,)
            if len(words) > MAX_TREE:
                raise LimitError(f"The text is over the limit of {MAX_TREE:,} words.")
        return tuple(words)

    search = KBest(forest, cost or length, spell)
    for rank in count():
        if (found := search.at(rank)) is None:
            return
        yield found[1]
