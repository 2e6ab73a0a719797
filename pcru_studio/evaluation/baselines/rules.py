"""Phrase pairs and synchronous rules, with the features of Koehn et al. (2003)."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from .lexicon import Pair

WordLink = tuple[int, int]
"""A symbol and a word, by position."""

SourceSide = tuple[str, ...]
TargetSide = tuple[str | int, ...]
"""Words, and the positions in the source of the gaps and placeholders that stand among them."""

MAX_TARGETS = 20  # for each source


class TranslationRule(NamedTuple):
    """A target side with its features, which are natural logs."""

    target: TargetSide
    source_given_target: float
    target_given_source: float
    lexical_source: float
    lexical_target: float


TranslationTable = Mapping[SourceSide, Sequence[TranslationRule]]


class RuleOccurrence(NamedTuple):
    source: SourceSide
    target: TargetSide
    lexical_source: float
    lexical_target: float


class Aligned(NamedTuple):
    """A pair with its links, and each symbol's and word's share of a lexical weight, as a log."""

    pair: Pair
    links: Sequence[WordLink]
    symbol_weights: Sequence[float]
    word_weights: Sequence[float]


def weigh(pairs: Sequence[Pair], alignments: Sequence[Sequence[WordLink]]) -> list[Aligned]:
    """Weigh each token once: a rule keeps all its links, so every rule gives the same."""
    both = list(zip(pairs, alignments, strict=True))
    of_words = [_partners(p.words, p.symbols, ((j, i) for i, j in links)) for p, links in both]
    of_symbols = [_partners(p.symbols, p.words, links) for p, links in both]
    return list(map(Aligned, pairs, alignments, _weights(of_symbols), _weights(of_words)))


def estimate(occurrences: Iterable[RuleOccurrence]) -> dict[SourceSide, list[TranslationRule]]:
    """The table: relative frequencies both ways, and each rule's highest lexical weights."""
    found: defaultdict[SourceSide, dict[TargetSide, list[float]]] = defaultdict(dict)
    for source, target, lexical_source, lexical_target in occurrences:
        entry = found[source].setdefault(target, [0, lexical_source, lexical_target])
        entry[:] = entry[0] + 1, max(entry[1], lexical_source), max(entry[2], lexical_target)
    by_target: defaultdict[SourceSide, float] = defaultdict(float)
    for source, targets in found.items():
        for target, entry in targets.items():
            by_target[_spelled(source, target)] += entry[0]

    table = {}
    for source, targets in found.items():
        total = sum(entry[0] for entry in targets.values())
        rules = []
        ranked = sorted(targets.items(), key=lambda item: (-item[1][0], -item[1][2]))
        for target, (count, *lexical) in ranked[:MAX_TARGETS]:
            shares = count / by_target[_spelled(source, target)], count / total
            # Rounded now, so that a saved model generates just as this one does.
            features = (round(x, 3) for x in (*map(math.log, shares), *lexical))
            rules.append(TranslationRule(target, *features))
        table[source] = rules
    return table


def _spelled(source: SourceSide, target: TargetSide) -> SourceSide:
    return tuple([source[part] if isinstance(part, int) else part for part in target])


def _partners(
    tokens: Sequence[str], others: Sequence[str], links: Iterable[WordLink]
) -> list[tuple[str, list[str]]]:
    """Each token with those that it is linked to, or with the empty string for null."""
    partners: list[list[str]] = [[] for _ in tokens]
    for own, other in links:
        partners[own].append(others[other])
    return [(token, linked or [""]) for token, linked in zip(tokens, partners, strict=True)]


def _weights(rows: Sequence[Sequence[tuple[str, list[str]]]]) -> list[list[float]]:
    """For each token, the log of its mean probability given its partners."""
    joint = Counter((token, other) for row in rows for token, others in row for other in others)
    totals = Counter(other for row in rows for _, others in row for other in others)
    return [
        [
            math.log(sum(joint[token, other] / totals[other] for other in others) / len(others))
            for token, others in row
        ]
        for row in rows
    ]
