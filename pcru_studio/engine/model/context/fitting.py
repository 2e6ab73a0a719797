"""Fitting weights to the observed choices, one relation at a time."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from functools import partial

import numpy as np
from scipy import sparse

from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.terms import Rule
from pcru_studio.engine.progress import Progress
from .features import ContextFeatures, learn_cuts
from .observations import Observations, Situation
from .optimiser import Floats, Integers, Problem, optimise
from .weights import ContextWeights, outcome, own_feature

_LOCAL_SCALE = 1.5  # a symbol's arguments and place count for more than its record's fields
_RARE = 2.5
_SMALLEST = 0.005  # weights nearer to 0 are not stored

_Weights = dict[str, dict[str, float]]


def fit(
    grammar: Grammar,
    observations: Observations,
    fits: dict[bytes, tuple[Floats, Floats]],
    progress: Progress,
) -> ContextWeights:
    """`fits` has the last training's answers, by their problems, and is left with this one's."""
    earlier = dict(fits)
    fits.clear()
    cuts = learn_cuts(record for records in observations.inputs for record in records)
    table = _Descriptions(ContextFeatures(grammar, cuts), observations)
    described = {
        relation: table.describe(list(choices))
        for relation, choices in observations.choices.items()
    }
    matrix, names, scales = table.matrix()
    ranks = np.argsort(sorted(range(len(names)), key=lambda at: (names[at], scales[at])))
    weights: _Weights = {}
    done, total = 0, sum(map(len, observations.choices.values()))
    for relation, choices in sorted(observations.choices.items()):
        used, places = _in_order_of_use(described[relation].ravel())
        # A feature that is always there says nothing, and a rare one cannot pay the penalty.
        totals = [sum(chosen.values()) for chosen in choices.values()]
        frequency = np.bincount(places, totals * 3) @ matrix[used]
        kept = np.flatnonzero((frequency > _RARE) & (frequency < sum(totals) - _RARE))
        # In orders that no other relation bears on, so that the same choices pose the same problem.
        kept = kept[np.argsort(ranks[kept])]
        descriptions = sparse.csr_array(matrix[used][:, kept] * scales[kept])
        descriptions.sort_indices()
        rules, problem = _problem(grammar, choices, descriptions, places.reshape(3, -1))
        key, tick = problem.digest(), partial(progress, done, total)
        own, shared = fits[key] = earlier.get(key) or optimise(problem, tick)
        weights |= _stored(rules, own, shared * scales[kept, None], [names[at] for at in kept])
        done += len(choices)
    return ContextWeights(cuts, weights)


def _in_order_of_use(numbers: Integers) -> tuple[Integers, Integers]:
    """The distinct numbers as they first come, and each number's place among those."""
    distinct, firsts, places = np.unique(numbers, return_index=True, return_inverse=True)
    order = np.argsort(firsts)
    return distinct[order], np.argsort(order)[places]


class _Descriptions:
    """Numbers each distinct record, list of arguments and history, and each feature."""

    def __init__(self, features: ContextFeatures, observations: Observations) -> None:
        self._features = features
        self._records = [features.of_records(records) for records in observations.inputs]
        self._numbers: dict[Hashable, int] = {}
        self._rows: list[list[int]] = []
        self._columns: dict[tuple[str, float], int] = {}

    def describe(self, situations: Sequence[Situation]) -> Integers:
        found = []
        for number, arguments, _, (record, parent, previous), values in situations:
            keys = ("record", number, record), ("arguments", arguments, values), (parent, previous)
            if keys[0] not in self._numbers:
                self._add(keys[0], () if record is None else self._records[number][record], 1)
            if keys[1] not in self._numbers:
                self._add(keys[1], [*self._features.of_arguments(arguments), *values], _LOCAL_SCALE)
            if keys[2] not in self._numbers:
                self._add(keys[2], self._features.of_history(parent, previous), _LOCAL_SCALE)
            found.append([self._numbers[key] for key in keys])
        return np.array(found, dtype=np.intp).T

    def matrix(self) -> tuple[sparse.csr_array, list[str], Floats]:
        """Which features each description has, with the features' names and scales."""
        ends = np.cumsum([0, *map(len, self._rows)])
        columns = np.array([column for row in self._rows for column in row], dtype=np.intp)
        shape = len(self._rows), len(self._columns)
        matrix = sparse.csr_array((np.ones(len(columns)), columns, ends), shape=shape)
        return matrix, [name for name, _ in self._columns], np.array([s for _, s in self._columns])

    def _add(self, key: Hashable, features: Sequence[str], scale: float) -> None:
        self._numbers[key] = len(self._rows)
        columns = self._columns
        self._rows.append([columns.setdefault((name, scale), len(columns)) for name in features])


def _problem(
    grammar: Grammar,
    choices: Mapping[Situation, Mapping[int, float]],
    descriptions: sparse.csr_array,
    described: Integers,
) -> tuple[list[Rule], Problem]:
    numbers, options = np.unique([r for s in choices for r in s.rivals], return_inverse=True)
    rules = [grammar.rules[number] for number in numbers]
    counts = [chosen.get(rule, 0.0) for s, chosen in choices.items() for rule in s.rivals]
    sizes = np.array([len(situation.rivals) for situation in choices])
    outcomes = np.unique([outcome(rule) for rule in rules], return_inverse=True)[1]
    return rules, Problem(descriptions, described, sizes, options, np.array(counts), outcomes)


def _stored(rules: Sequence[Rule], own: Floats, shared: Floats, names: Sequence[str]) -> _Weights:
    stored: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for rule, weight in zip(rules, own.tolist(), strict=True):
        stored[outcome(rule)][own_feature(rule)] = round(weight, 3)
    for name, weights in zip(sorted(stored), shared.T, strict=True):
        kept = np.flatnonzero(np.abs(weights) >= _SMALLEST).tolist()
        stored[name] |= {names[at]: round(float(weights[at]), 3) for at in kept}
    return stored
