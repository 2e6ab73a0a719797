"""Minimum error rate training (Och 2003): exact line searches for BLEU over n-best lists."""

import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pcru_studio.evaluation.metrics.bleu import ORDER, reference_length
from pcru_studio.evaluation.metrics.segments import SegmentCounts
from .alignment import _Floats

_SWEEPS = 3
_RANDOM_DIRECTIONS = 3
_MIN_GAIN = 1e-3


class Candidates(NamedTuple):
    """An input's n-best list, with a row for each text."""

    features: _Floats
    statistics: _Floats


def statistics(segment: SegmentCounts) -> list[int]:
    """What BLEU sums over texts: matches and totals of each order, and the reference's length."""
    matched = segment.matched[1 : ORDER + 1]
    totals = (segment.total(order + 1) for order in range(ORDER))
    return [*matched, *totals, reference_length(segment, "v13a")]


def bleu_of(sums: _Floats) -> _Floats:
    """BLEU for each row of summed statistics."""
    matched, totals = np.maximum(sums[..., :ORDER], 0.1), np.maximum(sums[..., ORDER:-1], 1)
    brevity = np.minimum(0, 1 - sums[..., -1] / totals[..., 0])
    scores: _Floats = np.exp(np.log(matched / totals).mean(axis=-1) + brevity)
    return scores


def length_ratio(sums: _Floats) -> float:
    """The length of the texts over that of their references."""
    return float(sums[ORDER] / sums[-1])


def optimise(lists: Sequence[Candidates], weights: _Floats, rng: random.Random) -> _Floats:
    """Climb along each axis and some random directions, while that gains anything."""
    size = len(weights)
    firsts = [each.statistics[(each.features @ weights).argmax()] for each in lists]
    best = float(bleu_of(np.sum(firsts, axis=0)))
    for _ in range(_SWEEPS):
        before = best
        directions = [[rng.gauss() for _ in range(size)] for _ in range(_RANDOM_DIRECTIONS)]
        for direction in (*np.eye(size), *np.array(directions)):
            step, score = line_search(lists, weights, direction)
            if score > best + _MIN_GAIN:
                weights, best = weights + step * direction, score
                weights = weights / np.abs(weights).sum()
        if best == before:
            break
    return weights


def line_search(
    lists: Sequence[Candidates], weights: _Floats, direction: _Floats
) -> tuple[float, float]:
    """The step along a direction that gives the highest BLEU, and that BLEU."""
    start = np.zeros(2 * ORDER + 1)
    points: list[float] = []
    changes = []
    for features, counts in lists:
        starts, winners = zip(*_envelope(features @ direction, features @ weights), strict=True)
        start += counts[winners[0]]
        points += starts[1:]
        changes.append(np.diff(counts[list(winners)], axis=0))
    if not points:
        return 0.0, float(bleu_of(start))
    order = np.argsort(points, kind="stable")
    scores = bleu_of(np.vstack([start, np.vstack(changes)[order]]).cumsum(axis=0))
    bounds = np.concatenate([[min(points) - 0.2], np.sort(points), [max(points) + 0.2]])
    scores[np.diff(bounds) < 1e-6] = -1  # no weight falls between two equal points
    best = scores.argmax()
    return float(bounds[best : best + 2].mean()), float(scores[best])


def _envelope(slopes: _Floats, heights: _Floats) -> list[tuple[float, int]]:
    """From left to right, each line that is ever the highest, and the step from which it is."""
    slopes = slopes.round(9)
    slope, height = slopes.tolist(), heights.tolist()
    hull: list[tuple[float, int]] = []
    for line in np.lexsort((-heights, slopes)).tolist():
        if hull and slope[line] == slope[hull[-1][1]]:
            continue
        crossing = -np.inf
        while hull:
            since, top = hull[-1]
            crossing = (height[top] - height[line]) / (slope[line] - slope[top])
            if crossing > since:
                break
            hull.pop()
        hull.append((crossing, line))
    return hull
