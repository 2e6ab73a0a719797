"""Maximum likelihood under a group lasso, by accelerated proximal gradient descent.

The penalty is on the length of each feature's weights across all outcomes. So a feature that
helps too little drops out whole, and the few that stay can be shown as reasons.
"""

from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]

LASSO = 4.5  # on the length of a feature's weights
RIDGE = 1.5  # on their square
OWN_RIDGE = 0.3  # on a rule's own weight, which plays the part of add-1 smoothing
_MOST_STEPS = 150
_SETTLED = 5e-5  # a step's gain, as a share of the loss


@dataclass(frozen=True)
class Problem:
    """One relation's choices. An option is a rule in a situation; they are in situation order.

    Situations share descriptions, such as that of a record, so each is multiplied out only once.
    """

    descriptions: sparse.csr_array  # by features; a larger entry means a lighter penalty
    described: Integers  # each situation's row of `descriptions`, for each kind of description
    sizes: Integers  # each situation's number of options
    rules: Integers  # of each option
    counts: Floats  # of each option
    outcomes: Integers  # of each rule

    def digest(self) -> bytes:
        matrix, found = self.descriptions, sha256(repr(self.descriptions.shape).encode())
        options = self.described, self.sizes, self.rules, self.counts, self.outcomes
        for part in matrix.indptr, matrix.indices, matrix.data, *options:
            found.update(b"%d " % part.size + part.astype(np.float64).tobytes())
        return found.digest()


def optimise(problem: Problem, tick: Callable[[], None]) -> tuple[Floats, Floats]:
    """Each rule's own weight, and a weight for each feature and outcome."""
    loss = _Loss(problem)
    now = ahead = np.zeros(len(loss.curvature))
    best, momentum, step_scale = np.inf, 1.0, 1.0
    for _ in range(_MOST_STEPS):
        tick()
        value, gradient = loss.with_gradient(ahead)
        while True:
            steps = step_scale / loss.curvature
            following, lasso = loss.shrink(ahead - steps * gradient, steps)
            move, reached = following - ahead, loss(following)
            if reached <= value + gradient @ move + (move / steps) @ move / 2 + 1e-9 * value:
                break
            step_scale /= 2
        gain, best = best - reached - lasso, reached + lasso
        next_momentum = (1 + (1 + 4 * momentum**2) ** 0.5) / 2 if gain >= 0 else 1.0
        ahead = following + (following - now) * (momentum - 1) / next_momentum * (gain >= 0)
        now, momentum, step_scale = following, next_momentum, step_scale * 1.1
        if 0 <= gain <= _SETTLED * best:
            break
    own, shared = loss.split(now)
    return own - (loss.means @ shared)[problem.outcomes], shared


class _Loss:
    """The smooth loss. Features are centred, so that a rule's own weight is its usual odds."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._width = int(problem.outcomes.max()) + 1
        self._starts = np.cumsum(problem.sizes) - problem.sizes
        self._totals = np.add.reduceat(problem.counts, self._starts)
        self._transposed = problem.descriptions.T.tocsr()
        self._cells = (
            np.repeat(problem.described, problem.sizes, axis=1) * self._width
            + problem.outcomes[problem.rules]
        )
        height = problem.descriptions.shape[0]
        uses = sum(np.bincount(kind, self._totals, height) for kind in problem.described)
        whole = self._totals.sum()
        self.means = self._transposed @ uses / whole
        spread = self._transposed.power(2) @ uses - whole * self.means**2
        offered = np.bincount(problem.rules, np.repeat(self._totals, problem.sizes))
        self._ridge = self._join(OWN_RIDGE, np.full(len(spread), RIDGE))
        self.curvature = self._join(offered / 8, spread) + self._ridge

    def split(self, weights: Floats) -> tuple[Floats, Floats]:
        rules = len(self._problem.outcomes)
        return weights[:rules], weights[rules:].reshape(-1, self._width)

    def __call__(self, weights: Floats) -> float:
        return self._evaluate(weights)[0]

    def with_gradient(self, weights: Floats) -> tuple[float, Floats]:
        problem = self._problem
        value, odds, mass = self._evaluate(weights)
        error = odds * np.repeat(self._totals / mass, problem.sizes) - problem.counts
        size = problem.descriptions.shape[0] * self._width
        table = np.sum([np.bincount(cells, error, size) for cells in self._cells], axis=0)
        own = np.bincount(problem.rules, error)
        shared = self._transposed @ table.reshape(-1, self._width)
        shared -= np.outer(self.means, np.bincount(problem.outcomes, own))
        return value, np.concatenate([own, shared.ravel()]) + self._ridge * weights

    def shrink(self, weights: Floats, steps: Floats) -> tuple[Floats, float]:
        """The proximal step: the weights after soft thresholding, and their lasso penalty."""
        shared = self.split(weights)[1]
        lengths = np.linalg.norm(shared, axis=1)
        left = np.maximum(lengths - LASSO * self.split(steps)[1][:, 0], 0)
        shared *= (left / np.maximum(lengths, 1e-12))[:, None]
        return weights, LASSO * float(left.sum())

    def _evaluate(self, weights: Floats) -> tuple[float, Floats, Floats]:
        problem = self._problem
        own, shared = self.split(weights)
        scores = (own - (self.means @ shared)[problem.outcomes])[problem.rules]
        scores += (problem.descriptions @ shared).ravel()[self._cells].sum(axis=0)
        scores -= np.repeat(np.maximum.reduceat(scores, self._starts), problem.sizes)
        odds = np.exp(scores)
        mass = np.add.reduceat(odds, self._starts)
        value = self._totals @ np.log(mass) - problem.counts @ scores
        return float(value + (self._ridge * weights) @ weights / 2), odds, mass

    def _join(self, by_rule: float | Floats, by_feature: Floats) -> Floats:
        own = np.broadcast_to(by_rule, len(self._problem.outcomes))
        return np.concatenate([own, np.repeat(by_feature, self._width)])
