"""Synchronous rules from an aligned tree and text, after WASP⁻¹ (Wong and Mooney 2007).

A constituent can be a gap in a rule if no word within its span is linked to a fact outside it.
Words with no link go to the highest rule that can hold them, as in Galley et al. (2004).
"""

from collections.abc import Iterator, Sequence
from itertools import count, islice
from typing import NamedTuple

from .meaning import Meaning, MeaningNode
from .rules import Aligned, RuleOccurrence

MAX_JOINED = 4  # minimal rules in a composed one
MAX_RULES = 60  # for each constituent of a row, the smallest first


class _Cut(NamedTuple):
    """A constituent that can be a gap, with its words and the nearest such constituents below."""

    node: MeaningNode
    first: int
    last: int  # one past its words
    below: Sequence["_Cut"]


def gap(node: MeaningNode) -> str:
    return f"[{node.label}]"


def is_gap(symbol: str) -> bool:
    return symbol[0] == "[" and symbol[-1] == "]"


def extract(
    meaning: Meaning, aligned: Aligned, joined: int = MAX_JOINED
) -> Iterator[RuleOccurrence]:
    """The minimal rule of each constituent, and those composed of up to `joined` minimal rules."""
    symbols, words, copies, _ = aligned.pair.with_brackets(meaning)
    places, weights = meaning.fact_places, [0.0] * len(symbols)
    for at, weight in zip(places, aligned.symbol_weights, strict=True):
        weights[at] = weight

    def occurrence(cut: _Cut, gaps: Sequence[_Cut]) -> RuleOccurrence:
        source: list[str] = []
        position: dict[int, int] = {}
        at, lexical_source = cut.node.start, 0.0
        for each in (*gaps, None):
            stop = each.node.start if each else cut.node.end
            position.update(zip(range(at, stop + 1), count(len(source)), strict=False))
            source += symbols[at:stop]
            lexical_source += sum(weights[at:stop])
            if each:
                source.append(gap(each.node))
                at = each.node.end
        target: list[str | int] = []
        at, lexical_target = cut.first, 0.0
        for each in (*sorted(gaps, key=lambda each: (each.first, each.last)), None):
            stop = each.first if each else cut.last
            target += [position[copies[j]] if j in copies else words[j] for j in range(at, stop)]
            lexical_target += sum(aligned.word_weights[at:stop])
            if each:
                target.append(position[each.node.start])
                at = each.last
        return RuleOccurrence(tuple(source), tuple(target), lexical_source, lexical_target)

    pending = [_cuts(meaning, [(places[i], j) for i, j in aligned.links], len(words))]
    for cut in pending:
        pending += cut.below
        for gaps in islice(_frontiers(cut, joined), MAX_RULES):
            yield occurrence(cut, gaps)


def _frontiers(cut: _Cut, joined: int) -> Iterator[tuple[_Cut, ...]]:
    """The gaps of each rule. They are filled from left to right, so each set comes once."""
    level = [(tuple(cut.below), 0)]
    for size in range(1, joined + 1):
        yield from (gaps for gaps, _ in level)
        level = [
            ((*gaps[:at], *gaps[at].below, *gaps[at + 1 :]), at)
            for gaps, start in (level if size < joined else ())
            for at in range(start, len(gaps))
        ]


def _cuts(meaning: Meaning, links: Sequence[tuple[int, int]], length: int) -> _Cut:
    """The whole tree as a cut, which takes all the words."""
    nearest: dict[MeaningNode, list[_Cut]] = {}  # the node itself if it is a cut, or those below it
    for node in meaning.nodes.values():
        below = [cut for child in meaning.children(node) for cut in nearest.pop(child)]
        own = [j for i, j in links if node.start <= i < node.end]
        if node.start == 0:
            return _Cut(node, 0, length, _placed(below, 0))
        first, last = (min(own), max(own) + 1) if own else (0, 0)
        if sum(first <= j < last for _, j in links) == len(own):
            below = [_Cut(node, first, last, _placed(below, first))]
        nearest[node] = below
    raise AssertionError("a meaning has a root")


def _placed(cuts: Sequence[_Cut], at: int) -> list[_Cut]:
    """Put each constituent that has no words right after the words of the one before it."""
    placed = []
    for cut in cuts:
        placed.append(cut if cut.first < cut.last else _placed_at(cut, at))
        at = placed[-1].last
    return placed


def _placed_at(cut: _Cut, at: int) -> _Cut:
    return _Cut(cut.node, at, at, [_placed_at(each, at) for each in cut.below])
