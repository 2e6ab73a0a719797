"""Word alignment: IBM Model 1, then an HMM, in both directions, joined by grow-diag-final.

Both models start from uniform tables, so the same pairs always give the same links.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pcru_studio.engine.progress import Progress, no_progress
from .lexicon import Pair
from .rules import WordLink

_Floats = NDArray[np.float64]

MODEL_1_ROUNDS = 5
HMM_ROUNDS = 4
ROUNDS = MODEL_1_ROUNDS + HMM_ROUNDS
NULL = 0.2  # the chance that a token comes from nothing

_PLAUSIBLE = 0.1
_BATCH = 128
_TINY = 1e-12
_NEIGHBOURS = ((-1, 0), (0, -1), (1, 0), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1))


class _Example(NamedTuple):
    sources: Sequence[str]
    targets: Sequence[str]
    known: Sequence[WordLink]


class _Batch(NamedTuple):
    """Pairs of like size, padded. Arrays run over pair, target and source, with null last."""

    members: list[int]
    cells: NDArray[np.intp]  # of the translation table
    allowed: NDArray[np.bool_]
    sources: NDArray[np.bool_]  # what is not padding
    targets: NDArray[np.bool_]


def align(pairs: Sequence[Pair], progress: Progress = no_progress) -> list[list[WordLink]]:
    """The links of each pair. A placeholder is always linked to the fact that it copies."""
    forward = _one_way(
        [_Example(p.symbols, p.words, [(i, j) for j, i in p.copies.items()]) for p in pairs],
        lambda done, _: progress(done, 2 * ROUNDS),
    )
    backward = _one_way(
        [_Example(p.words, p.symbols, list(p.copies.items())) for p in pairs],
        lambda done, _: progress(ROUNDS + done, 2 * ROUNDS),
    )
    return list(map(_links, forward, backward))


def _links(forward: _Floats, backward: _Floats) -> list[WordLink]:
    """Each word's likeliest symbol and each symbol's likeliest word, symmetrised.

    Alone, the model of symbols would tie a fact that no word says to whichever word is near. So
    it chooses only among the words that the other model finds plausible.
    """
    symbols = len(backward)
    agreed = backward[:, :-1] * forward[:, :-1].T
    of_words = {(i, j) for j, i in enumerate(forward.argmax(axis=1).tolist()) if i < symbols}
    of_symbols = {
        (i, j) for i, j in enumerate(agreed.argmax(axis=1).tolist()) if forward[j, i] > _PLAUSIBLE
    }
    return symmetrise(of_words, of_symbols)


def symmetrise(forward: set[WordLink], backward: set[WordLink]) -> list[WordLink]:
    """Koehn's grow-diag-final: from the links that both have, towards those that either has."""
    links = forward & backward
    symbols, words = {i for i, _ in links}, {j for _, j in links}
    others = sorted(forward - links) + sorted(backward - links)

    def add(i: int, j: int) -> None:
        links.add((i, j))
        symbols.add(i)
        words.add(j)

    size = None
    while size != len(links):
        size = len(links)
        for i, j in others:
            if (i not in symbols or j not in words) and any(
                (i + down, j + across) in links for down, across in _NEIGHBOURS
            ):
                add(i, j)
    for i, j in others:
        if i not in symbols or j not in words:
            add(i, j)
    return sorted(links)


def hmm_posteriors(
    emissions: _Floats, sources: NDArray[np.bool_], targets: NDArray[np.bool_], jumps: _Floats
) -> tuple[_Floats, _Floats]:
    """How likely each target is to come from each source or from null, and the expected jumps.

    `jumps[a, b]` weighs a step from position a - 1 to position b, and a path starts at -1. Null
    keeps the position, as in Och and Ney (2003).
    """
    size, length, width = emissions.shape
    from_source = emissions[:, :, :-1] * (1 - NULL) * targets[:, :, None]
    from_null = np.where(targets, emissions[:, :, -1] * NULL, 1.0)[:, :, None]
    totals = sources @ jumps.T

    before = np.zeros((length + 1, size, width))  # of each position, before a target
    before[0, :, 0] = 1
    arrived = np.empty((length, size, width - 1))
    scales = np.empty((length, size, 1))
    for j in range(length):
        arrived[j] = (before[j] / totals) @ jumps * from_source[:, j]
        after = before[j] * from_null[:, j]
        after[:, 1:] += arrived[j]
        scales[j] = after.sum(axis=1, keepdims=True)
        before[j + 1] = after / scales[j]

    posteriors = np.empty_like(emissions)
    expected = np.zeros_like(jumps)
    rest = np.ones((size, width))
    for j in reversed(range(length)):
        rest = rest / scales[j]
        posteriors[:, j, :-1] = arrived[j] * rest[:, 1:]
        posteriors[:, j, -1] = (before[j] * from_null[:, j] * rest).sum(axis=1) * targets[:, j]
        onward = from_source[:, j] * rest[:, 1:]
        expected += (before[j] / totals).T @ onward
        rest = onward @ jumps.T / totals + from_null[:, j] * rest
    return posteriors, expected * jumps


def _one_way(examples: Sequence[_Example], progress: Progress) -> list[_Floats]:
    """For each example, how likely each target is to come from each source, or last from null."""
    batches, owners = _batches(examples)
    longest = max(len(example.sources) for example in examples)
    table, widths = np.ones(len(owners)), np.ones(2 * longest)
    found: dict[int, _Floats] = {}
    for done in range(ROUNDS):
        progress(done, ROUNDS)
        counts, jump_counts = np.full(len(table), _TINY), np.ones(len(widths))
        for batch in batches:
            posteriors = table[batch.cells] * batch.allowed
            if done < MODEL_1_ROUNDS:
                posteriors /= np.maximum(posteriors.sum(axis=2, keepdims=True), _TINY**2)
            else:
                places = np.arange(batch.sources.shape[1] + 1)
                width = places[None, :-1] - places[:, None] + longest
                posteriors, jumps = hmm_posteriors(
                    posteriors, batch.sources, batch.targets, widths[width]
                )
                np.add.at(jump_counts, width, jumps)
            np.add.at(counts, batch.cells.ravel(), posteriors.ravel())
            if done == ROUNDS - 1:
                for at, padded in zip(batch.members, posteriors, strict=True):
                    sources, targets, _ = examples[at]
                    found[at] = padded[: len(targets), [*range(len(sources)), -1]]
        table, widths = counts / np.bincount(owners, counts)[owners], jump_counts
    return [found[at] for at in range(len(examples))]


def _batches(examples: Sequence[_Example]) -> tuple[list[_Batch], NDArray[np.intp]]:
    """The batches, and the source that each cell of the translation table belongs to."""
    ids: dict[str, int] = {"": 0}  # null, and padding
    order = sorted(range(len(examples)), key=lambda at: len(examples[at].targets))
    batches = []
    for first in range(0, len(order), _BATCH):
        members = order[first : first + _BATCH]
        chosen = [examples[at] for at in members]
        sources = _padded([(*example.sources, "") for example in chosen], ids)
        targets = _padded([example.targets for example in chosen], ids)
        allowed = (targets > 0)[:, :, None] & (sources > 0)[:, None, :]
        allowed[:, :, -1] = targets > 0
        for row, example in enumerate(chosen):
            for _, j in example.known:
                allowed[row, j] = False
            for i, j in example.known:
                allowed[row, j, i] = True
        keys = sources[:, None, :] << 32 | targets[:, :, None]
        batches.append(_Batch(members, keys, allowed, sources[:, :-1] > 0, targets > 0))
    cells = np.unique(np.concatenate([np.unique(batch.cells) for batch in batches]))
    return [b._replace(cells=np.searchsorted(cells, b.cells)) for b in batches], cells >> 32


def _padded(rows: Sequence[Sequence[str]], ids: dict[str, int]) -> NDArray[np.intp]:
    array = np.zeros((len(rows), max(map(len, rows))), dtype=np.intp)
    for at, row in enumerate(rows):
        array[at, : len(row)] = [ids.setdefault(token, len(ids)) for token in row]
    return array
