"""Regularised maximum likelihood, for one relation at a time."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import minimize

from pcru_studio.grammar.base_generator import Grammar
from pcru_studio.grammar.terms import Rule
from pcru_studio.model.context.features import Features, learn_cuts
from pcru_studio.model.context.observations import Observations, Situation
from pcru_studio.model.context.weights import ContextWeights, outcome, own_feature
from pcru_studio.progress import Progress

_Array = NDArray[np.float64]

PENALTY = 6.0  # on the square of a feature's weight
OWN_PENALTY = 0.3  # on a rule's own weight, which plays the part of add-1 smoothing
MIN_SEEN = 3
_SMALLEST = 0.005  # weights nearer to 0 are not stored
_ITERATIONS = 80


def fit(grammar: Grammar, observations: Observations, progress: Progress) -> ContextWeights:
    cuts = learn_cuts(record for records in observations.inputs for record in records)
    features = Features(grammar, cuts)
    described = [features.of_records(records) for records in observations.inputs]
    weights: dict[str, dict[str, float]] = {}
    for done, (relation, choices) in enumerate(sorted(observations.choices.items())):
        progress(done, len(observations.choices))
        seen = [
            (
                *features.of_arguments(relation, situation.arguments),
                *(
                    ()
                    if (at := situation.context.record) is None
                    else described[situation.input][at]
                ),
                *features.of_history(situation.context.parent, situation.context.previous),
            )
            for situation in choices
        ]
        weights |= _fit_relation(grammar, choices, seen)
    return ContextWeights(cuts, weights)


def _fit_relation(
    grammar: Grammar,
    choices: Mapping[Situation, Mapping[int, float]],
    seen: Sequence[Sequence[str]],
) -> dict[str, dict[str, float]]:
    numbers = sorted({rule for rivals in {s.rivals for s in choices} for rule in rivals})
    column = {rule: index for index, rule in enumerate(numbers)}
    counts, barred = (
        np.zeros((len(choices), len(column))),
        np.full((len(choices), len(column)), -np.inf),
    )
    for row, (situation, chosen) in enumerate(choices.items()):
        barred[row, [column[rule] for rule in situation.rivals]] = 0
        counts[row, [column[rule] for rule in chosen]] = list(chosen.values())

    # A feature that is always there says nothing, and a rare one is noise.
    frequency = Counter(feature for features in seen for feature in features)
    names = sorted(name for name, count in frequency.items() if MIN_SEEN <= count < len(seen))
    place = {name: index for index, name in enumerate(names)}
    present = [[place[name] for name in features if name in place] for features in seen]
    ends = np.cumsum([0, *map(len, present)])
    indexes = np.array([index for row in present for index in row], dtype=np.int64)
    matrix = sparse.csr_array((np.ones(ends[-1]), indexes, ends), shape=(len(seen), len(names)))

    rules = [grammar.rules[number] for number in numbers]
    outcomes = list(dict.fromkeys(map(outcome, rules)))
    says = np.array([[outcome(rule) == name for rule in rules] for name in outcomes], dtype=float)
    own, shared = _optimise(matrix, says, counts, barred)
    return _stored(rules, own, dict(zip(outcomes, shared.T, strict=True)), names)


def _optimise(
    matrix: sparse.csr_array, says: _Array, counts: _Array, barred: _Array
) -> tuple[_Array, _Array]:
    """Each rule's own weight, and a weight for each feature and outcome."""
    outcomes, rules = says.shape
    totals = counts.sum(axis=1, keepdims=True)
    transposed = matrix.T.tocsr()

    def split(flat: _Array) -> tuple[_Array, _Array]:
        return flat[:rules], flat[rules:].reshape(-1, outcomes)

    def loss(flat: _Array) -> tuple[float, _Array]:
        own, shared = split(flat)
        scores = (matrix @ shared) @ says + own
        top = (scores + barred).max(axis=1, keepdims=True)
        odds = np.exp(scores + barred - top)
        mass = odds.sum(axis=1, keepdims=True)
        error = odds * (totals / mass) - counts
        value = (totals * (top + np.log(mass))).sum() - (counts * scores).sum()
        value += (OWN_PENALTY * (own**2).sum() + PENALTY * (shared**2).sum()) / 2
        slopes = (
            error.sum(axis=0) + OWN_PENALTY * own,
            transposed @ (error @ says.T) + PENALTY * shared,
        )
        return float(value), np.concatenate([slope.ravel() for slope in slopes])

    start = np.zeros(rules + matrix.shape[1] * outcomes)
    options = {"maxiter": _ITERATIONS, "ftol": 1e-7}
    return split(minimize(loss, start, jac=True, method="L-BFGS-B", options=options).x)


def _stored(
    rules: Sequence[Rule], own: _Array, shared: Mapping[str, _Array], names: Sequence[str]
) -> dict[str, dict[str, float]]:
    stored: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for rule, weight in zip(rules, own, strict=True):
        stored[outcome(rule)][own_feature(rule)] = round(float(weight), 3)
    for name, weights in shared.items():
        kept = np.flatnonzero(np.abs(weights) >= _SMALLEST).tolist()
        stored[name] |= {names[index]: round(float(weights[index]), 3) for index in kept}
    return stored
