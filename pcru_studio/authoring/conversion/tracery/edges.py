"""Where Tracery joins two texts that the studio would put a space between."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import regex

from pcru_studio.authoring.conversion.tracery.actions import Choice, Use
from pcru_studio.authoring.conversion.tracery.modifiers import modifier
from pcru_studio.corpus.tokens import UNSPACED
from pcru_studio.expansion.words import Word, write

# An end of a text takes no space, or none beside its like, or always takes one.
_JOINS, _UNSPACED, _SPACED = range(3)


class Edges(NamedTuple):
    """The worst case over the texts of a symbol."""

    start: int = _JOINS
    end: int = _JOINS
    empty: bool = False

    def runs_into(self, following: "Edges") -> bool:
        return _JOINS not in (self.end, following.start) and _SPACED in (self.end, following.start)

    def modified(self, name: str) -> "Edges":
        change = modifier(name)
        if change is None or not change.apply(""):
            return self
        start = _SPACED if self.empty or change.reach == "first" else self.start
        return Edges(start, _SPACED if self.empty or change.reach == "last" else self.end)


@lru_cache(maxsize=1 << 14)
def edges_of(text: str) -> Edges:
    def kind(letter: str, *pair: str) -> int:
        if write([Word((word,)) for word in pair], ())[0] == "".join(pair):
            return _JOINS
        return _UNSPACED if regex.match(f"[{UNSPACED}]", letter) else _SPACED

    if not text:
        return Edges(empty=True)
    # The studio cannot tell from one text whether a straight quotation mark opens or closes.
    end = _SPACED if text[-1] == '"' else kind(text[-1], text, "x")
    return Edges(kind(text[0], "x", text), end)


def sequence(parts: Iterable[Edges]) -> Edges:
    start, end, empty = Edges(empty=True)
    for part in parts:
        start = max(start, part.start) if empty else start
        end = max(end, part.end) if part.empty else part.end
        empty = empty and part.empty
    return Edges(start, end, empty)


def symbol_edges(choices: dict[str, list[Choice]]) -> dict[str, Edges]:
    found = dict.fromkeys(choices, Edges())

    def of(part: str | Use) -> Edges:
        if isinstance(part, str):
            return edges_of(part)
        edges = found[part.symbol]
        for name in part.modifiers:
            edges = edges.modified(name)
        return edges

    users = defaultdict(list)
    for symbol, each in choices.items():
        for used in {p.symbol for choice in each for p in choice.parts if isinstance(p, Use)}:
            users[used].append(symbol)
    pending = dict.fromkeys(choices)
    while pending:
        symbol, _ = pending.popitem()
        cases = [found[symbol], *(sequence(map(of, choice.parts)) for choice in choices[symbol])]
        starts, ends, empties = zip(*cases, strict=True)
        if (worst := Edges(max(starts), max(ends), any(empties))) != found[symbol]:
            found[symbol] = worst
            pending |= dict.fromkeys(users[symbol])
    return found
