"""The different strings of a forest, lazily, shortest first."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import count
from typing import TypeVar

from pcru_studio.engine.errors import LimitError
from .kbest import KBest
from .packed import MAX_TREE, Edge, Forest

_Word = TypeVar("_Word", bound=Hashable)


def yields(
    forest: Forest, template: Callable[[int], Sequence[_Word | None]]
) -> Iterator[tuple[_Word, ...]]:
    """The strings of a forest whose loops all add a word. Templates have None for each child."""

    def spell(edge: Edge, children: Sequence[tuple[_Word, ...]]) -> tuple[_Word, ...]:
        below = iter(children)
        words: list[_Word] = []
        for word in template(edge[0]):
            words += next(below) if word is None else (word,)
            if len(words) > MAX_TREE:
                raise LimitError(f"The text is over the limit of {MAX_TREE:,} words.")
        return tuple(words)

    search = KBest(forest, lambda label: sum(w is not None for w in template(label)), spell)
    for rank in count():
        if (found := search.at(rank)) is None:
            return
        yield found[1]
